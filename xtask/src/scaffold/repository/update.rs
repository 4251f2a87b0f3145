//! Brings a copy of a library up to this version, and tells where that meets the user's changes.

use super::library::{self, ByPath, RECORD_FILE, checksum};
use crate::system::transaction;
use anyhow::Result;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// A file that differs from this version's.
#[derive(Debug)]
pub struct StaleFile {
    pub path: PathBuf,
    /// `None` if this version no longer has the file.
    new_text: Option<String>,
    pub was_changed_by_user: bool,
    pub was_changed_by_us: bool,
}

/// Compares the copy in `folder` with this version's `files`.
pub fn stale_files(folder: &Path, files: &ByPath) -> Result<Vec<StaleFile>> {
    let mut recorded = library::read_record(folder)?;
    let is_name = |part: Component| matches!(part, Component::Normal(_));
    recorded.retain(|name, _| Path::new(name).components().all(is_name));

    let mut stale = Vec::new();
    for name in BTreeSet::from_iter(recorded.keys().chain(files.keys())) {
        let (path, new_text) = (folder.join(name), files.get(name).cloned());
        let present = if path.exists() { Some(checksum(&fs::read(&path)?)) } else { None };
        let new = new_text.as_ref().map(|text| checksum(text.as_bytes()));
        let was_changed_by_user = present.as_ref() != recorded.get(name);
        let was_changed_by_us = new.as_ref() != recorded.get(name);
        if present != new {
            stale.push(StaleFile { path, new_text, was_changed_by_user, was_changed_by_us });
        }
    }
    Ok(stale)
}

/// Notes that the copy is of this version now. Call it in a transaction.
pub fn save_record(folder: &Path, files: &ByPath) -> Result<()> {
    transaction::save(&folder.join(RECORD_FILE), library::record(files).as_bytes())
}

impl StaleFile {
    /// Returns where the user's version was put, if they had one. Call it in a transaction.
    pub fn renew(&self) -> Result<Option<PathBuf>> {
        let mut backup = None;
        if self.was_changed_by_user && self.path.exists() {
            let mut name = self.path.clone();
            while name.symlink_metadata().is_ok() {
                name.as_mut_os_string().push(".orig");
            }
            transaction::save(backup.insert(name), &fs::read(&self.path)?)?;
        }
        match &self.new_text {
            Some(text) => transaction::save(&self.path, text.as_bytes())?,
            None => transaction::remove(&self.path)?,
        }
        Ok(backup)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::files;

    fn version(files: &[(&str, &str)]) -> ByPath {
        files.iter().map(|&(path, text)| (path.into(), text.into())).collect()
    }

    /// A copy of `old`, after the user has made `edits`.
    fn copy(old: &[(&str, &str)], edits: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let record = library::record(&version(old)).replace('\n', "\r\n");
        for (path, text) in old.iter().chain(edits).chain([&(RECORD_FILE, &*record)]) {
            fs::write(folder.path().join(path), text).unwrap();
        }
        folder
    }

    fn contents(folder: &Path) -> Vec<String> {
        let describe = |file: PathBuf| {
            format!(
                "{}={}",
                file.file_name().unwrap().display(),
                fs::read_to_string(&file).unwrap()
            )
        };
        files::below(folder).into_iter().map(describe).collect()
    }

    /// Gives the numbers of conflicts and of renewed files.
    fn update(folder: &Path, new: &ByPath, is_forced: bool) -> (usize, usize) {
        let mut stale = stale_files(folder, new).unwrap();
        let by_both =
            stale.iter().filter(|file| file.was_changed_by_user && file.was_changed_by_us);
        let conflicts = by_both.count();
        stale.retain(|file| is_forced || !file.was_changed_by_user);
        transaction::all_or_nothing(folder, || {
            stale.iter().try_for_each(|file| file.renew().map(drop))?;
            save_record(folder, new)
        })
        .unwrap();
        (conflicts, stale.len())
    }

    #[test]
    fn the_checksum_is_the_published_one() {
        assert_eq!(checksum(b"foobar"), "85944171f73967e8");
    }

    #[test]
    fn our_changes_and_the_users_are_both_kept() {
        let old = [("edited", "1"), ("gone", "1"), ("newer", "1\n")];
        let folder = copy(&old, &[("edited", "mine"), ("newer", "\u{feff}1\r\n"), ("own", "mine")]);
        let new = version(&[("added", "2"), ("edited", "1"), ("newer", "2")]);
        for replaced in [3, 0] {
            assert_eq!(update(folder.path(), &new, false), (0, replaced));
            assert_eq!(contents(folder.path()), ["added=2", "edited=mine", "newer=2", "own=mine"]);
        }
    }

    #[test]
    fn a_file_that_both_changed_is_a_conflict_and_can_be_set_aside() {
        let folder =
            copy(&[("a", "1"), ("b", "1")], &[("a", "x"), ("a.orig", "w"), ("b", "y"), ("c", "z")]);
        let new = version(&[("a", "2"), ("c", "2")]);
        assert_eq!(update(folder.path(), &new, true), (3, 3));
        let expected = ["a=2", "a.orig=w", "a.orig.orig=x", "b.orig=y", "c=2", "c.orig=z"];
        assert_eq!(contents(folder.path()), expected);
    }
}
