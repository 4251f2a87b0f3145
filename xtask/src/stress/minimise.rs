//! Turns the first failure into the smallest that can be found in a minute.
//!
//! The best one so far is always on disk, so nothing is lost however the command ends.

use super::examiner::{Counterexample, ReadyRuns};
use super::generator::Generator;
use super::search::{FailingInput, SHORT_INPUT_BYTES, Search};
use super::shrink::{self, Oracle, Stop};
use crate::judge::Verdict;
use crate::judge::cases::LIMITS_FOLDER;
use crate::problem::numbered_cases::{CaseText, NumberedCases, SavedCase};
use crate::programs::kit::{Generated, Kit, Replay};
use crate::system::process::Limits;
use crate::system::ui;
use anyhow::Result;
use std::path::Path;
use std::time::{Duration, Instant};

const STEM: &str = "stress";
const TIME_TO_MINIMISE: Duration = Duration::from_secs(60);
/// An outside generator gets new seeds until so many in a row have brought nothing smaller.
const FRUITLESS_SEEDS: u64 = 300;
/// A helper may hang on an odd input, which is then passed over.
const HELPER_TIME: Duration = Duration::from_secs(2);

/// The best failure so far.
#[derive(Debug)]
pub struct Best<'a> {
    pub counterexample: Counterexample,
    pub saved: SavedCase,
    search: &'a Search<'a>,
    deadline: Instant,
}

impl<'a> Best<'a> {
    /// Saves the first failure. One that nothing judges but its crash or its limits goes with those.
    pub fn save(
        search: &'a Search,
        counterexample: Counterexample,
        fixtures: &Path,
    ) -> Result<Self> {
        let Counterexample { case, fault, .. } = &counterexample;
        let is_unjudged = case.answer.is_none() && fault.verdict != Verdict::WrongAnswer;
        let folder = if is_unjudged { fixtures.join(LIMITS_FOLDER) } else { fixtures.to_owned() };
        let saved = NumberedCases::open(&folder, STEM).add(case.clone())?;
        Ok(Self { counterexample, saved, search, deadline: Instant::now() + TIME_TO_MINIMISE })
    }

    /// A large input that breaks a limit is left as it is, since a smaller one would only just do so.
    pub fn minimise(&mut self, origin: FailingInput) -> Result<()> {
        let Counterexample { case, fault, .. } = &self.counterexample;
        let breaks_limit = !matches!(fault.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let is_large =
            case.answer.is_none() && (breaks_limit || case.input.len() > SHORT_INPUT_BYTES);
        match (self.search.generator, &origin) {
            (Generator::Outside(_), _) if is_large => return Ok(()),
            (_, FailingInput::Largest { .. }) if breaks_limit => return Ok(()),
            _ => {}
        }
        let (bytes, file) = (ui::number(case.input.len()), ui::path(&self.saved.input_file));
        ui::status("Shrinking", format!("those {bytes} bytes, in {file}"));
        let result = match (self.search.generator, origin) {
            (Generator::Kit(kit), FailingInput::Case(input)) => {
                let failing = Generated { choices: input.choices, input: input.text };
                shrink::shrink(failing, &mut KitOracle { kit, best: self })
            }
            (Generator::Kit(kit), FailingInput::Largest { number, .. }) => {
                self.halve_sizes(kit, number)
            }
            (Generator::Outside(_), origin) => self.try_cases_after(origin.last_case()),
        };
        match result {
            Ok(()) => {}
            Err(Stop::OutOfTime) => {
                ui::warn("stopped shrinking after a minute, so a smaller input may fail too")
            }
            Err(Stop::Error(error)) => return Err(error),
        }
        Ok(())
    }

    /// Each try at a large input is slow, so there is no search among its values.
    fn halve_sizes(&mut self, kit: &Kit, number: usize) -> Result<(), Stop> {
        for halvings in 1..=u64::BITS {
            let smaller = kit.largest(self.search.seed, number, halvings, self.helper_limits()?);
            let Ok(Some((_, input))) = smaller else { break };
            if input == self.counterexample.case.input || !self.replace_if_failing(input)? {
                break;
            }
        }
        Ok(())
    }

    /// An outside generator's inputs cannot be shrunk, so this keeps the shortest failure of many.
    fn try_cases_after(&mut self, first_case: u64) -> Result<(), Stop> {
        let Search { generator, seed, .. } = self.search;
        let (mut case, mut best_case) = (first_case, first_case);
        while case - best_case < FRUITLESS_SEEDS && !self.counterexample.case.input.is_empty() {
            case += 1;
            if let Ok(input) = generator.generate(*seed, case, self.helper_limits()?, None)
                && input.text.len() < self.counterexample.case.input.len()
                && self.replace_if_failing(input.text)?
            {
                best_case = case;
            }
        }
        Ok(())
    }

    /// An input that the reference or the checker fails on is simply of no use. Neither is one on
    /// which the solver is stopped before its own time limit.
    fn replace_if_failing(&mut self, input: Vec<u8>) -> Result<bool, Stop> {
        let mut case = CaseText { input, answer: None };
        if let Some(reference) = &self.search.reference
            && self.counterexample.case.answer.is_some()
        {
            let Some(answer) = reference.try_answer(&case.input, self.helper_limits()?) else {
                return Ok(false);
            };
            case.answer = Some(answer);
        }
        let mut examiner = self.search.examiner.clone();
        let (own_limit, time_left) = (examiner.judge.limits.time, self.time_left()?);
        examiner.judge.limits.time = own_limit.min(time_left);
        let outcome = examiner.examine(&case, ReadyRuns::default()).ok();
        let found = outcome.and_then(|outcome| Counterexample::of(case, outcome));
        let Some(found) = found
            .filter(|found| found.fault.verdict != Verdict::TimeLimit || own_limit <= time_left)
        else {
            return Ok(false);
        };
        self.saved = self.saved.replace(STEM, found.case.clone()).map_err(Stop::Error)?;
        self.counterexample = found;
        Ok(true)
    }

    fn time_left(&self) -> Result<Duration, Stop> {
        let left = self.deadline.checked_duration_since(Instant::now()).ok_or(Stop::OutOfTime)?;
        let (bytes, seconds) = (ui::number(self.counterexample.case.input.len()), left.as_secs());
        ui::progress("Shrinking", format!("{bytes} bytes, at most {seconds} s left"));
        Ok(left)
    }

    fn helper_limits(&self) -> Result<Limits, Stop> {
        Ok(Limits { time: HELPER_TIME.min(self.time_left()?), ..Limits::HELPER })
    }
}

struct KitOracle<'a, 'b> {
    kit: &'a Kit,
    best: &'a mut Best<'b>,
}

impl Oracle for KitOracle<'_, '_> {
    fn replay(&mut self, replay: Replay) -> Result<Option<Generated>, Stop> {
        Ok(self.kit.replay(replay, self.best.helper_limits()?).ok())
    }

    fn fails(&mut self, input: &[u8]) -> Result<bool, Stop> {
        self.best.replace_if_failing(input.to_vec())
    }
}
