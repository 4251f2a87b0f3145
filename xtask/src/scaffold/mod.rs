//! Makes new solvers: for each a crate and a fixtures folder. Either all are made, or none.

pub mod companion;
pub mod kit;
mod manifest;
pub mod names;
pub mod repository;
mod templates;
mod used_crates;

pub use manifest::{INTERACTOR_FILE, Metadata, Scoring};
pub use templates::is_untouched;

use crate::system::{files, transaction, ui};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use manifest::Dependency;
use std::path::{Path, PathBuf};
use templates::Defaults;

/// Entries of the workspace's `members`. With the first, Cargo takes a group's folder for a broken
/// crate. The second means every folder that has a `src`.
const FLAT_MEMBERS: &str = r#""crates/*""#;
const GROUPED_MEMBERS: &str = r#""crates/**/src/..""#;

/// A solver that is about to be made.
#[derive(Debug)]
pub struct Blueprint {
    pub name: String,
    /// Its folder in `crates`, such as `abc183/a` for `abc183-a`.
    pub place: String,
    pub metadata: Metadata,
    /// Files by their path in the crate. One may stand in place of a template, as `src/main.rs`.
    pub files: Vec<(&'static str, String)>,
    /// Files and folders to copy, each with its path in the solver's fixtures.
    pub fixtures: Vec<(PathBuf, PathBuf)>,
    /// Whether it depends on the crates that most use at its judge, such as proconio.
    pub has_usual_crates: bool,
}

impl Blueprint {
    pub fn new(place: String, metadata: Metadata) -> Self {
        Self {
            name: place.replace('/', "-"),
            place,
            metadata,
            files: Vec::new(),
            fixtures: Vec::new(),
            has_usual_crates: true,
        }
    }

    pub fn folder(&self, workspace: &Workspace) -> PathBuf {
        workspace.root().join("crates").join(&self.place)
    }

    /// The workspace's defaults, the crates that a given solution uses, and the judge's usual ones.
    fn dependencies(&self, workspace: &Workspace, defaults: &Defaults) -> Vec<Dependency> {
        let mut dependencies = Vec::new();
        for package in &defaults.dependencies {
            dependencies.push(Dependency { package: package.clone(), source: None });
        }
        for (_, source) in self.files.iter().filter(|(path, _)| path.starts_with("src/")) {
            dependencies.extend(used_crates::find(workspace, self, source));
        }
        if self.has_usual_crates {
            dependencies.extend(self.metadata.usual_crates().map(Dependency::offered));
        }
        dependencies.into_iter().unique_by(|dependency| dependency.package.clone()).collect()
    }

    fn write_crate(&self, workspace: &Workspace, folder: &Path, defaults: &Defaults) -> Result<()> {
        let dependencies = self.dependencies(workspace, defaults);
        let mut manifest = manifest::text(&self.name, &self.metadata, &dependencies);
        // A kit doubles what the editor checks, which tells in a repository of a thousand solvers.
        let has_kit = !repository::was_made_by_init(workspace.root());
        if has_kit {
            manifest += &manifest::kit(&self.name, &self.metadata);
        }
        let mut contents = vec![("Cargo.toml", manifest.as_str()), (kit::FILE, templates::KIT)];
        if self.metadata.needs_interactor() {
            contents.push((INTERACTOR_FILE, templates::INTERACTOR));
        }
        if self.metadata.interactive {
            contents.push(("src/main.rs", &defaults.interactive_template));
        } else if self.metadata.function.is_none() {
            contents.push(("src/main.rs", &defaults.template));
        }
        contents.extend(self.files.iter().map(|(path, text)| (*path, text.as_str())));
        contents.retain(|(path, _)| has_kit || *path != kit::FILE);
        for (path, text) in contents {
            files::save(&folder.join(path), text.as_bytes())?;
        }
        Ok(())
    }
}

pub fn create(workspace: &Workspace, blueprints: &[Blueprint]) -> Result<()> {
    let names: Vec<&str> = blueprints.iter().map(|blueprint| blueprint.name.as_str()).collect();
    names::check_all(workspace, &names)?;
    for blueprint in blueprints {
        names::check_place(workspace, &blueprint.place)?;
    }
    let defaults = Defaults::read(workspace)?;

    let has_group = blueprints.iter().any(|blueprint| blueprint.place.contains('/'));
    let result = transaction::all_or_nothing(workspace.root(), || {
        let changed_members = has_group && allow_groups(workspace)?;
        for blueprint in blueprints {
            place(workspace, blueprint, &defaults)?;
        }
        check_membership(workspace, &names)?;
        if changed_members {
            ui::status("Changed", format!("{FLAT_MEMBERS} to {GROUPED_MEMBERS} in `members`"));
        }
        Ok(())
    });
    result.with_context(|| format!("cannot add {}, so nothing was changed", names.join(", ")))
}

/// Tells whether the root manifest had to change.
fn allow_groups(workspace: &Workspace) -> Result<bool> {
    let file = workspace.root().join("Cargo.toml");
    let manifest = std::fs::read_to_string(&file)?;
    let is_flat = manifest.contains(FLAT_MEMBERS);
    if is_flat {
        transaction::save(&file, manifest.replace(FLAT_MEMBERS, GROUPED_MEMBERS).as_bytes())?;
    }
    Ok(is_flat)
}

/// Each folder is filled elsewhere and then moved into place: Cargo would take a half-made folder
/// in `crates` for a broken member, and refuse the whole workspace.
fn place(workspace: &Workspace, blueprint: &Blueprint, defaults: &Defaults) -> Result<()> {
    let fixtures = transaction::staging_path()?;
    files::save(&fixtures.join(".gitkeep"), b"")?;
    for (source, path) in &blueprint.fixtures {
        files::copy(source, &fixtures.join(path))?;
    }
    transaction::place(&fixtures, &workspace.fixtures(&blueprint.name))?;

    let package = transaction::staging_path()?;
    blueprint.write_crate(workspace, &package, defaults)?;
    transaction::place(&package, &blueprint.folder(workspace))
}

/// Has Cargo read the new manifests, which also brings `Cargo.lock` up to date.
fn check_membership(workspace: &Workspace, names: &[&str]) -> Result<()> {
    let reopened = Workspace::open_resolved(Some(&workspace.root().join("Cargo.toml")))?;
    let members = reopened.members();
    let is_member = |name: &str| members.iter().any(|member| member.name == name);
    ensure!(
        names.iter().all(|name| is_member(name)),
        "the workspace's `members` do not take in this folder under `crates`"
    );
    for earlier in workspace.members() {
        let name = &earlier.name;
        ensure!(is_member(name), "with groups every crate needs a `src`, and {name} has none");
    }
    Ok(())
}
