//! Runs `cargo check --release` on the binary, and keeps what it says about each crate.
//!
//! `cargo metadata` would not do: it joins the features of the whole workspace, and runs no build
//! script.

use super::binary::Binary;
use super::graph::Facts;
use super::resolution::Packages;
use crate::bundler::editions;
use crate::bundler::proc_macros::{self, Call, wrapper};
use crate::bundler::syntax::real_path;
use crate::system::cargo_build::dep_info::{self, DepInfo};
use crate::system::cargo_build::is_program;
use crate::system::cargo_build::{Cargo, CargoRun};
use crate::system::tracker::Key;
use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8Path;
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, PackageId, Target};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::process::Command;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct CheckFindings {
    crates: Vec<CheckedCrate>,
    /// The compiler's notes on code that the bundle's edition changes.
    pub edition_lints: Vec<CompilerMessage>,
    pub macro_calls: Vec<Call>,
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

pub fn check(binary: &Binary, packages: &Packages) -> Result<CheckFindings> {
    let host = binary.compiler_version.lines().find_map(|line| line.strip_prefix("host: "));
    let checker = Checker { binary, packages, host: host.context("`rustc -vV` names no host")? };
    let key = Key::new(("check", binary.target), binary).of_this_xtask();
    binary.store.value(&key, || checker.run())
}

#[derive(Debug)]
struct Checker<'a> {
    binary: &'a Binary<'a>,
    packages: &'a Packages,
    host: &'a str,
}

impl Checker<'_> {
    fn run(&self) -> Result<CheckFindings> {
        let Binary { package, target, store, .. } = self.binary;
        let _lock = store.lock("check")?;
        let recorder_variables = wrapper::variables()?;
        let command = &|subcommand: &str| {
            let mut cargo = self.cargo(subcommand);
            cargo.envs(recorder_variables.clone());
            cargo
        };
        let kind = if target.is_example() { "example" } else { "bin" };
        let choice =
            if target.is_lib() { "--lib".into() } else { format!("--{kind}={}", target.name) };
        let mut arguments = vec![choice];
        arguments.extend(self.binary.feature_flags());
        let cargo = Cargo { command, workspace: &self.packages.workspace_root, store };
        self.report(cargo.build("check", &arguments)?.require_success(&package.name)?)
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let lint_flags = editions::lint_flags(self.binary.edition);
        let cfg_flags = self.binary.judge_cfgs.iter().map(|name| format!("--cfg={name}"));
        // No judge has debug assertions, whatever a profile says. CargoRun scripts read the variable.
        let mut rust_flags = cfg_flags.chain(lint_flags).chain(["-Cdebug-assertions=off".into()]);
        let mut cargo = self.binary.cargo(subcommand);
        // With a target named, what is built for the binary lies apart from what build scripts use.
        cargo
            .args(["--release", "--target", self.host, "--target-dir"])
            .arg(&self.binary.target_folder)
            .env("CARGO_BUILD_BUILD_DIR", &self.binary.target_folder)
            .env("CARGO_ENCODED_RUSTFLAGS", rust_flags.join("\x1f"))
            .env("CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS", "false");
        cargo
    }

    fn report(&self, build: CargoRun) -> Result<CheckFindings> {
        let binary_folder = self.binary.target_folder.join(self.host);
        let is_for_binary = |path: &Utf8Path| path.starts_with(&binary_folder);
        let workspace = &self.packages.workspace_root;
        let mut report = CheckFindings {
            edition_lints: self.edition_lints(build.diagnostics),
            ..CheckFindings::default()
        };
        for artifact in &build.artifacts {
            if artifact.filenames.iter().any(|output| is_for_binary(output)) {
                let list = dep_info::path_of(artifact).unwrap_or_default();
                let calls = proc_macros::read_log(&wrapper::log_beside(&list), workspace)?;
                report.macro_calls.extend(calls);
            } else if !artifact.target.is_proc_macro() {
                continue;
            }
            let script = build.scripts.iter().find(|script| {
                script.package_id == artifact.package_id && is_for_binary(&script.out_dir)
            });
            report.crates.push(CheckedCrate {
                package: artifact.package_id.clone(),
                is_program: is_program(&artifact.target),
                facts: facts_of(artifact, script, DepInfo::read(artifact, workspace)),
            });
        }
        Ok(report)
    }

    /// Keeps the report small, since a registry crate may have hundreds of other warnings.
    fn edition_lints(&self, mut diagnostics: Vec<CompilerMessage>) -> Vec<CompilerMessage> {
        let flags = editions::lint_flags(self.binary.edition);
        diagnostics.retain_mut(|diagnostic| {
            diagnostic.message.rendered = None;
            let ending = diagnostic.message.code.as_ref().map(|lint| format!("={}", lint.code));
            ending.is_some_and(|ending| flags.iter().any(|flag| flag.ends_with(&ending)))
        });
        diagnostics
    }
}

fn facts_of(artifact: &Artifact, script: Option<&BuildScript>, read: DepInfo) -> Facts {
    let mut facts = Facts::with_features(&artifact.features);
    facts.checks_overflow = artifact.profile.overflow_checks;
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
