//! Brings a copy of a library up to this version, and tells where that meets the user's changes.

use super::library::{self, ByPath, Library, RECORD_FILE, checksum};
use crate::system::{files, transaction, ui};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

#[derive(Debug)]
pub struct Update {
    pub folder: PathBuf,
    /// The files that differ from this version's.
    differences: Vec<Difference>,
    record: String,
}

#[derive(Debug)]
struct Difference {
    file: PathBuf,
    /// `None` if this version no longer has the file.
    new_text: Option<String>,
    was_changed_by_user: bool,
    was_changed_by_us: bool,
}

impl Update {
    pub fn plan(root: &Path, library: Library) -> Result<Self> {
        Self::towards(root.join(library.folder()), &library.files()?)
    }

    fn towards(folder: PathBuf, files: &ByPath) -> Result<Self> {
        let mut recorded = library::read_record(&folder)?;
        let is_name = |part: Component| matches!(part, Component::Normal(_));
        recorded.retain(|path, _| Path::new(path).components().all(is_name));

        let mut differences = Vec::new();
        for path in BTreeSet::from_iter(recorded.keys().chain(files.keys())) {
            let file = folder.join(path);
            let present = match fs::read(&file) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                bytes => {
                    Some(checksum(&bytes.context(format!("cannot read {}", ui::path(&file)))?))
                }
            };
            let new = files.get(path).map(|text| checksum(text.as_bytes()));
            if present != new {
                differences.push(Difference {
                    file,
                    new_text: files.get(path).cloned(),
                    was_changed_by_user: present.as_ref() != recorded.get(path),
                    was_changed_by_us: new.as_ref() != recorded.get(path),
                });
            }
        }
        Ok(Self { folder, differences, record: library::record(files) })
    }

    /// The files that the user has changed, and this version too.
    pub fn conflicts(&self) -> impl Iterator<Item = &Path> {
        let by_both =
            self.differences.iter().filter(|it| it.was_changed_by_user && it.was_changed_by_us);
        by_both.map(|difference| difference.file.as_path())
    }

    pub fn users_changes(&self) -> impl Iterator<Item = &Path> {
        let by_user = self.differences.iter().filter(|it| it.was_changed_by_user);
        by_user.map(|difference| difference.file.as_path())
    }

    /// Moves each file that the user has changed out of the way, and returns the new paths.
    pub fn set_users_changes_aside(&mut self) -> Result<Vec<PathBuf>> {
        let mut backups = Vec::new();
        for difference in self.differences.iter_mut().filter(|it| it.was_changed_by_user) {
            difference.was_changed_by_user = false;
            if difference.file.exists() {
                let backup = free_backup_name(&difference.file);
                transaction::protect(&backup)?;
                transaction::protect(&difference.file)?;
                fs::rename(&difference.file, &backup)
                    .with_context(|| format!("cannot write {}", ui::path(&backup)))?;
                backups.push(backup);
            }
        }
        Ok(backups)
    }

    /// Replaces the files that the user has not changed, and returns how many.
    pub fn apply(&self) -> Result<usize> {
        let mut count = 0;
        for difference in self.differences.iter().filter(|it| !it.was_changed_by_user) {
            transaction::protect(&difference.file)?;
            match &difference.new_text {
                Some(text) => files::save(&difference.file, text.as_bytes())?,
                None if difference.file.exists() => fs::remove_file(&difference.file)?,
                None => {}
            }
            count += 1;
        }
        transaction::protect(&self.folder.join(RECORD_FILE))?;
        files::save(&self.folder.join(RECORD_FILE), self.record.as_bytes())?;
        Ok(count)
    }
}

fn free_backup_name(file: &Path) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    while Path::new(&name).symlink_metadata().is_ok() {
        name.push(".orig");
    }
    name.into()
}

#[cfg(test)]
mod tests {
    use super::*;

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
            let update = Update::towards(folder.path().into(), &new).unwrap();
            assert_eq!((update.conflicts().count(), update.apply().unwrap()), (0, replaced));
            assert_eq!(contents(folder.path()), ["added=2", "edited=mine", "newer=2", "own=mine"]);
        }
    }

    #[test]
    fn a_file_that_both_changed_is_a_conflict_and_can_be_set_aside() {
        let folder =
            copy(&[("a", "1"), ("b", "1")], &[("a", "x"), ("a.orig", "w"), ("b", "y"), ("c", "z")]);
        let new = version(&[("a", "2"), ("c", "2")]);
        let mut update = Update::towards(folder.path().into(), &new).unwrap();
        assert_eq!(update.conflicts().count(), 3);
        update.set_users_changes_aside().unwrap();
        update.apply().unwrap();
        let expected = ["a=2", "a.orig=w", "a.orig.orig=x", "b.orig=y", "c=2", "c.orig=z"];
        assert_eq!(contents(folder.path()), expected);
    }
}
