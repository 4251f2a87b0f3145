//! The one way to describe a Cargo build, and to run it.
//!
//! Cargo builds a crate again when a file is newer than the last build. That misses a file that
//! `mv`, `unzip` or `rsync` put back with an older time. So the tracker keeps the inputs of each
//! local artifact, and one that Cargo calls fresh is trusted only if they are unchanged. Otherwise
//! its package is cleaned and built again.

use super::inputs::Survey;
use super::run::CargoRun;
use crate::system::tool::Tool;
use crate::system::tracker::{Inputs, Store};
use crate::system::{process, ui};
use anyhow::{Result, bail, ensure};
use cargo_metadata::PackageId;
use itertools::Itertools;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

/// One build finds what is stale, and the next mends it, unless a source is replaced meanwhile.
const ATTEMPTS: usize = 4;

#[derive(Clone, Debug, Hash)]
pub struct Plan {
    /// The root of the workspace that is built.
    pub(super) workspace: PathBuf,
    /// Where Cargo starts, which decides whose configuration applies.
    pub(super) start: PathBuf,
    pub(super) store: Store,
    pub(super) profile: &'static str,
    /// `None` for Cargo's own target folder.
    pub(super) folder: Option<&'static str>,
    pub(super) options: Vec<OsString>,
    pub(super) variables: Vec<(String, OsString)>,
}

impl Plan {
    /// A build as Cargo would make it by itself.
    pub fn new(workspace: &Path, store: Store, profile: &'static str) -> Self {
        let (workspace, start) = (workspace.into(), workspace.into());
        let (options, variables) = Default::default();
        Self { workspace, start, store, profile, folder: None, options, variables }
    }

    /// In a target folder of xtask's.
    pub fn in_folder(mut self, name: &'static str) -> Self {
        self.folder = Some(name);
        let folder = self.store.folder().join("builds").join(name);
        self.variable("CARGO_TARGET_DIR", &folder).variable("CARGO_BUILD_BUILD_DIR", &folder)
    }

    /// For a workspace that xtask wrote, and that is to get the user's registry settings.
    pub fn started_in(self, start: &Path) -> Self {
        let manifest = self.workspace.join("Cargo.toml");
        Self { start: start.into(), ..self }.option("--manifest-path", manifest)
    }

    /// Keys of the profile, such as `opt-level=2`.
    pub fn settings(self, settings: &[&str]) -> Self {
        let profile = self.profile;
        let add =
            |plan: Self, setting| plan.option("--config", format!("profile.{profile}.{setting}"));
        settings.iter().fold(self, add)
    }

    /// For every crate, in place of the user's own. They prevail over the profile.
    pub fn rust_flags(self, flags: &[impl AsRef<str>]) -> Self {
        self.variable("CARGO_ENCODED_RUSTFLAGS", flags.iter().map(AsRef::as_ref).join("\x1f"))
    }

    pub fn rustc(self, rustc: &Tool) -> Self {
        // An upgrade leaves the path as it was.
        self.variable("RUSTC", &rustc.program.path).variable("XTASK_RUSTC_VERSION", &rustc.version)
    }

    pub fn option(mut self, flag: &str, value: impl AsRef<OsStr>) -> Self {
        self.options.extend([flag.into(), value.as_ref().into()]);
        self
    }

    pub fn variable(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.variables.push((name.into(), value.as_ref().into()));
        self
    }

    pub fn command(&self, subcommand: &str) -> Command {
        let mut cargo = Tool::cargo().command();
        cargo.args([subcommand, "--profile", self.profile]).args(&self.options);
        cargo.current_dir(&self.start).envs(self.variables.clone());
        cargo
    }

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
        let lock = self.store.lock(self.lock_name())?;
        let build = self.build_under_lock(subcommand, arguments, is_used)?;
        Ok(CargoRun { _lock: Some(lock), ..build })
    }

    pub(super) fn lock_name(&self) -> &'static str {
        self.folder.unwrap_or("cargo")
    }

    pub(super) fn build_under_lock(
        &self,
        subcommand: &str,
        arguments: &[String],
        is_used: impl Fn(&PackageId, bool) -> bool,
    ) -> Result<CargoRun> {
        let mut command = self.command(subcommand);
        let format = if ui::has_colour() { "json-diagnostic-rendered-ansi" } else { "json" };
        // Only with `-vv` does Cargo show what a build script asks to be run again for.
        command.args(["-vv", "--color=never", "--message-format", format]).args(arguments);
        for _ in 0..ATTEMPTS {
            let started = SystemTime::now();
            let run = process::output(&command)?;
            let failure = (!run.succeeded()).then(|| run.stderr_text().into_owned());
            let build = CargoRun { failure, ..CargoRun::parse(run.stdout) };
            let survey =
                Survey { build: &build, workspace: &self.workspace, store: &self.store, started };
            let units = survey.units()?;
            let stale = units.iter().filter(|unit| unit.inputs.is_none());
            let stale = stale.map(|unit| format!("--package={}", unit.package)).collect_vec();
            if stale.is_empty() {
                let used = units.iter().filter(|unit| is_used(&unit.package, unit.is_program));
                used.filter_map(|unit| unit.inputs.as_ref()).for_each(Inputs::pass_on);
                survey.depend_on_settings();
                return Ok(build);
            }
            let run = process::output(self.command("clean").args(stale.iter().unique()))?;
            ensure!(run.succeeded(), "cannot remove an outdated build:\n{}", run.stderr_text());
        }
        bail!("the sources keep changing while Cargo builds them")
    }
}
