//! The kinds of thing that work can depend on, and a hash of what each holds now.

use crate::system::process::temporary;
use crate::system::reach::reachable;
use crate::system::{files, platform};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Input {
    /// A file's contents, or its absence.
    File(PathBuf),
    /// When a file was last saved, even with the same contents. Only `--watch` asks for that.
    Saving(PathBuf),
    /// Only whether something is at the path.
    Presence(PathBuf),
    /// The names in a folder: of its folders, and of its files that have this ending.
    Names {
        folder: PathBuf,
        ending: String,
    },
    Variable(String),
    /// The part of a `Cargo.lock` that one package depends on. A new solver leaves it as it is.
    LockedVersions {
        lock_file: PathBuf,
        package: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct State(u64);

impl Input {
    pub fn state(&self) -> State {
        let hasher = &mut DefaultHasher::new();
        match self {
            // Reading a named pipe could wait for ever.
            Self::File(path) => path.is_file().then(|| fs::read(path).ok()).hash(hasher),
            Self::Saving(path) => platform::change_time(path).hash(hasher),
            Self::Presence(path) => path.exists().hash(hasher),
            Self::Names { folder, ending } => {
                let mut entries = files::shown_in(folder);
                entries.retain(|entry| has_ending(entry, ending) || entry.is_dir());
                entries.hash(hasher);
            }
            Self::Variable(name) => std::env::var_os(name).hash(hasher),
            Self::LockedVersions { lock_file, package } => {
                entries_below(package, &fs::read_to_string(lock_file).unwrap_or_default())
                    .hash(hasher);
            }
        }
        State(hasher.finish())
    }

    pub(super) fn is_temporary(&self) -> bool {
        self.path().is_some_and(temporary::holds)
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path)
            | Self::Saving(path)
            | Self::Presence(path)
            | Self::Names { folder: path, .. } => Some(path),
            Self::LockedVersions { lock_file, .. } => Some(lock_file),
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

/// The entries of a lock file for `package`, and for all that it depends on. Cargo writes one key
/// to a line, and each dependency on a line that begins with a space.
fn entries_below<'a>(package: &'a str, lock_file: &'a str) -> BTreeSet<&'a str> {
    let quoted_name = |line: &'a str| line.split(['"', ' ']).rfind(|word| !word.is_empty());
    let entries = lock_file.split("[[package]]").map(str::trim);
    let by_name = entries.into_group_map_by(|entry| entry.lines().next().and_then(quoted_name));
    let named = |name| by_name.get(&Some(name)).into_iter().flatten().copied();
    let dependencies = |name| {
        let lines = named(name).flat_map(str::lines).filter_map(|line| line.strip_prefix(" \""));
        lines.filter_map(|line| line.split(['"', ' ']).next())
    };
    reachable([package], dependencies).into_iter().flat_map(named).collect()
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(ending.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_package_reaches_in_a_lock_file_counts() {
        let lock_file = |either: &str, other: &str| {
            format!(
                "version = 4\n\n[[package]]\nname = \"a\"\ndependencies = [\n \"itertools 0.14.0\",\n]\n\n\
                 [[package]]\nname = \"either\"\nversion = \"{either}\"\n\n\
                 [[package]]\nname = \"itertools\"\ndependencies = [\n \"either\",\n]\n{other}"
            )
        };
        let (before, other) = (lock_file("1.0.0", ""), "\n[[package]]\nname = \"b\"\n");
        assert_eq!(entries_below("a", &before).len(), 3);
        assert_eq!(entries_below("a", &before), entries_below("a", &lock_file("1.0.0", other)));
        assert_ne!(entries_below("a", &before), entries_below("a", &lock_file("1.0.1", "")));
    }
}
