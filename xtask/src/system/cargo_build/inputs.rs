//! Tells the tracker what a Cargo build read.

use super::dep_info::DepInfo;
use super::packages::{is_local, name_and_version};
use super::run::CargoRun;
use crate::system::files;
use crate::system::tracker::{self, Input, Inputs, Key, Store};
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, PackageId};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const VARIABLES: [&str; 5] = [
    "CARGO_HOME",
    "RUSTFLAGS",
    "CARGO_BUILD_RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS",
];

/// A look at one build, which began at `started`.
#[derive(Debug)]
pub struct Survey<'a> {
    pub build: &'a CargoRun,
    pub workspace: &'a Path,
    pub store: &'a Store,
    pub started: SystemTime,
}

/// What went into one artifact, or into one run of a build script.
#[derive(Debug)]
pub struct Unit {
    pub package: PackageId,
    pub is_program: bool,
    /// `None` if Cargo took it for fresh, and it is not.
    pub inputs: Option<Inputs>,
}

impl Survey<'_> {
    pub fn units(&self) -> Result<Vec<Unit>> {
        let mut units = Vec::new();
        for artifact in &self.build.artifacts {
            let inputs = self.inputs_of_artifact(artifact)?;
            let is_program = artifact.executable.is_some();
            units.push(Unit { package: artifact.package_id.clone(), is_program, inputs });
        }
        for script in &self.build.scripts {
            let inputs = self.inputs_of_script(script)?;
            units.push(Unit { package: script.package_id.clone(), is_program: false, inputs });
        }
        Ok(units)
    }

    fn inputs_of_artifact(&self, artifact: &Artifact) -> Result<Option<Inputs>> {
        let mut dep_info = DepInfo::read(artifact, self.workspace);
        let ((), variables) = tracker::track(|| dep_info.depend_on_variables());
        // A published crate never changes, and the lock file names its version.
        if !is_local(&artifact.package_id) {
            return Ok(Some(variables));
        }
        let output = artifact.filenames.first().context("Cargo names no output")?;
        // With the output's time in it, the key fits this one build. Two checkouts that share a
        // target folder have the same outputs, and Cargo takes those of one for the other's.
        let key = Key::new(output, (files::modified(output.as_ref()), &artifact.manifest_path));
        let files = self.recall_or_record(&key, !artifact.fresh, || {
            if dep_info.files.is_empty() {
                tracker::depend_on_files_below(folder_of(artifact), "");
            }
            // What a build script wrote comes from that script's inputs.
            let is_generated = |file: &Path| {
                self.build.scripts.iter().any(|script| file.starts_with(&script.out_dir))
            };
            dep_info.files.retain(|file| !is_generated(file));
            dep_info.depend_on_files();
        })?;
        Ok(files.map(|files| files.joined_with(variables)))
    }

    fn inputs_of_script(&self, script: &BuildScript) -> Result<Option<Inputs>> {
        let is_its_program = |artifact: &&Artifact| {
            artifact.package_id == script.package_id && artifact.target.is_custom_build()
        };
        let program = self.build.artifacts.iter().find(is_its_program);
        let program = program.context("Cargo ran a build script that it does not name")?;
        let (name, version) = name_and_version(&script.package_id);
        let prefix = format!("[{name} {version}] ");
        let lines = self.build.script_lines.iter().filter_map(|line| line.strip_prefix(&prefix));
        let lines = lines.collect_vec();

        let (has_run, is_local) =
            (!program.fresh || !lines.is_empty(), is_local(&script.package_id));
        let key = Key::new(&script.out_dir, &program.manifest_path);
        if has_run {
            self.store.forget(&key)?;
        }
        let inputs = self.recall_or_record(&key, has_run, || {
            let variables = instructions(&lines, "rerun-if-env-changed");
            let mut paths = instructions(&lines, "rerun-if-changed");
            // As Cargo assumes, a script that names nothing may read any file of its package.
            if paths.is_empty() && variables.is_empty() {
                paths.push("");
            }
            for name in variables {
                tracker::depend_on(Input::Variable(name.into()));
            }
            for path in paths.iter().filter(|_| is_local) {
                tracker::depend_on_files_below(&folder_of(program).join(path), "");
            }
        })?;
        Ok(if is_local { inputs } else { Some(inputs.unwrap_or_default()) })
    }

    /// Of work that Cargo has just done, the inputs that `depend` names. Of any other, those that
    /// were recorded then, if they are unchanged.
    fn recall_or_record(
        &self,
        key: &Key,
        is_just_done: bool,
        depend: impl FnOnce(),
    ) -> Result<Option<Inputs>> {
        if is_just_done {
            let ((), inputs) = tracker::track_since(self.started, depend);
            self.store.remember(key, &inputs, &())?;
            return Ok(Some(inputs));
        }
        let (found, inputs) = tracker::track_since(self.started, || self.store.find(key));
        Ok(found?.map(|_| inputs))
    }

    pub fn depend_on_settings(&self) {
        let local = self.build.artifacts.iter().filter(|artifact| is_local(&artifact.package_id));
        let name_and_manifest = local.map(|artifact| {
            (name_and_version(&artifact.package_id).0, artifact.manifest_path.as_std_path())
        });
        depend_on_manifests(self.workspace, &name_and_manifest.unique().collect_vec());
        if !self.build.succeeded() {
            let depend = || depend_on_what_may_mend(self.build, self.workspace);
            tracker::watch_only(self.started, depend);
        }
    }
}

/// Depends on all from which Cargo learns what to build of these packages, each given by its name
/// and its manifest.
pub fn depend_on_manifests(workspace: &Path, packages: &[(&str, &Path)]) {
    for (name, _) in packages {
        let lock_file = workspace.join("Cargo.lock");
        tracker::depend_on(Input::LockedVersions { lock_file, package: name.to_string() });
    }
    let folders = packages.iter().filter_map(|(_, manifest)| manifest.parent()).collect_vec();
    // A package may inherit from a workspace in any folder above it.
    let above = folders.iter().chain([&workspace]).flat_map(|folder| folder.ancestors());
    let above = above.unique().collect_vec();
    for folder in &above {
        tracker::depend_on_file(folder.join("Cargo.toml"));
    }
    for (folder, file) in folders.iter().cartesian_product(["build.rs", "src/lib.rs"]) {
        tracker::depend_on(Input::Presence(folder.join(file)));
    }
    let cargo_home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.or(std::env::home_dir().map(|home| home.join(".cargo")));
    for folder in above.iter().map(|folder| folder.join(".cargo")).chain(cargo_home) {
        tracker::depend_on_file(folder.join("config"));
        tracker::depend_on_file(folder.join("config.toml"));
    }
    for name in VARIABLES {
        tracker::depend_on(Input::Variable(name.into()));
    }
}

/// Nothing lists the inputs of a crate that fails, so all Rust of its package counts, and any new
/// file there. A build script that fails may have read anything.
pub fn depend_on_what_may_mend(build: &CargoRun, workspace: &Path) {
    let own = build.diagnostics.iter().filter(|diagnostic| is_local(&diagnostic.package_id));
    for root in own.clone().map(|diagnostic| diagnostic.target.src_path.as_std_path()).unique() {
        let folder = root.ancestors().find(|folder| folder.join("Cargo.toml").exists());
        tracker::depend_on_files_below(folder.unwrap_or(root), ".rs");
        tracker::depend_on_names_below(folder.unwrap_or(root), "");
    }
    for span in own.flat_map(|diagnostic| &diagnostic.message.spans) {
        tracker::depend_on_file(workspace.join(&span.file_name));
    }
    for artifact in build.artifacts.iter().filter(|artifact| is_local(&artifact.package_id)) {
        let has_run = build.scripts.iter().any(|script| script.package_id == artifact.package_id);
        if artifact.target.is_custom_build() && !has_run {
            tracker::depend_on_files_below(folder_of(artifact), "");
        }
    }
}

/// The values that a build script printed as `cargo::KEY=VALUE`, or with one colon.
fn instructions<'a>(lines: &[&'a str], key: &str) -> Vec<&'a str> {
    let lines = lines.iter().filter_map(|line| line.strip_prefix("cargo:"));
    let pairs = lines.filter_map(|line| line.trim_start_matches(':').split_once('='));
    pairs.filter(|(name, _)| *name == key).map(|(_, value)| value).collect()
}

fn folder_of(artifact: &Artifact) -> &Path {
    artifact.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}
