//! The last two steps of every import.

use super::report;
use crate::problem::numbered_cases::save_samples;
use crate::scaffold::{self, Blueprint};
use crate::system::transaction;
use crate::workspace::Workspace;
use anyhow::Result;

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
    solvers.iter().try_for_each(|&solver| workspace.remember_contest_of(solver))?;
    report::next_steps(&workspace, first);
    Ok(())
}
