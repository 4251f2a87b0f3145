//! The steps that a transaction has taken, and the undoing of them.

use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub const LOG_FILE: &str = "undo.jsonl";

#[derive(Debug, Serialize, Deserialize)]
pub enum UndoStep {
    MakeFolder(PathBuf),
    Place {
        staged: PathBuf,
        path: PathBuf,
    },
    /// With no backup, there was no file.
    Rewrite {
        path: PathBuf,
        backup: Option<PathBuf>,
    },
}

/// Undoes what the log in `folder` holds after its first `earlier_bytes`, if there is a log.
pub fn undo_from(folder: &Path, earlier_bytes: u64) {
    let log = fs::read(folder.join(LOG_FILE)).unwrap_or_default();
    let lines = log.get(earlier_bytes as usize..).unwrap_or_default().split(|&byte| byte == b'\n');
    // A line that was cut short is of a step that was never taken.
    for step in lines.rev().flat_map(serde_json::from_slice) {
        let _ = match step {
            UndoStep::MakeFolder(folder) => fs::remove_dir(folder),
            UndoStep::Place { staged, .. } if staged.exists() => Ok(()),
            UndoStep::Place { staged, path } => fs::rename(path, staged),
            UndoStep::Rewrite { path, backup: Some(backup) } => fs::rename(backup, path),
            UndoStep::Rewrite { path, backup: None } => fs::remove_file(path),
        };
    }
    let log = File::options().write(true).open(folder.join(LOG_FILE));
    let _ = log.and_then(|log| log.set_len(earlier_bytes));
}
