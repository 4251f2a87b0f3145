//! Keeps results under `target/judge`, each with the inputs that it was made from.
//!
//! ```text
//! results/SLOT/SETTINGS-INPUTS/entry.json     the three names are hashes
//!                              result         a file or a folder
//! ```
//!
//! An entry appears in one step or not at all, and never changes. So two commands can share the
//! store, and either can be killed at any point. Other programs, such as a CI cache, may remove
//! any part of an entry. It then counts as absent.

use super::work::{Inputs, fingerprint, track};
use crate::system::files::{self, modified, read_json};
use crate::system::process::temporary;
use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

/// Two, so that undoing an edit costs nothing.
const ENTRIES_PER_SLOT: usize = 2;
const KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 60 * 60);
const RECORD_FILE: &str = "entry.json";

#[derive(Serialize, Deserialize)]
struct EntryRecord {
    inputs: Inputs,
    /// All that the result consists of, by their paths in the entry.
    files: Vec<String>,
}

/// Says which result is wanted.
#[derive(Clone, Debug)]
pub struct Key {
    slot: String,
    settings: String,
    file_name: String,
}

impl Key {
    /// `slot` says what the result is for, such as a solver's name and "checker". A new result
    /// pushes the older ones of its slot out, which bounds the store over any number of edits.
    /// `settings` is all that goes into it besides its inputs, such as a tool and its flags.
    pub fn new(slot: impl Hash, settings: impl Hash) -> Self {
        let slot = fingerprint(slot);
        Self { settings: fingerprint((&slot, settings)), slot, file_name: "result".into() }
    }

    /// For a result that xtask's own code works out, and that another xtask must not use.
    pub fn of_this_xtask(self) -> Self {
        let xtask = std::env::current_exe().and_then(fs::metadata).ok();
        let xtask = xtask.map(|program| (program.len(), program.modified().ok()));
        Self { settings: fingerprint((&self.settings, xtask)), ..self }
    }

    /// For a file whose name must end in something, such as `.exe`.
    pub fn with_suffix(self, suffix: &str) -> Self {
        Self { file_name: self.file_name + suffix, ..self }
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The file or folder that `make` writes at the path that it is given. That path lies in an
    /// empty folder, which `make` may use for other files too.
    pub fn file(&self, key: &Key, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        if let Some(known) = self.find(key)? {
            return Ok(known);
        }
        let staging = self.staging_folder()?;
        let made = staging.path().join(&key.file_name);
        let (result, inputs) = track(|| make(&made));
        inputs.pass_on();
        result?;
        self.keep(key, &inputs, &made)
    }

    /// The value that `make` gives.
    pub fn value<T: Serialize + DeserializeOwned>(
        &self,
        key: &Key,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(known) = self.recall(key)? {
            return Ok(known);
        }
        let (value, inputs) = track(make);
        inputs.pass_on();
        value.and_then(|value| self.remember(key, &inputs, &value).map(|()| value))
    }

    pub fn recall<T: DeserializeOwned>(&self, key: &Key) -> Result<Option<T>> {
        Ok(self.find(key)?.and_then(|file| read_json(&file)))
    }

    pub fn remember(&self, key: &Key, inputs: &Inputs, value: &impl Serialize) -> Result<()> {
        let staging = self.staging_folder()?;
        let made = staging.path().join(&key.file_name);
        fs::write(&made, serde_json::to_vec(value)?)?;
        self.keep(key, inputs, &made).map(drop)
    }

    /// Keeps a value that has no inputs, in place of whatever is in the key's slot.
    pub fn replace(&self, key: &Key, value: &impl Serialize) -> Result<()> {
        self.forget(key)?;
        self.remember(key, &Inputs::default(), value)
    }

    /// A result whose inputs are unchanged. They become inputs of the caller's work, and the path
    /// stays valid until this command ends.
    pub fn find(&self, key: &Key) -> Result<Option<PathBuf>> {
        for entry in files::shown_in(&self.slot_folder(key)) {
            if !name_of(&entry).starts_with(&key.settings) {
                continue;
            }
            let inputs = inputs_if_whole(&entry).filter(Inputs::are_unchanged);
            let Some(inputs) = inputs else { continue };
            let _lock = self.lock("results")?;
            self.mark_as_in_use(&entry)?;
            if entry.exists() {
                inputs.pass_on();
                return Ok(Some(entry.join(&key.file_name)));
            }
        }
        Ok(None)
    }

    /// An empty folder from which [`keep`](Self::keep) can take a result.
    pub fn staging_folder(&self) -> Result<tempfile::TempDir> {
        Ok(tempfile::tempdir_in(self.own_folder()?)?)
    }

    /// Moves `made` into the store. If its inputs changed while it was made, it lasts only until
    /// this command ends.
    pub fn keep(&self, key: &Key, inputs: &Inputs, made: &Path) -> Result<PathBuf> {
        let staged = self.staging_folder()?.keep();
        fs::rename(made, staged.join(&key.file_name))?;
        if !inputs.were_steady() {
            return Ok(staged.join(&key.file_name));
        }
        let record =
            EntryRecord { inputs: inputs.clone(), files: paths_in(&staged, &key.file_name) };
        fs::write(staged.join(RECORD_FILE), serde_json::to_vec(&record)?)?;

        let slot = self.slot_folder(key);
        let entry = slot.join(format!("{}-{}", key.settings, fingerprint(inputs)));
        let _lock = self.lock("results")?;
        self.mark_as_in_use(&entry)?;
        // Another command may have been quicker.
        if inputs_if_whole(&entry).is_none() {
            self.remove(std::slice::from_ref(&entry))?;
            fs::create_dir_all(&slot)
                .and_then(|()| fs::rename(&staged, &entry))
                .with_context(|| format!("cannot write {}", entry.display()))?;
        }
        self.remove_old_entries(&slot)?;
        Ok(entry.join(&key.file_name))
    }

    /// Empties the key's slot, for results that stand for something that has since been replaced.
    pub fn forget(&self, key: &Key) -> Result<()> {
        let _lock = self.lock("results")?;
        self.remove(&files::shown_in(&self.slot_folder(key)))
    }

    /// Keeps other commands, and other threads, waiting for the lock of this name while the file is
    /// open.
    pub fn lock(&self, name: &str) -> Result<File> {
        self.lock_with(name, File::lock)
    }

    /// The same, but it lets in others who only read.
    pub fn lock_shared(&self, name: &str) -> Result<File> {
        self.lock_with(name, File::lock_shared)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn lock_with(&self, name: &str, take_lock: fn(&File) -> std::io::Result<()>) -> Result<File> {
        let take = || -> std::io::Result<File> {
            fs::create_dir_all(&self.folder)?;
            let lock = File::create(self.folder.join(format!("{name}.lock")))?;
            take_lock(&lock)?;
            Ok(lock)
        };
        take().with_context(|| format!("cannot write in {}", self.folder.display()))
    }

    fn slot_folder(&self, key: &Key) -> PathBuf {
        self.folder.join("results").join(&key.slot)
    }

    /// Holds this command's unfinished entries, and an empty file for each entry that it uses.
    fn own_folder(&self) -> Result<PathBuf> {
        temporary::own_folder_in(&self.folder.join("temporary"))
    }

    fn mark_as_in_use(&self, entry: &Path) -> Result<()> {
        File::create(self.own_folder()?.join(name_of(entry)))?;
        Ok(())
    }

    fn remove_old_entries(&self, slot: &Path) -> Result<()> {
        let mut newest_first = files::shown_in(slot);
        newest_first.sort_by_cached_key(|entry| Reverse(modified(entry)));
        let mut old = newest_first.split_off(ENTRIES_PER_SLOT.min(newest_first.len()));

        static ONCE_A_COMMAND: Once = Once::new();
        ONCE_A_COMMAND.call_once(|| {
            for slot in files::shown_in(&self.folder.join("results")) {
                let age = modified(&slot).and_then(|time| time.elapsed().ok());
                if age.is_some_and(|age| age > KEPT_FOR) && fs::remove_dir(&slot).is_err() {
                    old.extend(files::shown_in(&slot));
                }
            }
        });

        let running_commands = temporary::all_folders_in(&self.folder.join("temporary"));
        old.retain(|entry| !running_commands.iter().any(|own| own.join(name_of(entry)).exists()));
        self.remove(&old)
    }

    fn remove(&self, entries: &[PathBuf]) -> Result<()> {
        for entry in entries {
            // Moved away first, so that a kill cannot leave half of an entry under its name.
            let trash = self.staging_folder()?;
            let _ = fs::rename(entry, trash.path().join("entry"));
        }
        Ok(())
    }
}

fn inputs_if_whole(entry: &Path) -> Option<Inputs> {
    let EntryRecord { inputs, files } = read_json(&entry.join(RECORD_FILE))?;
    files.iter().all(|file| entry.join(file).symlink_metadata().is_ok()).then_some(inputs)
}

/// `path`, and all that lies below it. Links are not followed.
fn paths_in(entry: &Path, path: &str) -> Vec<String> {
    let mut paths = vec![path.to_owned()];
    if !entry.join(path).is_symlink() {
        for inner in fs::read_dir(entry.join(path)).into_iter().flatten().flatten() {
            paths.extend(paths_in(entry, &format!("{path}/{}", inner.file_name().display())));
        }
    }
    paths
}

fn name_of(entry: &Path) -> &str {
    entry.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::tracker;
    use anyhow::bail;

    #[test]
    fn a_result_is_made_once_and_a_failure_leaves_none() {
        let folder = tempfile::tempdir().unwrap();
        let (store, key) = (Store::new(folder.path().into()), Key::new("slot", 1));
        let half_made = store.file(&key, |path| {
            fs::write(path, "half")?;
            bail!("interrupted")
        });
        assert!(half_made.is_err() && store.find(&key).unwrap().is_none());
        assert_eq!(store.value(&key, || Ok(1)).unwrap(), 1);
        assert_eq!(store.value(&key, || Ok(2)).unwrap(), 1);
        assert_eq!(store.value(&Key::new("slot", 2), || Ok(3)).unwrap(), 3);
    }

    #[test]
    fn an_entry_that_has_lost_any_part_is_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let (store, key) = (Store::new(folder.path().into()), Key::new("slot", ()));
        let make = || store.file(&key, |path| files::save(&path.join("inner/.run"), b"")).unwrap();
        for lost in ["../entry.json", "inner/.run"] {
            fs::remove_file(make().join(lost)).unwrap();
            assert_eq!(store.find(&key).unwrap(), None);
            assert!(make().join(lost).exists() && store.find(&key).unwrap().is_some());
        }
    }

    #[test]
    fn work_depends_on_the_inputs_of_a_result_that_it_recalls() {
        let folder = tempfile::tempdir().unwrap();
        let (store, source) = (Store::new(folder.path().join("store")), folder.path().join("a"));
        let inner = || store.value(&Key::new("inner", ()), || Ok(tracker::read(&source)?.len()));
        let outer = || store.value(&Key::new("outer", ()), || Ok(10 * inner()?)).unwrap();
        fs::write(&source, "one").unwrap();
        assert_eq!((inner().unwrap(), outer()), (3, 30));
        fs::write(&source, "three").unwrap();
        assert_eq!(outer(), 50);
    }

    #[test]
    fn a_result_whose_input_changed_meanwhile_is_not_kept() {
        let folder = tempfile::tempdir().unwrap();
        let (store, source) = (Store::new(folder.path().join("store")), folder.path().join("a"));
        let key = Key::new("slot", ());
        let copy = store.file(&key, |copy| {
            tracker::depend_on_file(&source);
            fs::write(&source, "edited")?;
            Ok(fs::write(copy, "edited")?)
        });
        assert!(copy.unwrap().exists());
        fs::remove_file(&source).unwrap();
        assert_eq!(store.find(&key).unwrap(), None);
    }

    #[test]
    fn a_slot_is_bounded_but_spares_what_a_command_uses() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path().into());
        let add = |slot: &str, edit: u8| {
            // A file system's clock ticks coarsely.
            std::thread::sleep(Duration::from_millis(20));
            store.file(&Key::new(slot, edit), |path| Ok(fs::write(path, "")?)).unwrap()
        };
        let end_use = |result: PathBuf| {
            let mark = store.own_folder().unwrap().join(name_of(result.parent().unwrap()));
            fs::remove_file(mark).unwrap();
            result
        };
        let (in_use, of_another_slot) = (add("solver", 0), end_use(add("other", 0)));
        let edits = [1, 2, 3, 4].map(|edit| end_use(add("solver", edit)));
        assert_eq!(edits.map(|result| result.exists()), [false, false, true, true]);
        assert!(in_use.exists() && of_another_slot.exists());
    }
}
