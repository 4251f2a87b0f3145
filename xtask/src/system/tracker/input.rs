//! The kinds of thing that work can depend on, and a hash of what each holds now.

use crate::system::{files, platform};
use serde::{Deserialize, Serialize};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Input {
    /// A file's contents, or its absence.
    File(PathBuf),
    /// Only whether something is at the path.
    Presence(PathBuf),
    /// The names in a folder: of its folders, and of its files that have this ending.
    Names {
        folder: PathBuf,
        ending: String,
    },
    Variable(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct State(u64);

impl Input {
    pub fn state(&self) -> State {
        let hasher = &mut DefaultHasher::new();
        match self {
            // Reading a named pipe could wait for ever.
            Self::File(path) => path.is_file().then(|| fs::read(path).ok()).hash(hasher),
            Self::Presence(path) => path.exists().hash(hasher),
            Self::Names { folder, ending } => {
                let mut entries = files::shown_in(folder);
                entries.retain(|entry| has_ending(entry, ending) || entry.is_dir());
                entries.hash(hasher);
            }
            Self::Variable(name) => std::env::var_os(name).hash(hasher),
        }
        State(hasher.finish())
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Presence(path) | Self::Names { folder: path, .. } => {
                Some(path)
            }
            Self::Variable(_) => None,
        }
    }

    /// Whether it is a file that has been written, or moved into place, since `start`.
    pub fn was_touched_since(&self, start: SystemTime) -> bool {
        let Self::File(path) = self else { return false };
        // A time in the future comes from another machine's clock, and says nothing.
        platform::change_time(path).is_some_and(|time| (start..=SystemTime::now()).contains(&time))
    }
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(ending.as_bytes())
}
