//! What `test` last said of each solver, which `list` shows.

use crate::system::files;
use crate::workspace::Workspace;
use anyhow::Result;
use std::path::PathBuf;

/// `verdict` is `AC`, or the first failure.
pub fn save(workspace: &Workspace, solver: &str, verdict: &str) -> Result<()> {
    files::save(&file(workspace, solver), verdict.as_bytes())
}

pub fn read(workspace: &Workspace, solver: &str) -> Option<String> {
    std::fs::read_to_string(file(workspace, solver)).ok()
}

fn file(workspace: &Workspace, solver: &str) -> PathBuf {
    workspace.scratch("verdicts").join(solver)
}
