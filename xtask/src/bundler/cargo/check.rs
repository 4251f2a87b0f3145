//! Has the compiler check the binary as its judge would see it, and keeps what is said of each crate.
//!
//! `cargo metadata` would not do: it joins the features of the whole workspace, and runs no build
//! script.

use super::binary::Binary;
use super::graph::Facts;
use crate::bundler::editions;
use crate::bundler::proc_macros::{self, ProcMacroCall, wrapper};
use crate::bundler::syntax::real_path;
use crate::system::cargo_build::dep_info::{self, DepInfo};
use crate::system::cargo_build::{CargoRun, Dependencies, Plan, is_program};
use crate::system::tool::Tool;
use crate::system::tracker::{Key, Store};
use anyhow::Result;
use cargo_metadata::camino::Utf8Path;
use cargo_metadata::{BuildScript, CompilerMessage, PackageId, Target};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// No judge has debug assertions, whatever a profile says. The other flags change nothing that the
/// bundler looks at, and let `test` run its first cases on the same libraries.
const FLAGS: [&str; 6] = [
    "-Cdebug-assertions=off",
    "-Coverflow-checks=on",
    "-Copt-level=0",
    "-Cdebuginfo=line-tables-only",
    "-Cstrip=none",
    "-Cpanic=unwind",
];

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct CheckFindings {
    crates: Vec<CheckedCrate>,
    /// The compiler's notes on code that the bundle's edition changes.
    pub edition_lints: Vec<CompilerMessage>,
    pub macro_calls: Vec<ProcMacroCall>,
    /// The run of the build script of the binary's own package.
    own_script: Option<BuildScript>,
}

#[derive(Debug, Serialize, Deserialize)]
struct CheckedCrate {
    package: PackageId,
    is_program: bool,
    facts: Facts,
}

impl CheckFindings {
    /// `None` for a crate that this build does not hold.
    pub fn facts(&self, package: &PackageId, target: &Target) -> Option<&Facts> {
        let is_wanted = |krate: &&CheckedCrate| {
            krate.package == *package && krate.is_program == is_program(target)
        };
        self.crates.iter().find(is_wanted).map(|krate| &krate.facts)
    }
}

/// The build of a solver's dependencies for a judge with this edition and these cfgs.
pub fn plan_for_judge(workspace: &Path, store: Store, edition: u16, cfgs: &[&str]) -> Result<Plan> {
    let mut flags = cfgs.iter().map(|name| format!("--cfg={name}")).collect_vec();
    flags.extend(editions::lint_flags(edition));
    flags.extend(FLAGS.map(String::from));
    let plan = Plan::new(workspace, store, "release")
        .in_folder("for-judge")
        // With a target named, what is built for the binary lies apart from what build scripts use.
        .option("--target", Tool::rustc(None)?.host()?)
        // Build scripts see the profile, and not the flags.
        .settings(&["debug-assertions=false", "lto=false", "incremental=true"])
        .rust_flags(&flags);
    Ok(wrapper::recording(plan))
}

pub fn check(binary: &Binary, workspace: &Path) -> Result<CheckFindings> {
    let Binary { package, target, features, edition, judge_cfgs, store, .. } = binary;
    let plan = plan_for_judge(workspace, store.clone(), *edition, judge_cfgs)?;
    let dependencies = plan.dependencies(package, target, features)?;
    let key = Key::new(("check", target), dependencies.fingerprint()).of_this_xtask();
    let mut findings =
        store.value(&key, || of_dependencies(dependencies.cargo_run()?, binary, workspace))?;
    check_target(&dependencies, binary, workspace, &mut findings)?;
    Ok(findings)
}

fn of_dependencies(build: CargoRun, binary: &Binary, workspace: &Path) -> Result<CheckFindings> {
    let rustc = Tool::rustc(None)?;
    let (host, builds) = (rustc.host()?, binary.store.folder());
    let is_for_binary = |path: &Utf8Path| {
        path.strip_prefix(builds).is_ok_and(|inner| inner.iter().any(|folder| folder == host))
    };
    let script_of = |package: &PackageId| {
        let mut scripts = build.scripts.iter();
        scripts.find(|script| script.package_id == *package && is_for_binary(&script.out_dir))
    };
    let own_script = script_of(&binary.package.id).cloned();
    let mut findings = CheckFindings { own_script, ..CheckFindings::default() };
    for artifact in &build.artifacts {
        if artifact.filenames.iter().any(|output| is_for_binary(output)) {
            let list = dep_info::path_of(artifact).unwrap_or_default();
            let calls = proc_macros::read_log(&wrapper::log_beside(&list), workspace)?;
            findings.macro_calls.extend(calls);
        } else if !artifact.target.is_proc_macro() {
            continue;
        }
        let package = artifact.package_id.clone();
        let facts = Facts::with_features(&artifact.features);
        let facts = with_inputs(facts, script_of(&package), DepInfo::read(artifact, workspace));
        findings.crates.push(CheckedCrate { package, is_program: false, facts });
    }
    findings.edition_lints = edition_lints(build.diagnostics, binary.edition);
    Ok(findings)
}

fn check_target(
    dependencies: &Dependencies,
    binary: &Binary,
    workspace: &Path,
    findings: &mut CheckFindings,
) -> Result<()> {
    let folder = binary.store.staging_folder()?;
    let log = folder.path().join("macros");
    let mut rustc = dependencies.rustc(|_| false);
    rustc.env(wrapper::LOG_VARIABLE, &log);
    let checked = dependencies.compile(&mut rustc, "metadata", &folder.path().join("checked"))?;
    findings.macro_calls.extend(proc_macros::read_log(&log, workspace)?);
    findings.edition_lints.extend(edition_lints(checked.run.diagnostics, binary.edition));

    let facts = Facts {
        cfgs: dependencies
            .values_of("--cfg=feature=")
            .map(|name| format!("feature={name}"))
            .collect(),
        // One is ours, and a second the profile's.
        checks_overflow: dependencies.values_of("-Coverflow-checks=on").count() > 1,
        ..Facts::default()
    };
    findings.crates.push(CheckedCrate {
        package: binary.package.id.clone(),
        is_program: is_program(binary.target),
        facts: with_inputs(facts, findings.own_script.as_ref(), checked.read),
    });
    Ok(())
}

/// Keeps the findings small, since a registry crate may have hundreds of other warnings.
fn edition_lints(mut diagnostics: Vec<CompilerMessage>, edition: u16) -> Vec<CompilerMessage> {
    let flags = editions::lint_flags(edition);
    diagnostics.retain_mut(|diagnostic| {
        diagnostic.message.rendered = None;
        let ending = diagnostic.message.code.as_ref().map(|lint| format!("={}", lint.code));
        ending.is_some_and(|ending| flags.iter().any(|flag| flag.ends_with(&ending)))
    });
    diagnostics
}

fn with_inputs(mut facts: Facts, script: Option<&BuildScript>, read: DepInfo) -> Facts {
    facts.files_read = read.files.iter().map(|file| real_path(file)).collect();
    if let Some(script) = script {
        facts
            .cfgs
            .extend(script.cfgs.iter().map(|cfg| cfg.splitn(2, '=').map(str::trim).join("=")));
        facts.cargo_env.extend(script.env.iter().cloned());
        facts.links_native_code = !script.linked_libs.is_empty();
    }
    for (name, value) in read.variables {
        let is_from_cargo = name.starts_with("CARGO_") || name == "OUT_DIR";
        let variables = if is_from_cargo { &mut facts.cargo_env } else { &mut facts.shell_env };
        variables.extend(value.map(|value| (name, value)));
    }
    facts
}
