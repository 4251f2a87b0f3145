//! Collects the inputs of each piece of work while it runs.

use super::input::{self, Input, State};
use super::journal;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

thread_local! {
    /// The inputs so far of each piece of work that this thread is in, the innermost last.
    static UNFINISHED: RefCell<Vec<BTreeMap<Input, Option<State>>>> = RefCell::default();
}

pub fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// What a piece of work read. The state is `None` for an input that changed while the work ran.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Inputs(Vec<(Input, Option<State>)>);

impl Inputs {
    /// Whether they were the same before and after the work.
    pub fn were_steady(&self) -> bool {
        self.0.iter().all(|(_, state)| state.is_some())
    }

    pub fn are_unchanged(&self) -> bool {
        self.0.iter().all(|(input, state)| *state == Some(input.state()))
    }

    /// Without this command's temporary files, such as the cases out of a zip.
    pub fn lasting(&self) -> Self {
        Self(self.0.iter().filter(|(input, _)| !input.is_temporary()).cloned().collect())
    }

    pub fn joined_with(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    /// Makes them inputs of the work that this thread is in.
    pub fn pass_on(&self) {
        for (input, state) in &self.0 {
            record(input.clone(), *state);
        }
    }
}

/// Runs `work`, and gives what it read on this thread. The work around it does not depend on
/// those inputs until they are [passed on](Inputs::pass_on).
pub fn track<T>(work: impl FnOnce() -> T) -> (T, Inputs) {
    track_since(SystemTime::now(), work)
}

/// Like [`track`], where `work` only reports what a program read that began at `started`.
pub fn track_since<T>(started: SystemTime, work: impl FnOnce() -> T) -> (T, Inputs) {
    UNFINISHED.with_borrow_mut(|unfinished| unfinished.push(BTreeMap::new()));
    let result = work();
    (result, finish(started))
}

fn finish(started: SystemTime) -> Inputs {
    let mut inputs = UNFINISHED.with_borrow_mut(Vec::pop).unwrap_or_default();
    for (input, state) in &mut inputs {
        if *state != Some(input.state()) || was_edited_since(input, started) {
            *state = None;
            journal::write(input, None);
        }
    }
    Inputs(inputs.into_iter().collect())
}

/// A build script may write one of its own inputs on every run. So a file that an earlier attempt
/// left with the very same contents does not count as edited.
fn was_edited_since(input: &Input, started: SystemTime) -> bool {
    static TOUCHED: Mutex<BTreeMap<Input, (State, SystemTime)>> = Mutex::new(BTreeMap::new());
    if !input.was_touched_since(started) {
        return false;
    }
    let mut touched = TOUCHED.lock().unwrap_or_else(PoisonError::into_inner);
    let state = input.state();
    match touched.get(input) {
        Some(&(earlier, noticed)) if earlier == state => noticed >= started,
        _ => {
            touched.insert(input.clone(), (state, SystemTime::now()));
            true
        }
    }
}

/// Has `--watch` follow the inputs that `depend` names, though no result is made from them.
pub fn watch_only(started: SystemTime, depend: impl FnOnce()) {
    if journal::is_open() {
        track_since(started, depend);
    }
}

pub fn depend_on(input: Input) {
    if journal::is_open() || UNFINISHED.with_borrow(|unfinished| !unfinished.is_empty()) {
        let state = input.state();
        record(input, Some(state));
    }
}

pub fn depend_on_file(path: impl AsRef<Path>) {
    depend_on(Input::File(path.as_ref().into()));
}

/// Depends on every file at or below `path` whose name has this ending, and on which there are.
pub fn depend_on_files_below(path: &Path, ending: &str) {
    if !path.is_dir() {
        return depend_on_file(path);
    }
    depend_on_names_below(path, ending);
    for file in crate::system::files::below(path) {
        if input::has_ending(&file, ending) {
            depend_on_file(file);
        }
    }
}

/// Depends on which files with this ending lie below `folder`, but not on their contents.
pub fn depend_on_names_below(folder: &Path, ending: &str) {
    depend_on(Input::Presence(folder.into()));
    for folder in crate::system::files::folders_below(folder) {
        depend_on(Input::Names { folder, ending: ending.into() });
    }
}

/// [`std::fs::read`], for a file that is an input.
pub fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    depend_on_file(path);
    std::fs::read(path)
}

/// [`std::fs::read_to_string`], for a file that is an input.
pub fn read_to_string(path: &Path) -> std::io::Result<String> {
    depend_on_file(path);
    std::fs::read_to_string(path)
}

fn record(input: Input, state: Option<State>) {
    journal::write(&input, state);
    UNFINISHED.with_borrow_mut(|unfinished| {
        if let Some(inputs) = unfinished.last_mut() {
            let recorded = inputs.entry(input).or_insert(state);
            if *recorded != state {
                *recorded = None;
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use std::time::Duration;

    fn write_long_ago(path: &Path, text: &str) {
        fs::write(path, text).unwrap();
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }

    #[test]
    fn contents_decide_and_times_do_not() {
        let folder = tempfile::tempdir().unwrap();
        let source = folder.path().join("source");
        write_long_ago(&source, "one");
        let (_, inputs) = track(|| read(&source));
        write_long_ago(&source, "two");
        assert!(!inputs.are_unchanged());
        fs::write(&source, "one").unwrap();
        assert!(inputs.are_unchanged());
    }

    #[test]
    fn a_file_that_was_absent_is_an_input() {
        let folder = tempfile::tempdir().unwrap();
        let (_, inputs) = track(|| read(&folder.path().join("mod.rs")));
        assert!(inputs.are_unchanged());
        fs::write(folder.path().join("mod.rs"), "").unwrap();
        assert!(!inputs.are_unchanged());
    }

    #[test]
    fn only_files_with_the_ending_change_a_folder() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("empty")).unwrap();
        let (_, inputs) = track(|| depend_on_files_below(folder.path(), ".rs"));
        fs::write(folder.path().join("debug.out"), "").unwrap();
        assert!(inputs.are_unchanged());
        fs::write(folder.path().join("empty/new.rs"), "").unwrap();
        assert!(!inputs.are_unchanged());
    }

    #[test]
    fn an_old_file_moved_into_place_during_the_work_spoils_it() {
        let folder = tempfile::tempdir().unwrap();
        let (source, older) = (folder.path().join("source"), folder.path().join("older"));
        write_long_ago(&source, "one");
        write_long_ago(&older, "two");
        let (_, inputs) = track(|| {
            // A file system's clock ticks coarsely.
            std::thread::sleep(Duration::from_millis(30));
            fs::rename(&older, &source).unwrap();
            depend_on_file(&source);
        });
        assert!(!inputs.were_steady() && !inputs.are_unchanged());
    }
}
