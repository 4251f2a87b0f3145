//! Writes several of the user's files so that either all of them change, or none.
//!
//! Each step is noted in a log before it is taken. After an error xtask undoes the steps itself.
//! If it is killed, the cleaner of its temporary folder does. Undoing only renames and removes, so
//! it works on a full disk.

use super::undo_log::{LOG_FILE, UndoStep, undo_from};
use crate::system::process::temporary;
use anyhow::{Context, Result, ensure};
use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

thread_local! {
    /// The temporary folder of the transaction that this thread is in.
    static CURRENT: RefCell<Option<PathBuf>> = const { RefCell::new(None) };
}

/// If `work` does not succeed, undoes what it did through this module. Its files must be on the
/// disk of `root`. Within another transaction, its steps become steps of that one.
pub fn all_or_nothing<T>(root: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    if let Some(folder) = CURRENT.with_borrow(Clone::clone) {
        let earlier_bytes = fs::metadata(folder.join(LOG_FILE)).map_or(0, |log| log.len());
        return work().inspect_err(|_| undo_from(&folder, earlier_bytes));
    }
    let folder = temporary::own_folder_in(&std::path::absolute(root)?)?;
    CURRENT.set(Some(folder.clone()));
    let result = all_or_nothing(root, work);
    CURRENT.set(None);
    let _ = fs::remove_file(folder.join(LOG_FILE));
    temporary::remove_own(&folder);
    result
}

/// A free path at which to prepare a file or a folder for [`place`].
pub fn staging_path() -> Result<PathBuf> {
    Ok(tempfile::tempdir_in(current()?)?.keep().join("staged"))
}

/// Moves a prepared file or folder to `path`, which must be free, in one step.
pub fn place(staged: &Path, path: &Path) -> Result<()> {
    let path = std::path::absolute(path)?;
    ensure!(path.symlink_metadata().is_err(), "{} exists already", crate::system::ui::path(&path));
    make_folder(path.parent().unwrap_or(&path))?;
    note(&UndoStep::Place { staged: staged.into(), path: path.clone() })?;
    fs::rename(staged, &path).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file, which may be there already.
pub fn save(path: &Path, contents: &[u8]) -> Result<()> {
    let (path, staged) = (std::path::absolute(path)?, staging_path()?);
    fs::write(&staged, contents).with_context(|| format!("cannot write {}", path.display()))?;
    make_folder(path.parent().unwrap_or(&path))?;
    protect(&path)?;
    fs::rename(staged, &path).with_context(|| format!("cannot write {}", path.display()))
}

/// Removes a file, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    protect(path)?;
    if path.exists() { Ok(fs::remove_file(path)?) } else { Ok(()) }
}

/// For a file that is about to be written in some other way, such as `Cargo.lock` by Cargo.
pub fn protect(path: &Path) -> Result<()> {
    let backup = staging_path()?;
    let backup = match fs::copy(path, &backup) {
        Ok(_) => Some(backup),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error).context(format!("cannot back up {}", path.display())),
    };
    note(&UndoStep::Rewrite { path: std::path::absolute(path)?, backup })
}

/// Makes the folder, and those above it.
fn make_folder(folder: &Path) -> Result<()> {
    let missing: Vec<&Path> = folder.ancestors().take_while(|above| !above.exists()).collect();
    for missing in missing.into_iter().rev() {
        note(&UndoStep::MakeFolder(missing.into()))?;
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))
}

fn current() -> Result<PathBuf> {
    CURRENT.with_borrow(Clone::clone).context("no transaction is open")
}

fn note(step: &UndoStep) -> Result<()> {
    let mut log = File::options().create(true).append(true).open(current()?.join(LOG_FILE))?;
    Ok(log.write_all((serde_json::to_string(step)? + "\n").as_bytes())?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::files;
    use anyhow::bail;

    fn write_everything(root: &Path) -> Result<()> {
        let staged = staging_path()?;
        files::save(&staged.join("main.rs"), b"")?;
        place(&staged, &root.join("crates/contest/a"))?;
        save(&root.join("Cargo.toml"), b"new")?;
        protect(&root.join("Cargo.lock"))?;
        Ok(fs::write(root.join("Cargo.lock"), "cut sh")?)
    }

    fn state(root: &Path) -> (usize, String) {
        (fs::read_dir(root).unwrap().count(), fs::read_to_string(root.join("Cargo.toml")).unwrap())
    }

    #[test]
    fn a_failure_leaves_nothing_and_a_success_everything() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        fs::write(root.join("Cargo.toml"), "old").unwrap();
        let failing = || write_everything(root).and_then(|()| -> Result<()> { bail!("full") });
        assert_eq!(all_or_nothing(root, failing).unwrap_err().to_string(), "full");
        assert_eq!(state(root), (1, "old".into()));

        all_or_nothing(root, || {
            save(&root.join("kept"), b"")?;
            assert!(all_or_nothing(root, failing).is_err());
            write_everything(root)
        })
        .unwrap();
        assert_eq!(state(root), (4, "new".into()));
    }

    #[test]
    fn what_a_killed_command_did_can_be_undone_from_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        fs::write(root.join("Cargo.toml"), "old").unwrap();
        all_or_nothing(root, || {
            write_everything(root).and(current()).map(|own| undo_from(&own, 0))
        })
        .unwrap();
        assert_eq!(state(root), (1, "old".into()));
    }
}
