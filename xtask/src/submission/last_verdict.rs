//! What `test` last said of each solver, which `list` shows for as long as its code is the same.

use crate::system::files;
use crate::system::tracker::Inputs;
use crate::workspace::Workspace;
use anyhow::Result;
use std::path::PathBuf;

/// `verdict` is `AC`, or the first failure.
pub fn save(workspace: &Workspace, solver: &str, verdict: &str, inputs: &Inputs) -> Result<()> {
    let record = (workspace.root(), verdict, inputs.lasting());
    files::save(&file(workspace, solver), &serde_json::to_vec(&record)?)
}

pub fn read(workspace: &Workspace, solver: &str) -> Option<String> {
    let (root, verdict, inputs): (PathBuf, String, Inputs) =
        files::read_json(&file(workspace, solver))?;
    // Two checkouts may share a target folder.
    (root == workspace.root() && inputs.are_unchanged()).then_some(verdict)
}

fn file(workspace: &Workspace, solver: &str) -> PathBuf {
    workspace.scratch("verdicts").join(solver)
}
