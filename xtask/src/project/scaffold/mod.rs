//! Makes new solvers: for each a crate and a fixtures folder. Either all are made, or none.

mod manifest;
pub mod names;
mod templates;
mod used_crates;

pub use manifest::{INTERACTOR_FILE, Metadata};
pub use templates::is_untouched;

use crate::files;
use crate::project::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use manifest::Dependency;
use std::fs;
use std::path::{Path, PathBuf};
use templates::Defaults;

/// A solver that is about to be made.
#[derive(Debug)]
pub struct Blueprint {
    pub name: String,
    pub metadata: Metadata,
    /// Files by their path in the crate. One may stand in place of a template, as `src/main.rs`.
    pub files: Vec<(&'static str, String)>,
    /// Files and folders to copy, each with its path in the solver's fixtures.
    pub fixtures: Vec<(PathBuf, PathBuf)>,
    /// Whether it depends on the crates that most use at its judge, such as proconio.
    pub has_usual_crates: bool,
}

impl Blueprint {
    pub fn new(name: String, metadata: Metadata) -> Self {
        Self { name, metadata, files: Vec::new(), fixtures: Vec::new(), has_usual_crates: true }
    }

    pub fn folder(&self, workspace: &Workspace) -> PathBuf {
        workspace.root().join("crates").join(&self.name)
    }

    /// The workspace's defaults, the crates that a given solution uses, and the judge's usual ones.
    fn dependencies(&self, workspace: &Workspace, defaults: &Defaults) -> Vec<Dependency> {
        let mut dependencies = Vec::new();
        for package in &defaults.dependencies {
            dependencies.push(Dependency { package: package.clone(), source: None });
        }
        for (_, source) in self.files.iter().filter(|(path, _)| path.starts_with("src/")) {
            dependencies.extend(used_crates::find(workspace, self.metadata.judge, source));
        }
        if self.has_usual_crates {
            dependencies.extend(self.metadata.usual_crates().map(Dependency::offered));
        }
        dependencies.into_iter().unique_by(|dependency| dependency.package.clone()).collect()
    }

    fn write_crate(&self, workspace: &Workspace, folder: &Path, defaults: &Defaults) -> Result<()> {
        let dependencies = self.dependencies(workspace, defaults);
        let manifest = manifest::text(&self.name, &self.metadata, &dependencies);
        let mut contents = vec![("Cargo.toml", manifest.as_str()), ("kit/main.rs", templates::KIT)];
        if self.metadata.needs_interactor() {
            contents.push((INTERACTOR_FILE, templates::INTERACTOR));
        }
        if self.metadata.interactive {
            contents.push(("src/main.rs", &defaults.interactive_template));
        } else if self.metadata.function.is_none() {
            contents.push(("src/main.rs", &defaults.template));
        }
        contents.extend(self.files.iter().map(|(path, text)| (*path, text.as_str())));
        for (path, text) in contents {
            files::save(&folder.join(path), text.as_bytes())?;
        }
        Ok(())
    }
}

pub fn create(workspace: &Workspace, blueprints: &[Blueprint]) -> Result<()> {
    let names: Vec<&str> = blueprints.iter().map(|blueprint| blueprint.name.as_str()).collect();
    names::check_all(workspace, &names)?;
    let defaults = Defaults::read(workspace)?;

    let mut made_folders = Vec::new();
    let result = place_all(workspace, blueprints, &defaults, &mut made_folders)
        .and_then(|()| check_membership(workspace, &names));
    if result.is_err() {
        for folder in made_folders {
            let _ = fs::remove_dir_all(folder);
        }
    }
    result.with_context(|| format!("cannot add {}, so nothing was changed", names.join(", ")))
}

/// Each folder is filled elsewhere and then moved into place: Cargo would take a half-made folder
/// in `crates` for a broken member, and refuse the whole workspace.
fn place_all(
    workspace: &Workspace,
    blueprints: &[Blueprint],
    defaults: &Defaults,
    made_folders: &mut Vec<PathBuf>,
) -> Result<()> {
    let staging =
        tempfile::tempdir_in(workspace.root()).context("cannot write in the workspace")?;
    let staged_crate = staging.path().join("crate");
    let staged_fixtures = staging.path().join("fixtures");
    for blueprint in blueprints {
        blueprint.write_crate(workspace, &staged_crate, defaults)?;
        files::save(&staged_fixtures.join(".gitkeep"), b"")?;
        for (source, path) in &blueprint.fixtures {
            files::copy(source, &staged_fixtures.join(path))?;
        }
        for (staged, folder) in [
            (&staged_fixtures, workspace.fixtures(&blueprint.name)),
            (&staged_crate, blueprint.folder(workspace)),
        ] {
            fs::create_dir_all(folder.parent().unwrap_or(&folder))?;
            fs::rename(staged, &folder)?;
            made_folders.push(folder);
        }
    }
    Ok(())
}

/// Has Cargo read the new manifests, which also brings `Cargo.lock` up to date.
fn check_membership(workspace: &Workspace, names: &[&str]) -> Result<()> {
    let reopened = Workspace::open_resolved(Some(&workspace.root().join("Cargo.toml")))?;
    let members = reopened.members();
    ensure!(
        names.iter().all(|name| members.iter().any(|member| member.name == *name)),
        "the workspace's members do not include `crates/*`"
    );
    Ok(())
}
