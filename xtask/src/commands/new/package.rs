//! `new --package`: a solver whose fixtures are a copy of a problem package.

use super::{report, tools};
use crate::problem::{self, Problem};
use crate::scaffold::Blueprint;
use crate::system::ui;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use std::path::Path;

pub fn create(
    workspace: &Workspace,
    mut blueprint: Blueprint,
    path: &Path,
    objective: Option<&str>,
) -> Result<()> {
    ensure!(path.exists(), "there is no folder or zip {}", ui::path(path));
    let folder = problem::unpacked(path)?;
    if tools::are_at(&folder) {
        return tools::create(workspace, blueprint, &folder, objective);
    }
    ensure!(
        objective.is_none(),
        "--objective needs a heuristic contest's tools, with src/bin/vis.rs"
    );
    let problem = problem::read(&folder)?.require_judging()?;
    ensure!(
        !problem.parts.is_empty(),
        "{} is no problem package: it has no problem.yaml, problem.xml, info.toml or src/bin/vis.rs; \
         copy plain cases into a solver's fixtures",
        ui::path(path)
    );
    ensure!(!problem.cases.is_empty(), "the package in {} has no cases", ui::path(path));
    if let (None, Some(judge)) = (blueprint.metadata.judge, problem.judge) {
        blueprint.metadata.judge = Some(workspace.judges.named(judge)?);
    }
    apply(&problem, &mut blueprint);
    super::create(workspace, std::slice::from_mut(&mut blueprint))?;

    report::created(workspace, &blueprint);
    let (count, fixtures) = (problem.cases.len(), workspace.fixtures(&blueprint.name));
    let cases = if count == 1 { "case" } else { "cases" };
    ui::result(ui::GOOD, "Copied", format!("{count} {cases} to {}", ui::path(&fixtures)));
    problem.warnings.iter().for_each(ui::warn);
    if problem.time_limit.is_none() {
        ui::warn(format!(
            "the package states no time limit, so {} has the default, time-limit-ms = {}",
            ui::path(&blueprint.folder(workspace).join("Cargo.toml")),
            blueprint.metadata.time_limit()
        ));
    }
    report::next_steps_after_import(&blueprint);
    Ok(())
}

/// The limits go into the manifest, where the user can change them. The rest is read from the copy.
fn apply(problem: &Problem, blueprint: &mut Blueprint) {
    let metadata = &mut blueprint.metadata;
    metadata.title.clone_from(&problem.title);
    metadata.time_limit_ms = problem.time_limit.map(|time| time.as_millis() as u64);
    metadata.memory_limit_mb = problem.memory_bytes.map(|bytes| bytes >> 20);
    metadata.interactive = problem.is_interactive();
    metadata.has_package = true;
    metadata.files.clone_from(&problem.files);
    blueprint.fixtures.clone_from(&problem.parts);
}
