//! Temporary folders that are removed however xtask ends.
//!
//! Each has a cleaner process, which waits for xtask to close its stdin. If the cleaner is killed
//! too, the next command finds the folder's lock file free, and removes the folder.

use crate::system::{platform, undo_log};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use tempfile::{NamedTempFile, TempDir};

pub(super) const CLEANER_FLAG: &str = "--clean-up";
/// Hidden, so that one among the fixtures is not searched for cases.
const PREFIX: &str = ".xtask-temporary-";
const LOCK_FILE: &str = "lock";
/// A younger folder may belong to a command that has not yet taken its lock.
const ABANDONED_AFTER: Duration = Duration::from_secs(10);

/// This command's folder in each parent folder.
static OWN_FOLDERS: Mutex<BTreeMap<PathBuf, OwnFolder>> = Mutex::new(BTreeMap::new());

struct OwnFolder {
    path: PathBuf,
    _lock: File,
    _lifeline: PipeWriter,
}

impl Drop for OwnFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

/// Sends all that the `tempfile` crate makes into this command's own folder.
pub fn set_up() -> Result<()> {
    let folder = own_folder_in(&std::env::temp_dir())?;
    let _ = tempfile::env::override_temp_dir(&folder);
    Ok(())
}

/// Removes this command's folders now, so that they are gone before xtask is.
pub fn remove_all() {
    OWN_FOLDERS.lock().unwrap_or_else(PoisonError::into_inner).clear();
}

/// The same for one folder from [`own_folder_in`].
pub fn remove_own(folder: &Path) {
    let mut own_folders = OWN_FOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
    own_folders.retain(|_, own| own.path != folder);
}

/// Whether the path lies in a temporary folder of xtask's.
pub fn holds(path: &Path) -> bool {
    path.iter().any(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()))
}

pub fn folder() -> Result<TempDir> {
    TempDir::new().context("cannot make a temporary folder")
}

pub fn file(contents: &[u8]) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::new().context("cannot make a temporary file")?;
    file.write_all(contents)?;
    Ok(file)
}

/// This command's folder in `parent`. A file can be moved from there to a place on the same disk
/// in one step.
pub fn own_folder_in(parent: &Path) -> Result<PathBuf> {
    let mut own_folders = OWN_FOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
    if !own_folders.contains_key(parent) {
        let made = make_in(parent)
            .with_context(|| format!("cannot make a temporary folder in {}", parent.display()))?;
        own_folders.insert(parent.to_owned(), made);
    }
    Ok(own_folders[parent].path.clone())
}

/// The folders in `parent` of every command that is running, or was killed a moment ago.
pub fn all_folders_in(parent: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
        .map(|entry| entry.path())
        .collect()
}

fn make_in(parent: &Path) -> Result<OwnFolder> {
    fs::create_dir_all(parent)?;
    for folder in all_folders_in(parent).iter().filter(|folder| is_abandoned(folder)) {
        let _ = fs::remove_dir_all(folder);
    }
    let name = format!("{PREFIX}{:x}", RandomState::new().hash_one(0));
    let path = std::path::absolute(parent.join(name))?;
    let (cleaner_stdin, lifeline) = io::pipe()?;
    // The cleaner starts first, so the folder is never without one. A unit test is a different
    // program, which cannot act as the cleaner.
    if !cfg!(test) {
        let mut cleaner = platform::own_command()?;
        cleaner.arg(CLEANER_FLAG).arg(&path).current_dir(parent);
        cleaner.stdin(cleaner_stdin).stdout(Stdio::null()).stderr(Stdio::null());
        platform::detach(&mut cleaner);
        cleaner.spawn()?;
    }
    fs::create_dir(&path)?;
    let lock = File::create(path.join(LOCK_FILE))?;
    lock.lock()?;
    Ok(OwnFolder { path, _lock: lock, _lifeline: lifeline })
}

fn is_abandoned(folder: &Path) -> bool {
    let Ok(lock) = File::open(folder.join(LOCK_FILE)) else { return false };
    let made = lock.metadata().and_then(|metadata| metadata.modified());
    let is_old = made.is_ok_and(|made| made.elapsed().is_ok_and(|age| age > ABANDONED_AFTER));
    is_old && lock.try_lock_shared().is_ok()
}

/// The cleaner's whole work.
pub(super) fn clean(folder: &Path) -> Result<()> {
    platform::survive_termination_signals();
    let is_ours = folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX));
    anyhow::ensure!(is_ours, "{} is no temporary folder of xtask's", folder.display());
    io::copy(&mut io::stdin(), &mut io::sink())?;
    // A killed xtask may have been in a transaction.
    undo_log::undo_from(folder, 0);
    // Programs that are being killed may still be writing here.
    for _attempt in 0..50 {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            break;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}
