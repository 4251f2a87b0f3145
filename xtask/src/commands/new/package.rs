//! `new --package`: a solver whose fixtures are a copy of a problem package.

use super::{report, tools};
use crate::problem;
use crate::scaffold::Blueprint;
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::settings::Settings;
use anyhow::{Result, ensure};
use std::path::Path;

pub fn apply(workspace: &Workspace, path: &Path, blueprint: &mut Blueprint) -> Result<()> {
    ensure!(path.exists(), "there is no folder or zip {}", ui::path(path));
    let folder = problem::find_package(path, tools::are_at)?;
    if tools::are_at(&folder) {
        return tools::apply(workspace, &folder, blueprint);
    }
    ensure!(
        blueprint.settings.objective.is_none(),
        "--objective needs a heuristic contest's tools, with src/bin/vis.rs"
    );
    let problem = problem::read(&folder)?.ready()?;
    ensure!(
        !problem.parts.is_empty(),
        "{} is no problem package: it has no problem.yaml, problem.xml, info.toml or src/bin/vis.rs; \
         copy plain cases into a solver's fixtures",
        ui::path(path)
    );
    ensure!(!problem.cases.is_empty(), "the package in {} has no cases", ui::path(path));
    let count = problem.cases.len();
    let cases = if count == 1 { "case" } else { "cases" };
    ui::result(ui::GOOD, "Found", format!("{count} {cases} in {}", ui::path(path)));

    // The limits go into the manifest, where the user can change them. The rest is read from the copy.
    blueprint.settings = Settings {
        judge: blueprint.settings.judge.take().or(problem.settings.judge),
        url: blueprint.settings.url.take(),
        ..problem.settings
    };
    (blueprint.fixtures, blueprint.warnings) = (problem.parts, problem.warnings);
    report::note_default_limits(workspace, blueprint, "the package states");
    Ok(())
}
