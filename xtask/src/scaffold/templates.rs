//! What a new solver starts with: our templates, or those that the workspace sets for itself.

use crate::function::leetcode::{SOLUTION_FILE, stub};
use crate::function::starter;
use crate::system::cargo_build::folder_of;
use crate::system::{files, stable_hash, tracker};
use crate::workspace::Workspace;
use crate::workspace::listed::Listed;
use crate::workspace::settings::Settings;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Deserialize;
use std::fs;
use std::path::PathBuf;

pub const KIT: &str = include_str!("../../templates/kit.rs");
pub const INTERACTOR: &str = include_str!("../../templates/interactor.rs");
const MAIN: &str = include_str!("../../templates/main.rs");
const INTERACTIVE_MAIN: &str = include_str!("../../templates/interactive.rs");
/// The [`hash`] of each template that a release had. Solvers made from them are out there.
const RELEASED: [&str; 4] =
    ["6fd5268aa2e62c55", "d7cc784583af6abb", "8588f1bc9ddc2d89", "7e901182f53be781"];

/// `[workspace.metadata.new]`, as the user wrote it.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct DefaultsTable {
    template: Option<PathBuf>,
    interactive_template: Option<PathBuf>,
    dependencies: Option<Vec<String>>,
}

#[derive(Debug)]
pub struct Defaults {
    /// The text of `src/main.rs`.
    pub template: String,
    pub interactive_template: String,
    /// Keys of `[workspace.dependencies]`, in order.
    pub dependencies: Vec<String>,
}

impl Defaults {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        Self::from_table(workspace).with_context(|| {
            let manifest = workspace.root().join("Cargo.toml");
            format!("in [workspace.metadata.new] of {}", manifest.display())
        })
    }

    fn from_table(workspace: &Workspace) -> Result<Self> {
        let table = match workspace.metadata.workspace_metadata.get("new") {
            Some(table) => DefaultsTable::deserialize(table)?,
            None => DefaultsTable::default(),
        };
        let read_template = |path: Option<PathBuf>, ours: &str| match path {
            Some(path) => fs::read_to_string(workspace.root().join(&path))
                .with_context(|| format!("cannot read the template {}", path.display())),
            None => Ok(ours.to_owned()),
        };

        let mut dependencies = table.dependencies.unwrap_or(vec!["itertools".to_owned()]);
        for name in &dependencies {
            let is_name = !name.is_empty()
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
            ensure!(is_name, "{name:?} is not the name of one of the [workspace.dependencies]");
        }
        // The kit needs it, whatever the template uses.
        dependencies.push("judge-io".to_owned());
        dependencies.sort();
        dependencies.dedup();

        Ok(Self {
            template: read_template(table.template, MAIN)?,
            interactive_template: read_template(table.interactive_template, INTERACTIVE_MAIN)?,
            dependencies,
        })
    }
}

/// Whether all of the solver's code is still a template, ours or the workspace's own.
pub fn is_untouched(workspace: &Workspace, solver: Listed) -> bool {
    let package = solver.package;
    if let Some(problem) = solver.compete {
        return problem.is_untouched(package);
    }
    if Settings::parse(&package.metadata["solver"]).is_ok_and(|settings| settings.is_for_leetcode())
    {
        let solution = tracker::read_to_string(&folder_of(package).join(SOLUTION_FILE));
        return solution.is_ok_and(|source| stub::is_untouched(&source));
    }
    let mut templates = built_in_hashes();
    if let Ok(defaults) = Defaults::read(workspace) {
        templates.extend([hash(&defaults.template), hash(&defaults.interactive_template)]);
    }
    // The kit, which is an example, may be written before the solution.
    let mut targets = package.targets.iter().filter(|target| !target.is_example());
    targets.all(|target| {
        let source = tracker::read_to_string(target.src_path.as_ref()).unwrap_or_default();
        let is_template = templates.contains(&hash(&source)) || starter::is_untouched(&source);
        is_template && !has_other_sources(target.src_path.as_std_path())
    })
}

fn built_in_hashes() -> Vec<String> {
    [hash(MAIN), hash(INTERACTIVE_MAIN)].into_iter().chain(RELEASED.map(String::from)).collect()
}

/// The kind of line end makes no difference.
fn hash(source: &str) -> String {
    stable_hash::of(source.lines().join("\n").as_bytes())
}

/// A template may declare `mod solution;` and leave the work to another file.
fn has_other_sources(root_file: &std::path::Path) -> bool {
    let folder = root_file.parent().unwrap_or(root_file);
    tracker::depend_on_names_below(folder, ".rs");
    files::shown_in(folder)
        .into_iter()
        .any(|path| path != root_file && (path.is_dir() || files::has_extension(&path, "rs")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    #[test]
    fn each_released_template_is_known_until_it_is_edited() {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands/released/templates");
        let released = files::shown_in(&folder);
        assert_eq!(released.len(), RELEASED.len());
        for source in released.iter().map(|file| fs::read_to_string(file).unwrap()) {
            assert!(built_in_hashes().contains(&hash(&source)), "{source}");
            assert!(built_in_hashes().contains(&hash(&source.lines().join("\r\n"))));
            assert!(!built_in_hashes().contains(&hash(&source.replace("i64", "u64"))));
        }
    }
}
