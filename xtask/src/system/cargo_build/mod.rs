//! Runs a Cargo build whose result reflects the contents of the user's files, whatever their times.
//!
//! Cargo builds a crate again when a file is newer than the last build. That misses a file that
//! `mv`, `unzip` or `rsync` put back with an older time. So the tracker keeps the inputs of each
//! local artifact, and one that Cargo calls fresh is trusted only if they are unchanged. Otherwise
//! its package is cleaned and built again.
//!
//! All that is known of a build comes from Cargo's messages and from dep-info files, since the
//! layout of its folders is its own affair.

pub mod dep_info;
mod features;
mod inputs;

pub use features::Features;
pub use inputs::depend_on_manifests;

use crate::system::process::{self, Run};
use crate::system::tracker::{Inputs, Store};
use crate::system::ui;
use anyhow::{Result, bail, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::semver::VersionReq;
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message, Package, PackageId, Target};
use itertools::Itertools;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

/// One build finds what is stale, and the next mends it, unless a source is replaced meanwhile.
const ATTEMPTS: usize = 4;

/// One target folder and profile. The caller keeps other commands out of it while it builds, and
/// while it uses what was built.
pub struct Cargo<'a> {
    /// Gives Cargo's command for a subcommand, set to that folder and profile.
    pub command: &'a dyn Fn(&str) -> Command,
    pub workspace: &'a Path,
    pub store: &'a Store,
}

/// One run of Cargo, which may have failed.
#[derive(Debug)]
pub struct CargoRun {
    run: Run,
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub diagnostics: Vec<CompilerMessage>,
    /// What the build scripts printed, if they were run this time.
    script_lines: Vec<String>,
}

/// What went into one artifact, or into one run of a build script.
#[derive(Debug)]
struct Unit {
    package: PackageId,
    is_program: bool,
    /// `None` if Cargo took it for fresh, and it is not.
    inputs: Option<Inputs>,
}

impl Cargo<'_> {
    /// The caller's work then depends on all that went into the build.
    pub fn build(&self, subcommand: &str, arguments: &[String]) -> Result<CargoRun> {
        self.build_depending_on(subcommand, arguments, |_, _| true)
    }

    /// For a caller that uses only some of what is built. `is_used` gets a package, and whether
    /// the artifact is a program.
    pub fn build_depending_on(
        &self,
        subcommand: &str,
        arguments: &[String],
        is_used: impl Fn(&PackageId, bool) -> bool,
    ) -> Result<CargoRun> {
        let mut command = (self.command)(subcommand);
        let format = if ui::has_colour() { "json-diagnostic-rendered-ansi" } else { "json" };
        // Only with `-vv` does Cargo show what a build script asks to be run again for.
        command.args(["-vv", "--color=never", "--message-format", format]).args(arguments);
        for _ in 0..ATTEMPTS {
            let started = SystemTime::now();
            let build = CargoRun::parse(process::output(&command)?);
            let units = self.units_of(&build, started)?;
            let stale = units.iter().filter(|unit| unit.inputs.is_none());
            let stale = stale.map(|unit| format!("--package={}", unit.package)).collect_vec();
            if stale.is_empty() {
                let used = units.iter().filter(|unit| is_used(&unit.package, unit.is_program));
                used.filter_map(|unit| unit.inputs.as_ref()).for_each(Inputs::pass_on);
                self.depend_on_settings(&build, started);
                return Ok(build);
            }
            let run = process::output((self.command)("clean").args(stale.iter().unique()))?;
            ensure!(run.succeeded(), "cannot remove an outdated build:\n{}", run.stderr_text());
        }
        bail!("the sources keep changing while Cargo builds them")
    }
}

impl CargoRun {
    fn parse(run: Run) -> Self {
        let (artifacts, scripts, diagnostics, script_lines) = Default::default();
        let mut build = Self { run, artifacts, scripts, diagnostics, script_lines };
        for message in Message::parse_stream(&build.run.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => build.scripts.push(script),
                Message::CompilerMessage(diagnostic) => build.diagnostics.push(diagnostic),
                Message::TextLine(line) => build.script_lines.push(line),
                _ => {}
            }
        }
        build
    }

    pub fn succeeded(&self) -> bool {
        self.run.succeeded()
    }

    /// Fails with the build's errors, if it has any.
    pub fn require_success(self, subject: &str) -> Result<Self> {
        ensure!(self.succeeded(), "{subject} does not compile:\n{}", self.errors());
        Ok(self)
    }

    /// The compiler's errors, or else Cargo's own.
    pub fn errors(&self) -> String {
        let errors = rendered(self.diagnostics.iter(), DiagnosticLevel::Error);
        if !errors.is_empty() {
            return errors;
        }
        let log = self.run.stderr_text();
        log[log.find("\nerror").map_or(0, |newline| newline + 1)..].trim_end().to_owned()
    }

    /// The compiler's, about the user's own code.
    pub fn warnings(&self) -> String {
        let own = self.diagnostics.iter().filter(|diagnostic| is_local(&diagnostic.package_id));
        rendered(own, DiagnosticLevel::Warning)
    }

    /// The program that was built of the target called `name`.
    pub fn executable(&self, name: &str) -> Option<&Path> {
        let mut named = self.artifacts.iter().filter(|artifact| artifact.target.name == name);
        named.find_map(|artifact| Some(artifact.executable.as_ref()?.as_std_path()))
    }

    /// The library of the package called `name`. One that a build script uses too is built twice,
    /// and for that with no optimisation and no checks.
    pub fn library(&self, name: &str, versions: Option<&VersionReq>) -> Option<&Artifact> {
        let is_wanted = |artifact: &&Artifact| {
            let (package, version) = name_and_version(&artifact.package_id);
            let has_version = |versions: &VersionReq| {
                version.parse().is_ok_and(|version| versions.matches(&version))
            };
            is_library(artifact) && package == name && versions.is_none_or(has_version)
        };
        self.artifacts.iter().filter(is_wanted).max_by_key(|artifact| &artifact.profile.opt_level)
    }

    /// The flags with which rustc finds the dependencies of any library of this build.
    pub fn search_flags(&self) -> Vec<String> {
        let libraries = self.artifacts.iter().filter(|artifact| is_library(artifact));
        let folders =
            libraries.flat_map(|library| &library.filenames).flat_map(|file| file.parent());
        folders.sorted().dedup().map(|folder| format!("-Ldependency={folder}")).collect()
    }
}

/// The flags with which rustc knows a library as `name`. Its metadata may be a file of its own.
pub fn extern_flags(name: &str, library: &Artifact) -> Vec<String> {
    let endings = ["rlib", "rmeta", std::env::consts::DLL_EXTENSION];
    let mut files = library.filenames.iter().collect_vec();
    files.retain(|file| file.extension().is_some_and(|ending| endings.contains(&ending)));
    files.iter().map(|file| format!("--extern={name}={file}")).collect()
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

/// Whether `target` is a root of a build, and not a library.
pub fn is_program(target: &Target) -> bool {
    target.is_bin() || target.is_example()
}

pub fn is_library(artifact: &Artifact) -> bool {
    artifact.executable.is_none() && !artifact.target.is_custom_build()
}

/// Whether the user can edit the package's files.
pub fn is_local(package: &PackageId) -> bool {
    package.repr.starts_with("path+")
}

/// A package's id ends in `#NAME@VERSION`, or in `/NAME#VERSION`.
pub fn name_and_version(package: &PackageId) -> (&str, &str) {
    let (source, fragment) = package.repr.rsplit_once('#').unwrap_or_default();
    let last_folder = source.split('?').next().and_then(|path| path.rsplit('/').next());
    fragment.split_once('@').unwrap_or((last_folder.unwrap_or(source), fragment))
}

fn rendered<'a>(
    diagnostics: impl Iterator<Item = &'a CompilerMessage>,
    level: DiagnosticLevel,
) -> String {
    let messages = diagnostics.map(|diagnostic| &diagnostic.message);
    let wanted = messages.filter(|message| message.level == level);
    // A file that is built for its tests too gives each message twice.
    wanted.filter_map(|message| message.rendered.as_deref()).unique().join("").trim_end().into()
}
