//! Helpers written in Rust: one file, compiled by rustc against the solver's dependencies.

use super::program::{HelperBuilder, Role, run_compiler};
use crate::function::leetcode::wrapping;
use crate::programs::{debug_build, function};
use crate::system::cargo_build::dep_info::DepInfo;
use crate::system::cargo_build::{self, CargoRun};
use crate::system::process::Limits;
use crate::system::tool::Tool;
use crate::system::tracker::{self, Key};
use crate::system::{platform, ui};
use anyhow::Result;
use cargo_metadata::DependencyKind;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

/// Any helper may use it, even if its solver does not.
const IO_PACKAGE: &str = "judge-io";

pub fn compile(builder: HelperBuilder, source: &Path) -> Result<PathBuf> {
    let HelperBuilder { solver, role } = builder;
    let rustc = Tool::rustc(None)?;
    let mut command = rustc.command();
    command.args(["-O", "-Cstrip=symbols", "--crate-name=helper", "--edition"]);
    command.arg(solver.profile.edition.to_string()).args(solver.profile.cfg_flags());
    command.args(Limits::HELPER.stack.into_iter().flat_map(platform::stack_flags));
    // A reference that overflows would pass its wrong answer off as the right one.
    command.args((role == Role::Reference).then_some("-Coverflow-checks=on"));

    let wrapped = in_leetcode_wrapping(builder, source)?;
    let key = Key::new((solver.name(), role), (&rustc, format!("{command:?}"), source, &wrapped));
    solver.workspace.store().file(&key.with_suffix(EXE_SUFFIX), |program| {
        ui::progress("Compiling", ui::path(source));
        let makefile = program.with_extension("d");
        let copy = program.with_file_name(source.file_name().unwrap_or_default());
        if let Some(text) = &wrapped {
            fs::write(&copy, text)?;
        }
        command.arg(if wrapped.is_some() { &copy } else { source });
        command.arg("-o").arg(program).arg(format!("--emit=link,dep-info={}", makefile.display()));
        let (flags, _libraries) = library_flags(builder, source)?;
        let compiled = run_compiler(command.args(flags));
        // The list is written even after most errors, and `--watch` needs it then too.
        let mut read =
            DepInfo::parse(&fs::read_to_string(makefile).unwrap_or_default(), Path::new(""));
        read.files.retain(|file| *file != copy);
        read.depend_on_files();
        read.depend_on_variables();
        compiled
    })
}

/// On LeetCode, a reference with no `main` is a second solution in the site's form.
fn in_leetcode_wrapping(builder: HelperBuilder, source: &Path) -> Result<Option<String>> {
    let HelperBuilder { solver, role } = builder;
    if role != Role::Reference || !solver.kind.has_site_driver() {
        return Ok(None);
    }
    let text = tracker::read_to_string(source)?;
    let signature = function::require(solver)?.signature;
    let text = text.trim_start_matches('\u{feff}');
    Ok((!text.contains("fn main(")).then(|| wrapping::program(text, &signature)))
}

/// Builds the libraries that the helper may use, and gives the flags that tell rustc of them. They
/// stay as they are while the build is held.
fn library_flags(builder: HelperBuilder, source: &Path) -> Result<(Vec<String>, CargoRun)> {
    let HelperBuilder { solver, .. } = builder;
    let text = String::from_utf8_lossy(&fs::read(source)?).into_owned();
    let has_other_files = text.contains("mod ") || text.contains("include!");
    let is_used = |name: &str| has_other_files || text.contains(&name.replace('-', "_"));
    let own = solver.package;
    // The libraries are built even if the solver itself does not compile.
    let mut arguments = vec!["--keep-going".into(), format!("--package={}", own.name)];
    // For each: its name in the helper's code, its package, and the versions that it may have.
    let mut libraries = Vec::new();
    for dependency in &own.dependencies {
        let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
        if dependency.kind != DependencyKind::Build && is_used(name) {
            libraries.push((name.as_str(), dependency.name.as_str(), Some(&dependency.req)));
            let is_for_tests = dependency.kind == DependencyKind::Development;
            arguments.extend(is_for_tests.then(|| "--all-targets".into()));
        }
    }
    let lacks_io = own.dependencies.iter().all(|dependency| dependency.name != IO_PACKAGE);
    if lacks_io
        && is_used(IO_PACKAGE)
        && solver.workspace.members().iter().any(|member| member.name == IO_PACKAGE)
    {
        libraries.push((IO_PACKAGE, IO_PACKAGE, None));
        arguments.push(format!("--package={IO_PACKAGE}"));
    }
    let own_library = own.targets.iter().find(|target| target.is_lib() && is_used(&target.name));
    libraries.extend(own_library.map(|target| (target.name.as_str(), own.name.as_str(), None)));
    if libraries.is_empty() {
        return Ok(Default::default());
    }

    arguments.dedup();
    let plan = debug_build::optimised_plan(solver.workspace, solver);
    // An edit of the solution must not have its checker compiled again.
    let build = plan.build_depending_on("build", &arguments, |package, is_program| {
        !is_program && (own_library.is_some() || *package != own.id)
    })?;
    let mut flags = build.search_flags();
    for (name, package, versions) in libraries {
        if let Some(artifact) = build.library(package, versions) {
            flags.extend(cargo_build::extern_flags(&name.replace('-', "_"), artifact));
        }
    }
    Ok((flags, build))
}
