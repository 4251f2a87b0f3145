//! Tries one generated input after another, until the solver fails.

use super::helpers::Generator;
use super::trial::{Failure, Trial};
use crate::judge::excerpt;
use crate::system::process::Limits;
use crate::system::tracker::fingerprint;
use crate::system::ui;
use anyhow::{Result, anyhow, bail};
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// So many cases with one input between them mean a generator that is not random.
const SAME_INPUT_CASES: u64 = 50;
/// A shorter run is held to that too, if it has at least this many.
const FEWEST_SAME_INPUT_CASES: u64 = 10;

#[derive(Debug)]
pub struct Search<'a> {
    pub generator: Generator<'a>,
    pub trial: Trial<'a>,
    pub seed: u64,
    pub cases: u64,
    /// The command that makes this search, without `--cases`.
    pub command: String,
}

#[derive(Debug)]
pub enum Finding {
    Agreement { different_inputs: u64 },
    Failure(Box<FirstFailure>),
}

#[derive(Debug)]
pub struct FirstFailure {
    pub case: u64,
    pub failure: Failure,
    pub choices: Vec<u64>,
    /// The longest that any case took, with its generator and its reference.
    pub slowest_case: Duration,
}

impl Search<'_> {
    pub fn run(&self) -> Result<Finding> {
        let mut inputs = HashSet::new();
        let mut has_warned = false;
        let mut slowest_case = Duration::ZERO;
        for case in 1..=self.cases {
            ui::progress("Running", format!("case {case} of {}, seed {}", self.cases, self.seed));
            let started = Instant::now();
            let input = (self.generator.generate(self.seed, case, Limits::HELPER))
                .map_err(|error| anyhow!("{}: {error:#}", self.place(case)))?;
            if !inputs.insert(fingerprint(&input.text)) {
                self.check_variety(case, inputs.len())?;
                continue;
            }
            let (text, outcome) = self.trial.run(&input.text).map_err(|error| {
                anyhow!("{}:\n{}\n{error:#}", self.place(case), excerpt::start(&input.text))
            })?;
            slowest_case = slowest_case.max(started.elapsed());
            if outcome.fault.is_some() {
                let (failure, choices) = (Failure { case: text, outcome }, input.choices);
                let first = FirstFailure { case, failure, choices, slowest_case };
                return Ok(Finding::Failure(Box::new(first)));
            }
            if let Some(doubt) = outcome.doubts.first().filter(|_| !has_warned) {
                ui::warn(format!("on case {case}: {doubt}"));
                has_warned = true;
            }
        }
        Ok(Finding::Agreement { different_inputs: inputs.len() as u64 })
    }

    /// The command that stops at `case`.
    pub fn replay_command(&self, case: u64) -> String {
        format!("{} --cases {case}", self.command)
    }

    fn place(&self, case: u64) -> String {
        format!("on case {case}, which `{}` repeats", self.replay_command(case))
    }

    fn check_variety(&self, case: u64, different_inputs: usize) -> Result<()> {
        let is_last = case == self.cases && case >= FEWEST_SAME_INPUT_CASES;
        if different_inputs == 1 && (case == SAME_INPUT_CASES || is_last) {
            let advice = match self.generator {
                Generator::Kit(_) => "take its values from its `Choices`",
                Generator::Outside(_) => "use the seed that is its last argument",
            };
            bail!("the generator gave the same input {case} times; it must {advice}");
        }
        Ok(())
    }
}
