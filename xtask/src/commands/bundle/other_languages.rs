//! The submissions for a judge that takes no Rust: the C++ port and the `.js`.

use crate::function::{Signature, tools};
use crate::project::function::{self, Options, SubmissionFile};
use crate::project::solver::Solver;
use crate::project::workspace::Workspace;
use crate::ui;
use anyhow::{Result, bail};

/// Of the files that [`write()`] may make.
pub const ENDINGS: [&str; 2] = ["cpp", "js"];

/// Writes each file that the solver has, the port first.
pub fn write(
    workspace: &Workspace,
    solver: &Solver,
    options: &Options,
) -> Result<Vec<SubmissionFile>> {
    let function = function::find(workspace, solver)?;
    let signature = match &function {
        Some(function) => function.signature.clone(),
        None => Signature::of_one_integer(),
    };
    let mut written = Vec::new();
    if let Some((submission, program)) = function::port(workspace, solver, &signature)? {
        if let Err(missing) = program {
            ui::warn(format!("skipped compiling the port: {missing}"));
        }
        save("Ported", &submission)?;
        written.push(submission);
    }
    let Some(function) = function else { return Ok(written) };
    match function::javascript(workspace, solver, &function, options)? {
        Ok(submission) => {
            save("Bundled", &submission)?;
            written.push(submission);
        }
        Err(missing) => {
            ui::result(ui::UNSURE, "Skipped", format!("{}.js: {missing}", solver.name()));
        }
    }
    if let Err(missing) = tools::node() {
        ui::warn(format!("`{} test` cannot run {}.js: {missing}", ui::xtask(), solver.name()));
    }
    Ok(written)
}

/// For `--stdout` and `--output`, which cannot do without the file.
pub fn javascript(
    workspace: &Workspace,
    solver: &Solver,
    options: &Options,
) -> Result<SubmissionFile> {
    let function = function::require(workspace, solver)?;
    match function::javascript(workspace, solver, &function, options)? {
        Ok(submission) => Ok(submission),
        Err(missing) => bail!("cannot make {}.js: {missing}", solver.name()),
    }
}

pub fn save(verb: &str, submission: &SubmissionFile) -> Result<()> {
    submission.save()?;
    let size = ui::number(submission.text.len());
    ui::result(ui::GOOD, verb, format!("{} ({size} bytes)", ui::path(&submission.path)));
    Ok(())
}
