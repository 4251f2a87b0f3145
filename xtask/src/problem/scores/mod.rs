//! The past runs of a scored solver, in its folder `scores/`.
//!
//! Each run has a file of its own that is only ever added to, a line at a time. So two runs at once
//! and two branches in git never touch the same file, and a kill loses at most a line. The bests
//! are stored nowhere: they are worked out from the runs.

mod bests;
mod record;

pub use bests::Bests;
pub use record::{CaseRecord, InputDigest, Recorder, RunHeading, RunRecord};

use crate::system::{files, ui};
use crate::workspace::solver::Solver;
use anyhow::Result;
use std::path::PathBuf;

pub fn folder(solver: &Solver) -> PathBuf {
    solver.folder().join("scores")
}

/// Oldest first.
pub fn past_runs(solver: &Solver) -> Result<Vec<RunRecord>> {
    let mut runs = Vec::new();
    for file in files::below(&folder(solver)) {
        if file.extension().is_some_and(|ending| ending == record::ENDING) {
            let damaged = |line| ui::warn(format!("{}:{line} is damaged", ui::path(&file)));
            runs.extend(RunRecord::read(&file, damaged)?);
        }
    }
    runs.sort_by(|one, other| one.heading.started.cmp(&other.heading.started));
    Ok(runs)
}
