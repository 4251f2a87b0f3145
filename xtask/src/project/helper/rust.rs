//! Helpers written in Rust: one file, compiled by rustc against the solver's dependencies.

use super::compiled;
use super::role::Role;
use crate::cargo_build::dep_info::{self, DepInfo};
use crate::process::{self, Limits};
use crate::project::debug_build;
use crate::project::solver::Solver;
use crate::project::workspace::Workspace;
use crate::{platform, ui};
use anyhow::Result;
use cargo_metadata::{Artifact, Dependency, DependencyKind};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Any helper may use it, even if its solver does not.
const IO_PACKAGE: &str = "judge-io";

pub fn compile(
    workspace: &Workspace,
    solver: &Solver,
    role: Role,
    source: &Path,
) -> Result<PathBuf> {
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = process::output(Command::new(&rustc).arg("--version"))?.stdout;
    let mut command = Command::new(rustc);
    command.args(["-O", "-Cstrip=symbols", "--crate-name=helper", "--edition"]);
    command.arg(solver.profile.edition.to_string()).args(solver.profile.cfg_flags()).arg(source);
    command.args(Limits::HELPER.stack.into_iter().flat_map(platform::stack_flags));
    // A reference that overflows would pass its wrong answer off as the right one.
    command.args((role == Role::Reference).then_some("-Coverflow-checks=on"));

    let settings = (version, format!("{command:?}"));
    compiled::find_or_compile(workspace, (solver.name(), role), settings, |program| {
        ui::progress("Compiling", ui::path(source));
        let makefile = program.with_extension("d");
        command.arg("--emit=link,dep-info").arg("--out-dir").arg(program.with_file_name(""));
        let mut sources = debug_build::with_build_folder(workspace, solver, || {
            let library_sources = add_libraries(workspace, solver, source, &mut command)?;
            compiled::run_compiler(&command)?;
            Ok(library_sources)
        })?;
        sources.extend(dep_info::prerequisites(&fs::read_to_string(makefile)?));
        Ok(sources)
    })
}

/// A crate that a helper can name.
#[derive(Debug)]
struct Library<'a> {
    /// As in the helper's code.
    name: String,
    package: &'a str,
    /// `None` for the solver's own library, and for judge-io.
    dependency: Option<&'a Dependency>,
}

/// Builds the libraries that the helper may use, and tells `rustc` of them. Returns the files that
/// they depend on.
fn add_libraries(
    workspace: &Workspace,
    solver: &Solver,
    source: &Path,
    rustc: &mut Command,
) -> Result<Vec<PathBuf>> {
    let text = String::from_utf8_lossy(&fs::read(source)?).into_owned();
    let has_other_files = text.contains("mod ") || text.contains("include!");
    let mut libraries = libraries(workspace, solver);
    libraries.retain(|library| has_other_files || text.contains(&library.name));
    if libraries.is_empty() {
        return Ok(Vec::new());
    }
    let artifacts = build(workspace, solver, &libraries)?;

    let mut sources = vec![
        workspace.root().join("Cargo.toml"),
        workspace.root().join("Cargo.lock"),
        solver.package.manifest_path.clone().into(),
    ];
    for artifact in &artifacts {
        let Some(file) = artifact.filenames.first() else { continue };
        let folder = file.parent().unwrap_or(file);
        let folder = if folder.ends_with("deps") { folder.to_owned() } else { folder.join("deps") };
        let search_flag = format!("-Ldependency={folder}");
        if !rustc.get_args().any(|flag| *flag == *search_flag) {
            rustc.arg(search_flag);
        }
        let is_own_library = artifact.package_id == solver.package.id;
        if !is_own_library || libraries.iter().any(|library| library.is_built_as(artifact)) {
            sources.extend(local_sources(workspace, artifact));
        }
    }
    for library in &libraries {
        // A crate that a build script uses too is built twice, and for that without checks.
        let built = artifacts.iter().filter(|artifact| library.is_built_as(artifact));
        if let Some(artifact) = built.max_by_key(|artifact| &artifact.profile.opt_level) {
            rustc.args(["--extern", &format!("{}={}", library.name, artifact.filenames[0])]);
        }
    }
    Ok(sources)
}

fn libraries<'a>(workspace: &'a Workspace, solver: &Solver<'a>) -> Vec<Library<'a>> {
    let library = |name: &str, package, dependency| Library {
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
        libraries.push(library(&own.name, solver.name(), None));
    }
    let has_io =
        |libraries: &[Library]| libraries.iter().any(|library| library.package == IO_PACKAGE);
    if !has_io(&libraries) && workspace.members().iter().any(|member| member.name == IO_PACKAGE) {
        libraries.push(library(IO_PACKAGE, IO_PACKAGE, None));
    }
    libraries
}

impl Library<'_> {
    fn is_built_as(&self, artifact: &Artifact) -> bool {
        // A package's id ends in `#NAME@VERSION`, or in `/NAME#VERSION`.
        let (source, fragment) = artifact.package_id.repr.rsplit_once('#').unwrap_or_default();
        let (package, version) = fragment
            .split_once('@')
            .unwrap_or((source.rsplit('/').next().unwrap_or(source), fragment));
        let has_version = |dependency: &Dependency| {
            version.parse().is_ok_and(|version| dependency.req.matches(&version))
        };
        package == self.package && self.dependency.is_none_or(has_version)
    }
}

/// The libraries are built even if the solver itself does not compile.
fn build(workspace: &Workspace, solver: &Solver, libraries: &[Library]) -> Result<Vec<Artifact>> {
    let mut cargo = debug_build::cargo(workspace, "build");
    cargo.args(["--keep-going", "--message-format=json", "--package", solver.cargo_name()]);
    for library in libraries {
        match library.dependency {
            Some(dependency) if dependency.kind == DependencyKind::Development => {
                cargo.arg("--all-targets")
            }
            Some(_) => continue,
            None => cargo.args(["--package", library.package]),
        };
    }
    let mut artifacts = debug_build::run(workspace, &cargo)?.artifacts;
    artifacts
        .retain(|artifact| artifact.executable.is_none() && !artifact.target.is_custom_build());
    Ok(artifacts)
}

/// The files of a path crate. Cargo.lock stands for those of any other crate.
fn local_sources(workspace: &Workspace, artifact: &Artifact) -> Vec<PathBuf> {
    if !artifact.package_id.repr.starts_with("path+") {
        return Vec::new();
    }
    let mut sources = vec![artifact.manifest_path.clone().into()];
    sources.extend(DepInfo::read(artifact, workspace.root()).files);
    sources
}
