//! Lets one process follow what another depends on, as it happens: a file with a line for each
//! input.

use super::input::{Input, State};
use crate::system::platform;
use anyhow::Result;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

/// A file that is written twice within this time may keep its size and its change time.
const CLOCK_TICK: Duration = Duration::from_secs(2);

static JOURNAL: OnceLock<File> = OnceLock::new();

/// From now on, this process adds each of its inputs to the file.
pub fn open(path: &Path) -> Result<()> {
    let _ = JOURNAL.set(File::options().append(true).open(path)?);
    Ok(())
}

pub(super) fn is_open() -> bool {
    JOURNAL.get().is_some()
}

pub(super) fn write(input: &Input, state: Option<State>) {
    // A temporary file, such as a case out of a zip, goes when the round ends, which is no edit.
    if let Some(mut file) = JOURNAL.get()
        && !input.is_temporary()
        && let Ok(line) = serde_json::to_string(&(input, state))
    {
        // One write, so that the lines of two threads do not mix.
        let _ = file.write_all((line + "\n").as_bytes());
    }
}

/// Tells when an input of the latest round of work has changed.
#[derive(Debug, Default)]
pub struct Watcher {
    journal: Option<BufReader<File>>,
    unfinished_line: Vec<u8>,
    inputs: BTreeMap<Input, Watched>,
}

#[derive(Debug)]
struct Watched {
    state: State,
    /// Of the file when it last had `state`, which saves reading it. `None` if it must be read.
    stamp: Option<Stamp>,
    is_of_this_round: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stamp {
    Absent,
    Present { changed: SystemTime, bytes: u64 },
}

impl Watcher {
    /// Starts on an empty journal.
    pub fn start_round(&mut self, journal: &Path) -> Result<()> {
        self.journal = Some(BufReader::new(File::open(journal)?));
        self.unfinished_line.clear();
        for (input, watched) in &mut self.inputs {
            watched.refresh(input);
            watched.is_of_this_round = false;
        }
        Ok(())
    }

    /// For the end of a round that has read all that it needs.
    pub fn forget_earlier_rounds(&mut self) {
        self.inputs.retain(|_, watched| watched.is_of_this_round);
    }

    /// For the end of a round that failed, perhaps before it could read what would mend it.
    pub fn follow_earlier_rounds_too(&mut self) {
        for (input, watched) in &mut self.inputs {
            if !std::mem::replace(&mut watched.is_of_this_round, true) {
                watched.refresh(input);
            }
        }
    }

    /// Whether an input is no longer as the round saw it.
    pub fn sees_change(&mut self) -> Result<bool> {
        while let Some((input, seen)) = self.next_entry()? {
            let before = self.inputs.get(&input).map(|watched| watched.state);
            let state = seen.unwrap_or_else(|| input.state());
            self.inputs.insert(input, Watched { state, stamp: None, is_of_this_round: true });
            // A file that each round writes anew with the same contents has not changed.
            if before.map_or(seen.is_none(), |before| before != state) {
                return Ok(true);
            }
        }
        let mut inputs = self.inputs.iter_mut();
        Ok(inputs.any(|(input, watched)| watched.is_of_this_round && watched.refresh(input)))
    }

    fn next_entry(&mut self) -> Result<Option<(Input, Option<State>)>> {
        let Some(journal) = &mut self.journal else { return Ok(None) };
        journal.read_until(b'\n', &mut self.unfinished_line)?;
        if !self.unfinished_line.ends_with(b"\n") {
            return Ok(None);
        }
        Ok(Some(serde_json::from_slice(&std::mem::take(&mut self.unfinished_line))?))
    }
}

impl Watched {
    /// Brings the state up to date, and tells whether it has changed.
    fn refresh(&mut self, input: &Input) -> bool {
        let stamp = Stamp::of(input);
        if self.stamp == Some(stamp) {
            return false;
        }
        self.stamp = Some(stamp).filter(|stamp| !stamp.is_recent());
        std::mem::replace(&mut self.state, input.state()) != self.state
    }
}

impl Stamp {
    fn of(input: &Input) -> Self {
        let of_file = |path: &Path| {
            let bytes = fs::metadata(path).ok()?.len();
            Some(Self::Present { changed: platform::change_time(path)?, bytes })
        };
        input.path().and_then(of_file).unwrap_or(Self::Absent)
    }

    fn is_recent(self) -> bool {
        let Self::Present { changed, .. } = self else { return false };
        changed.elapsed().is_ok_and(|elapsed| elapsed < CLOCK_TICK)
    }
}
