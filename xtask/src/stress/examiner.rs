//! Tries the solver on one input.

use crate::judge::{Fault, Judge, NamedFiles, Outcome, Verdict};
use crate::problem::numbered_cases::CaseText;
use crate::system::process::{Job, Run, temporary};
use anyhow::Result;

#[derive(Clone, Debug)]
pub struct Examiner {
    /// Runs what is submitted.
    pub judge: Judge,
    /// Runs the build with overflow checks, where no answer would show that a number has wrapped.
    pub checked: Judge,
}

/// The runs on one input that have been made already, and have succeeded.
#[derive(Debug, Default)]
pub struct ReadyRuns {
    pub judged: Option<Run>,
    pub checked: Option<Run>,
}

#[derive(Debug)]
pub struct Counterexample {
    pub case: CaseText,
    pub fault: Fault,
    pub outcome: Outcome,
}

impl Counterexample {
    pub fn of(case: CaseText, outcome: Outcome) -> Option<Self> {
        Some(Self { case, fault: outcome.fault.clone()?, outcome })
    }
}

impl Examiner {
    pub fn examine(&self, case: &CaseText, ready: ReadyRuns) -> Result<Outcome> {
        let mut outcome = match ready.judged {
            Some(run) => self.assess(run, case)?,
            None => self.judge.run(&case.input, case.answer.as_deref())?,
        };
        if outcome.fault.is_some() || case.answer.is_some() || ready.checked.is_some() {
            return Ok(outcome);
        }
        let checked = self.checked.run(&case.input, None)?;
        if let Some(fault) = Fault::of_checked_build(&checked.run) {
            return Ok(Outcome { fault: Some(fault), ..checked });
        }
        if let Some(fault) = checked.fault.filter(|fault| fault.verdict != Verdict::WrongAnswer) {
            let cause = fault.details;
            outcome.doubts.push(format!("the overflow checks did not reach the end: {cause}"));
        }
        Ok(outcome)
    }

    fn assess(&self, run: Run, CaseText { input, answer }: &CaseText) -> Result<Outcome> {
        let Some(answer) = answer.as_deref().filter(|answer| *answer != run.stdout) else {
            return Ok(Outcome::of(run));
        };
        let outcome = self.judge.assess(run, temporary::file(input)?.path(), Some(answer))?;
        if outcome.fault.is_none() {
            return Ok(outcome);
        }
        // A run of its own has the solver's stderr. If that one passes, the first still stands.
        let again = self.judge.run(input, Some(answer))?;
        Ok(if again.fault.is_some() { again } else { outcome })
    }
}

/// `None` if each run needs more than an input on stdin, or a program to judge it.
pub fn repeatable_job(judge: &Judge) -> Option<Job> {
    let rules = &judge.rules;
    let is_plain = judge.can_run_in_parallel()
        && rules.scorer.is_none()
        && rules.files == NamedFiles::default();
    is_plain.then(|| judge.job())
}
