//! The past runs of a scored solver, in its folder `scores/`.
//!
//! Each run has a file of its own that is only ever added to, a line at a time. So two runs at once
//! and two branches in git never touch the same file, and a kill loses at most a line. The bests
//! are stored nowhere: they are worked out from the runs.

mod bests;
mod record;

pub use bests::Bests;
pub use record::{CaseRecord, InputDigest, Recorder, RunHeading, RunRecord};

use crate::judge::cases::plain_text;
use crate::system::{files, stable_hash, ui};
use crate::workspace::solver::Solver;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub fn folder(solver: &Solver) -> PathBuf {
    solver.folder().join("scores")
}

/// Saves a submission under a name made of its contents, unless it is there, and gives that name.
pub fn keep_submission(folder: &Path, text: &str) -> Result<String> {
    let mut stem = stable_hash::of(text.as_bytes());
    loop {
        let name = format!("{stem}.rs");
        match fs::read(folder.join(&name)).map(plain_text) {
            Ok(kept) if kept == plain_text(text.into()) => return Ok(name),
            // The user has edited it.
            Ok(_) => stem += "-again",
            Err(_) => return files::save(&folder.join(&name), text.as_bytes()).map(|()| name),
        }
    }
}

/// Oldest first.
pub fn past_runs(solver: &Solver) -> Result<Vec<RunRecord>> {
    let mut runs = Vec::new();
    for file in files::below(&folder(solver)) {
        if files::has_extension(&file, record::ENDING) {
            let damaged = |line| ui::warn(format!("{}:{line} is damaged", ui::path(&file)));
            runs.extend(RunRecord::read(&file, damaged)?);
        }
    }
    runs.sort_by(|one, other| one.heading.started.cmp(&other.heading.started));
    Ok(runs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_submission_is_kept_once_and_an_edited_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let keep = |text| folder.path().join(keep_submission(folder.path(), text).unwrap());
        let first = keep("a\n");
        assert_eq!(keep("a\n"), first);
        assert_ne!(keep("b\n"), first);
        fs::write(&first, "edited").unwrap();
        assert_eq!(fs::read_to_string(keep("a\n")).unwrap(), "a\n");
        assert_eq!(fs::read_to_string(&first).unwrap(), "edited");
    }
}
