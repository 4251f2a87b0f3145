//! A solver's function.

use crate::bundler;
use crate::function::{Function, Signature};
use crate::system::cargo_build::Features;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result};
use cargo_metadata::Target;

/// `None` if the solver names no `function`.
pub fn find<'a>(solver: &Solver<'a>) -> Result<Option<Function<'a>>> {
    let (root, judge) = (solver.workspace.root(), &solver.profile);
    let check = |library: &Target| {
        let plan =
            bundler::plan_for_judge(root, solver.workspace.store(), judge.edition, judge.cfgs)?;
        let dependencies = plan.dependencies(solver.package, library, &Features::default())?;
        let output = solver.workspace.store().staging_folder()?;
        let mut rustc = dependencies.rustc(|_| false);
        dependencies.compile(&mut rustc, "metadata", &output.path().join("check.rmeta")).map(drop)
    };
    let find =
        |name: &String| Function::find(root, solver.package, name, solver.workspace.store(), check);
    solver.settings.function.as_ref().map(find).transpose()
}

pub fn require<'a>(solver: &Solver<'a>) -> Result<Function<'a>> {
    find(solver)?.with_context(|| {
        format!("{} is no function problem: its metadata names no `function`", solver.name())
    })
}

/// What a `.js` or a port is called with. With no `function`, a port takes the program's one number.
pub fn signature(solver: &Solver) -> Result<Signature> {
    let function = find(solver)?;
    Ok(function.map_or_else(Signature::of_one_integer, |function| function.signature))
}
