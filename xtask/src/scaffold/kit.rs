//! Gives a kit to a solver that was made without one.

use super::{manifest, templates};
use crate::function::starter;
use crate::programs::function;
use crate::scaffold::repository::{self, Files};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::cargo_compete;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs;
use std::path::Path;

pub const FILE: &str = "kit/main.rs";

/// The files to write, by their whole paths.
pub fn files(workspace: &Workspace, solver: &Solver) -> Result<Files> {
    let name = solver.name();
    let has_kit = solver.package.targets.iter().any(|target| target.name == format!("{name}-kit"));
    ensure!(!has_kit, "{name} has a kit already");
    let shared = &read_toml(&workspace.root().join("Cargo.toml"))?["workspace"]["dependencies"];
    ensure!(
        !cargo_compete::is_part(solver.package)
            && ["judge-io", "judge-kit"].iter().all(|library| shared.get(library).is_some()),
        "a kit needs judge-io and judge-kit among the [workspace.dependencies]; \
         without them, give `stress` a --reference and a --generator"
    );

    let source = match function::find(workspace, solver)? {
        Some(function) => starter::kit(&function.signature),
        None => templates::KIT.to_owned(),
    };
    let libraries = repository::missing_kit_library(workspace)?.into_iter();
    let mut files: Files =
        libraries.map(|(path, text)| (workspace.root().join(path), text)).collect();
    files.push((solver.folder().join(FILE), source));
    files.push((solver.package.manifest_path.clone().into(), manifest_with_kit(solver)?));
    Ok(files)
}

/// Text is only added at the end, so that all that the user wrote stays as it is.
fn manifest_with_kit(solver: &Solver) -> Result<String> {
    let path = solver.package.manifest_path.as_std_path();
    let lacks = |name: &str| solver.package.dependencies.iter().all(|known| known.name != name);
    let mut addition = String::new();
    if lacks("judge-io") {
        addition += "\n[dev-dependencies.judge-io]\nworkspace = true\n";
    }
    if lacks("judge-kit") {
        addition += "\n[dev-dependencies.judge-kit]\nworkspace = true\n";
        if solver.settings.function.is_some() {
            addition += "features = [\"function\"]\n";
        }
    }
    addition += &manifest::kit_target(solver.name());

    let text = fs::read_to_string(path)?;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let start = if text.ends_with('\n') { "" } else { line_end };
    let extended = format!("{text}{start}{}", addition.replace('\n', line_end));
    toml::from_str::<Value>(&extended)
        .with_context(|| format!("cannot add these lines to {}:{addition}", ui::path(path)))?;
    Ok(extended)
}

fn read_toml(path: &Path) -> Result<Value> {
    Ok(toml::from_str(&fs::read_to_string(path)?)?)
}
