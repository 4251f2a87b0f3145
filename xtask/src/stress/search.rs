//! Tries one generated input after another until the solver fails: many small ones, then the largest.
//!
//! Starting a program costs more than a small input does. So the small ones go in batches, and the
//! generator, the reference and the solver each work through a batch side by side. Whatever a batch
//! has left undone is then run alone.

use super::examiner::{Counterexample, Examiner, ReadyRuns, repeatable_job};
use super::generator::{GROWING_CASES, Generator, SmallInput};
use super::reference::Reference;
use crate::judge::Outcome;
use crate::problem::numbered_cases::CaseText;
use crate::system::process::{Job, Limits, Run};
use crate::system::tracker::fingerprint;
use crate::system::{excerpt, parallel, ui};
use anyhow::{Result, anyhow, ensure};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::time::{Duration, Instant};

/// Unless the user asks for a number, so many cases are tried, or as many as fit in this time.
const USUAL_CASES: u64 = 1000;
const USUAL_TIME: Duration = Duration::from_secs(60);
/// Batches grow while they are quick, so that a failure is never kept waiting.
const LARGEST_BATCH: u64 = 100;
const QUICK_BATCH: Duration = Duration::from_millis(500);
/// So many cases with one input between them mean a generator that is not random.
const SAME_INPUT_CASES: u64 = 10;
/// The reference gets a brief try at a largest input that is no longer than this.
pub const SHORT_INPUT_BYTES: usize = 64 << 10;
const BRIEF_TRY: Limits =
    Limits { time: Duration::from_secs(1), memory: Some(1 << 30), ..Limits::HELPER };

#[derive(Debug)]
pub struct Search<'a> {
    pub generator: &'a Generator,
    pub reference: Option<Reference>,
    pub examiner: Examiner,
    pub seed: u64,
    /// The command that makes this search, without `--cases`.
    pub command: String,
    pub coverage: Coverage,
}

/// What the solver has passed so far.
#[derive(Debug, Default)]
pub struct Coverage {
    pub cases: u64,
    pub different_inputs: u64,
    pub answered_inputs: u64,
    pub largest_inputs: u64,
    pub answered_largest_inputs: u64,
    /// Why some of the largest inputs were not tried.
    pub obstacle: Option<anyhow::Error>,
    pub worst_time: Duration,
    pub worst_memory: Option<u64>,
    has_warned: bool,
}

/// Where a failing input comes from.
#[derive(Debug)]
pub enum FailingInput {
    Case(SmallInput),
    Largest { number: usize, description: String },
}

impl FailingInput {
    /// How many small cases a search needs to come upon this input.
    pub fn last_case(&self) -> u64 {
        match self {
            Self::Case(input) => input.case,
            Self::Largest { .. } => 1,
        }
    }
}

impl Search<'_> {
    pub fn try_small_inputs(
        &mut self,
        cases: Option<u64>,
    ) -> Result<Option<(FailingInput, Counterexample)>> {
        let (started, last_case) = (Instant::now(), cases.unwrap_or(USUAL_CASES));
        let mut seen = HashSet::new();
        let (mut batch, mut batch_size) = (self.generate(1..2)?, 1);
        while let Some(last_of_batch) = batch.last().map(|input| input.case) {
            ui::progress(
                "Running",
                format!("case {last_of_batch} of {last_case}, seed {}", self.seed),
            );
            let batch_started = Instant::now();
            let is_out_of_time = cases.is_none() && started.elapsed() > USUAL_TIME;
            let count = if is_out_of_time { 0 } else { batch_size.min(last_case - last_of_batch) };
            batch.retain(|input| seen.insert(fingerprint(&input.text)));
            let (ready, next_batch) = parallel::join(
                || self.run_ahead(&batch),
                || self.generate(last_of_batch + 1..last_of_batch + 1 + count),
            )?;
            for (input, (answer, runs)) in batch.into_iter().zip(ready?) {
                let failure = self.try_input(&input, answer, runs).map_err(|error| {
                    anyhow!(
                        "{}:\n{}\n{error:#}",
                        self.place(input.case),
                        excerpt::start(&input.text)
                    )
                })?;
                if let Some(counterexample) = failure {
                    return Ok(Some((FailingInput::Case(input), counterexample)));
                }
            }
            self.coverage.cases = last_of_batch;
            batch = next_batch?;
            let is_quick = batch_started.elapsed() < QUICK_BATCH;
            batch_size =
                if is_quick { batch_size * 2 } else { batch_size / 2 }.clamp(1, LARGEST_BATCH);
        }
        self.check_variety()?;
        Ok(None)
    }

    /// Only a kit can make them. They run one at a time, so that their times are true.
    pub fn try_largest_inputs(&mut self) -> Result<Option<(FailingInput, Counterexample)>> {
        let Generator::Kit(kit) = self.generator else { return Ok(None) };
        let mut is_reference_asked =
            self.reference.as_ref().is_some_and(|reference| reference.ceiling > GROWING_CASES);
        let mut seen = HashSet::new();
        for number in 0.. {
            let largest = kit.largest(self.seed, number, 0, Limits::HELPER);
            let largest = largest.map_err(|error| self.coverage.obstacle = Some(error));
            let Ok(Some((description, input))) = largest else { break };
            if !seen.insert(fingerprint(&input)) {
                continue;
            }
            ui::progress("Running", format!("the largest input, with {description}"));
            let mut case = CaseText { input, answer: None };
            let mut outcome = self.examiner.examine(&case, ReadyRuns::default())?;
            if outcome.fault.is_none()
                && is_reference_asked
                && case.input.len() <= SHORT_INPUT_BYTES
            {
                let answer = |reference: &Reference| reference.try_answer(&case.input, BRIEF_TRY);
                case.answer = self.reference.as_ref().and_then(answer);
                is_reference_asked = case.answer.is_some();
            }
            if case.answer.is_some() {
                outcome = self.examiner.examine(&case, ReadyRuns::default())?;
                self.coverage.answered_largest_inputs += 1;
            }
            self.coverage.largest_inputs += 1;
            self.coverage.note(&outcome, &description);
            if let Some(counterexample) = Counterexample::of(case, outcome) {
                return Ok(Some((FailingInput::Largest { number, description }, counterexample)));
            }
        }
        Ok(None)
    }

    /// The command that stops at `case`.
    pub fn replay_command(&self, case: u64) -> String {
        format!("{} --cases {case}", self.command)
    }

    fn generate(&self, cases: Range<u64>) -> Result<Vec<SmallInput>> {
        let mut ready = self.generator.run_ahead(self.seed, cases.clone())?.into_iter();
        let generate = |case| {
            let input = self.generator.generate(self.seed, case, Limits::HELPER, ready.next());
            input.map_err(|error| anyhow!("{}: {error:#}", self.place(case)))
        };
        cases.map(generate).collect()
    }

    /// For each input the reference's run and the solver's, as far as the batches get.
    fn run_ahead(&self, inputs: &[SmallInput]) -> Result<Vec<(Option<Run>, ReadyRuns)>> {
        let reference = self.reference.as_ref();
        let is_asked =
            |input: &SmallInput| reference.is_some_and(|reference| reference.is_asked_for(input));
        let (asked, unasked): (Vec<_>, Vec<_>) = inputs.iter().partition(|input| is_asked(input));
        let Examiner { judge, checked } = &self.examiner;
        let (judged, (answers, checks)) = parallel::join(
            || runs_by_case(repeatable_job(judge), &Vec::from_iter(inputs)),
            || {
                let answers = runs_by_case(reference.and_then(Reference::repeatable_job), &asked);
                (answers, runs_by_case(repeatable_job(checked), &unasked))
            },
        )?;
        let (mut judged, mut answers, mut checks) = (judged?, answers?, checks?);
        let take = |SmallInput { case, .. }: &SmallInput| {
            (
                answers.remove(case),
                ReadyRuns { judged: judged.remove(case), checked: checks.remove(case) },
            )
        };
        Ok(inputs.iter().map(take).collect())
    }

    fn try_input(
        &mut self,
        input: &SmallInput,
        answer: Option<Run>,
        runs: ReadyRuns,
    ) -> Result<Option<Counterexample>> {
        let answer = match &mut self.reference {
            Some(reference) => reference.answer(input, answer)?,
            None => None,
        };
        let case = CaseText { input: input.text.clone(), answer };
        let outcome = self.examiner.examine(&case, runs)?;
        self.coverage.different_inputs += 1;
        self.coverage.answered_inputs += u64::from(case.answer.is_some());
        self.coverage.note(&outcome, &format!("case {}", input.case));
        Ok(Counterexample::of(case, outcome))
    }

    fn place(&self, case: u64) -> String {
        format!("on case {case}, which `{}` repeats", self.replay_command(case))
    }

    /// One input is enough to try the limits, but it would make an agreement look better than it is.
    fn check_variety(&self) -> Result<()> {
        let Coverage { cases, different_inputs, answered_inputs, .. } = self.coverage;
        let advice = match self.generator {
            Generator::Kit(_) => "take its values from its `Choices`",
            Generator::Outside(_) => "use the seed that is its last argument",
        };
        ensure!(
            different_inputs > 1 || answered_inputs == 0 || cases < SAME_INPUT_CASES,
            "the generator gave the same input {cases} times; it must {advice}"
        );
        Ok(())
    }
}

impl Coverage {
    fn note(&mut self, outcome: &Outcome, input: &str) {
        self.worst_time = self.worst_time.max(outcome.run.time);
        self.worst_memory = self.worst_memory.max(outcome.run.usage.peak_bytes);
        if let Some(doubt) = outcome.doubts.first().filter(|_| !self.has_warned) {
            ui::warn(format!("on {input}: {doubt}"));
            self.has_warned = true;
        }
    }
}

fn runs_by_case(job: Option<Job>, inputs: &[&SmallInput]) -> Result<HashMap<u64, Run>> {
    // A batch of one saves nothing, and a slow run would be made twice.
    let Some(job) = job.filter(|_| inputs.len() > 1) else { return Ok(HashMap::new()) };
    let runs = job.run_each(inputs.iter().map(|input| (Vec::new(), &input.text[..])))?;
    Ok(inputs.iter().map(|input| input.case).zip(runs).collect())
}
