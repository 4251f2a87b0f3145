//! Turns the first failure into the smallest that can be found in a minute.
//!
//! The best one so far is always on disk, so nothing is lost however the command ends.

use super::helpers::Generator;
use super::search::{FirstFailure, Search};
use super::shrink::{self, Oracle, Stop};
use super::trial::{Failure, Trial};
use crate::problem::numbered_cases::{NumberedCases, SavedCase};
use crate::programs::kit::{Generated, Kit, Replay};
use crate::system::process::{Limits, temporary};
use crate::system::ui;
use anyhow::Result;
use std::path::Path;
use std::time::{Duration, Instant};

pub const TIME_TO_MINIMISE: Duration = Duration::from_secs(60);
/// An outside generator gets new seeds until so many in a row have brought nothing smaller.
const FRUITLESS_SEEDS: u64 = 300;
/// A helper may hang on an odd input. It is stopped at this many times the search's slowest case,
const HELPER_SLOWDOWN: u32 = 5;
/// but has at least this long.
const SHORTEST_HELPER_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    NothingSmaller,
    OutOfTime,
}

#[derive(Debug)]
pub struct Smallest {
    pub failure: Failure,
    pub saved: SavedCase,
    pub ending: Ending,
}

pub fn minimise(search: &Search, first: FirstFailure, fixtures: &Path) -> Result<Smallest> {
    let saved = stress_cases(fixtures)?.add(first.failure.case.clone())?;
    let input = first.failure.case.input.clone();
    let (bytes, file) = (ui::number(input.len()), ui::path(&saved.input_file));
    ui::status("Shrinking", format!("case {}, of {bytes} bytes, in {file}", first.case));

    let mut best = Best {
        trial: &search.trial,
        fixtures,
        failure: first.failure,
        saved,
        deadline: Instant::now() + TIME_TO_MINIMISE,
        helper_time: (first.slowest_case * HELPER_SLOWDOWN).max(SHORTEST_HELPER_TIME),
    };
    let result = match search.generator {
        Generator::Kit(kit) => {
            let (failing, deadline) = (Generated { choices: first.choices, input }, best.deadline);
            shrink::shrink(failing, &mut KitOracle { kit, best: &mut best }, deadline)
        }
        Generator::Outside(_) => try_later_cases(search, first.case, &mut best),
    };
    let ending = match result {
        Ok(()) => Ending::NothingSmaller,
        Err(Stop::OutOfTime) => Ending::OutOfTime,
        Err(Stop::Error(error)) => return Err(error),
    };
    Ok(Smallest { failure: best.failure, saved: best.saved, ending })
}

/// An outside generator's inputs cannot be shrunk, so this keeps the shortest failure of many.
fn try_later_cases(search: &Search, first_case: u64, best: &mut Best) -> Result<(), Stop> {
    let mut best_case = first_case;
    let mut case = first_case;
    while case - best_case < FRUITLESS_SEEDS && !best.failure.case.input.is_empty() {
        if best.time_left().is_zero() {
            return Err(Stop::OutOfTime);
        }
        case += 1;
        best.show_progress();
        let Ok(input) = search.generator.generate(search.seed, case, best.helper_limits()) else {
            continue;
        };
        let is_shorter = input.text.len() < best.failure.case.input.len();
        if is_shorter && best.replace_if_failing(&input.text).map_err(Stop::Error)? {
            best_case = case;
        }
    }
    Ok(())
}

/// The best failure so far.
#[derive(Debug)]
struct Best<'a> {
    trial: &'a Trial<'a>,
    fixtures: &'a Path,
    failure: Failure,
    saved: SavedCase,
    deadline: Instant,
    helper_time: Duration,
}

impl Best<'_> {
    fn replace_if_failing(&mut self, input: &[u8]) -> Result<bool> {
        let failure = self.trial.failure_within(input, self.helper_limits(), || self.time_left());
        let Some(failure) = failure else { return Ok(false) };
        self.saved = stress_cases(self.fixtures)?.replace(&self.saved, failure.case.clone())?;
        self.failure = failure;
        Ok(true)
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    fn helper_limits(&self) -> Limits {
        let time = self.helper_time.min(self.time_left()).min(Limits::HELPER.time);
        Limits { time, ..Limits::HELPER }
    }

    fn show_progress(&self) {
        let (bytes, seconds) = (self.failure.case.input.len(), self.time_left().as_secs());
        ui::progress("Shrinking", format!("{} bytes, at most {seconds} s left", ui::number(bytes)));
    }
}

struct KitOracle<'a, 'b> {
    kit: &'a Kit,
    best: &'a mut Best<'b>,
}

impl Oracle for KitOracle<'_, '_> {
    fn replay(&mut self, replay: Replay) -> Option<Generated> {
        self.best.show_progress();
        self.kit.replay(replay, self.best.helper_limits()).ok()
    }

    fn fails(&mut self, input: &[u8]) -> Result<bool> {
        self.best.replace_if_failing(input)
    }
}

/// Ctrl-C is likely to come while a file is half written, so they are written in a folder that
/// is removed however xtask ends.
fn stress_cases(fixtures: &Path) -> Result<NumberedCases> {
    let staging = temporary::own_folder_in(fixtures)?;
    Ok(NumberedCases::open(fixtures, "stress").staged_in(staging))
}
