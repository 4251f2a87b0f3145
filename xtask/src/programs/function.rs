//! A solver's function.

use crate::function::{Build, Function, Signature};
use crate::system::cargo_build::Features;
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result};
use std::path::PathBuf;

/// `None` if the solver names no `function`.
pub fn find<'a>(workspace: &'a Workspace, solver: &Solver<'a>) -> Result<Option<Function<'a>>> {
    let find = |name: &String| {
        Function::find(&workspace.metadata, solver.package, name, workspace.store())
    };
    solver.settings.function.as_ref().map(find).transpose()
}

pub fn require<'a>(workspace: &'a Workspace, solver: &Solver<'a>) -> Result<Function<'a>> {
    find(workspace, solver)?.with_context(|| {
        format!("{} is no function problem: its metadata names no `function`", solver.name())
    })
}

/// What a `.js` or a port is called with. With no `function`, a port takes the program's one number.
pub fn signature(workspace: &Workspace, solver: &Solver) -> Result<Signature> {
    let function = find(workspace, solver)?;
    Ok(function.map_or_else(Signature::of_one_integer, |function| function.signature))
}

/// The function, optimised for this machine.
pub fn native_program(
    workspace: &Workspace,
    solver: &Solver,
    features: &Features,
) -> Result<PathBuf> {
    ui::progress("Compiling", solver.name());
    let function = require(workspace, solver)?;
    let native = function.native_program(Build::Native, &features.flags(), solver.stack_bytes())?;
    Ok(native.program.path)
}
