//! The last two steps of every import.

use super::report;
use crate::problem::numbered_cases::save_samples;
use crate::programs::debug_build::{self, Flavour};
use crate::scaffold::{self, Blueprint};
use crate::submission::{Builder, Style};
use crate::system::cargo_build::Features;
use crate::system::{transaction, ui};
use crate::workspace::Workspace;
use crate::workspace::listed::Listed;
use anyhow::Result;

/// A contest has no more, and a larger import is not solved against the clock.
const MOST_PREPARED: usize = 14;

/// Makes all of the solvers, with their samples, or none.
pub fn solvers(workspace: &Workspace, blueprints: &[Blueprint]) -> Result<()> {
    if blueprints.is_empty() {
        return Ok(());
    }
    transaction::all_or_nothing(workspace.root(), || {
        scaffold::create(workspace, blueprints)?;
        for blueprint in blueprints {
            report::created(workspace, blueprint);
            let fixtures = workspace.fixtures(&blueprint.name);
            save_samples(workspace, &fixtures, blueprint.samples.clone())?;
        }
        Ok(())
    })
}

/// Called once with the solvers that a command made, or under `--listen` once for each contest.
pub fn finish(created: &[Blueprint]) -> Result<()> {
    let Some(first) = created.first() else { return Ok(()) };
    let workspace = Workspace::open(None)?;
    let mut solvers = workspace.solvers();
    solvers.retain(|solver| created.iter().any(|blueprint| blueprint.name == solver.name));
    if let Some((contest, _)) = solvers.iter().rev().find_map(|solver| solver.contest_and_letter())
    {
        workspace.remember_contest(contest)?;
    }
    report::next_steps(&workspace, first);
    for &solver in solvers.iter().take(MOST_PREPARED) {
        // `test` will say what is wrong, if it still is by then.
        let _ = prepare(&workspace, solver);
    }
    ui::clear_progress();
    Ok(())
}

/// Builds what the solver depends on while the user reads the problem, so that its first `test` is
/// as quick as the later ones.
fn prepare(workspace: &Workspace, solver: Listed) -> Result<()> {
    let solver = workspace.solver(solver)?;
    let flavour = Flavour::for_first_results(&solver);
    debug_build::build(workspace, &solver, flavour, &Features::default())?;
    Builder::new(workspace, &Style::default())?.prepare(&solver)
}
