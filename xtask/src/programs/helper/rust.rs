//! Helpers written in Rust: one file, compiled by rustc against the solver's dependencies.

use super::program::{Role, run_compiler};
use crate::function::leetcode::wrapping;
use crate::programs::{debug_build, function};
use crate::system::cargo_build::dep_info::DepInfo;
use crate::system::cargo_build::{self, CargoRun, Plan};
use crate::system::process::Limits;
use crate::system::tool::Tool;
use crate::system::tracker::{self, Key};
use crate::system::{platform, ui};
use crate::workspace::Workspace;
use crate::workspace::solver::{Solver, SolverKind};
use anyhow::Result;
use cargo_metadata::{Dependency, DependencyKind};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

/// Any helper may use it, even if its solver does not.
const IO_PACKAGE: &str = "judge-io";

pub fn compile(
    workspace: &Workspace,
    solver: &Solver,
    role: Role,
    source: &Path,
) -> Result<PathBuf> {
    let rustc = Tool::rustc(None)?;
    let mut command = rustc.command();
    command.args(["-O", "-Cstrip=symbols", "--crate-name=helper", "--edition"]);
    command.arg(solver.profile.edition.to_string()).args(solver.profile.cfg_flags());
    command.args(Limits::HELPER.stack.into_iter().flat_map(platform::stack_flags));
    // A reference that overflows would pass its wrong answer off as the right one.
    command.args((role == Role::Reference).then_some("-Coverflow-checks=on"));

    let wrapped = in_leetcode_wrapping(workspace, solver, role, source)?;
    let key = Key::new((solver.name(), role), (&rustc, format!("{command:?}"), source, &wrapped));
    workspace.store().file(&key.with_suffix(EXE_SUFFIX), |program| {
        ui::progress("Compiling", ui::path(source));
        let makefile = program.with_extension("d");
        let copy = program.with_file_name(source.file_name().unwrap_or_default());
        if let Some(text) = &wrapped {
            fs::write(&copy, text)?;
        }
        command.arg(if wrapped.is_some() { &copy } else { source });
        command.arg("-o").arg(program).arg(format!("--emit=link,dep-info={}", makefile.display()));
        let (flags, _libraries) = library_flags(workspace, solver, source)?;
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
fn in_leetcode_wrapping(
    workspace: &Workspace,
    solver: &Solver,
    role: Role,
    source: &Path,
) -> Result<Option<String>> {
    if role != Role::Reference || solver.kind != SolverKind::LeetCode {
        return Ok(None);
    }
    let text = tracker::read_to_string(source)?;
    let signature = function::require(workspace, solver)?.signature;
    let text = text.trim_start_matches('\u{feff}');
    Ok((!text.contains("fn main(")).then(|| wrapping::program(text, &signature)))
}

/// A crate that a helper can name.
#[derive(Debug)]
struct UsableCrate<'a> {
    /// As in the helper's code.
    name: String,
    package: &'a str,
    /// `None` for the solver's own library, and for judge-io.
    dependency: Option<&'a Dependency>,
}

/// Builds the libraries that the helper may use, and gives the flags that tell rustc of them. They
/// stay as they are while the build is held.
fn library_flags(
    workspace: &Workspace,
    solver: &Solver,
    source: &Path,
) -> Result<(Vec<String>, CargoRun)> {
    let text = String::from_utf8_lossy(&fs::read(source)?).into_owned();
    let has_other_files = text.contains("mod ") || text.contains("include!");
    let mut libraries = libraries(workspace, solver);
    libraries.retain(|library| has_other_files || text.contains(&library.name));
    if libraries.is_empty() {
        return Ok(Default::default());
    }
    let build = build(&debug_build::optimised_plan(workspace, solver), solver, &libraries)?;
    let mut flags = build.search_flags();
    for library in &libraries {
        let versions = library.dependency.map(|dependency| &dependency.req);
        if let Some(artifact) = build.library(library.package, versions) {
            flags.extend(cargo_build::extern_flags(&library.name, artifact));
        }
    }
    Ok((flags, build))
}

fn libraries<'a>(workspace: &'a Workspace, solver: &Solver<'a>) -> Vec<UsableCrate<'a>> {
    let library = |name: &str, package, dependency| UsableCrate {
        name: name.replace('-', "_"),
        package,
        dependency,
    };
    let mut libraries = Vec::new();
    for dependency in &solver.package.dependencies {
        if dependency.kind != DependencyKind::Build {
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
            libraries.push(library(name, dependency.name.as_str(), Some(dependency)));
        }
    }
    if let Some(own) = solver.package.targets.iter().find(|target| target.is_lib()) {
        libraries.push(library(&own.name, solver.package.name.as_str(), None));
    }
    let has_io =
        |libraries: &[UsableCrate]| libraries.iter().any(|library| library.package == IO_PACKAGE);
    if !has_io(&libraries) && workspace.members().iter().any(|member| member.name == IO_PACKAGE) {
        libraries.push(library(IO_PACKAGE, IO_PACKAGE, None));
    }
    libraries
}

/// The libraries are built even if the solver itself does not compile.
fn build(plan: &Plan, solver: &Solver, libraries: &[UsableCrate]) -> Result<CargoRun> {
    let own = solver.package;
    let mut arguments =
        vec!["--keep-going".into(), format!("--package={}", solver.package.name.as_str())];
    for library in libraries {
        match library.dependency {
            Some(dependency) if dependency.kind == DependencyKind::Development => {
                arguments.push("--all-targets".into());
            }
            Some(_) => {}
            None => arguments.push(format!("--package={}", library.package)),
        }
    }
    // An edit of the solution must not have its checker compiled again.
    let uses_own_library =
        libraries.iter().any(|library| library.package == solver.package.name.as_str());
    plan.build_depending_on("build", &arguments, |package, is_program| {
        !is_program && (uses_own_library || *package != own.id)
    })
}
