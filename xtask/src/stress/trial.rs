//! Tries the solver on one input, against the reference.

use super::helpers::Reference;
use crate::judge::{Judge, Outcome, Verdict};
use crate::problem::numbered_cases::CaseText;
use crate::system::process::Limits;
use anyhow::Result;
use std::time::Duration;

#[derive(Debug)]
pub struct Trial<'a> {
    pub judge: &'a Judge,
    pub reference: Reference<'a>,
}

#[derive(Debug)]
pub struct Failure {
    pub case: CaseText,
    pub outcome: Outcome,
}

impl Trial<'_> {
    /// Returns the case too, since the reference has answered it.
    pub fn run(&self, input: &[u8]) -> Result<(CaseText, Outcome)> {
        let answer = self.reference.answer(input, Limits::HELPER)?;
        let outcome = self.judge.run(input, answer.as_deref())?;
        Ok((CaseText { input: input.to_vec(), answer }, outcome))
    }

    /// For shrinking, where an input that the reference or the checker fails on is simply of no
    /// use. Neither is one on which the solver is stopped before its own time limit.
    pub fn failure_within(
        &self,
        input: &[u8],
        reference_limits: Limits,
        time_left: impl Fn() -> Duration,
    ) -> Option<Failure> {
        let answer = self.reference.answer(input, reference_limits).ok()?;
        let mut judge = self.judge.clone();
        judge.limits.time = judge.limits.time.min(time_left());
        let outcome = judge.run(input, answer.as_deref()).ok()?;
        let was_cut_short = judge.limits.time < self.judge.limits.time;
        if outcome.fault.as_ref()?.verdict == Verdict::TimeLimit && was_cut_short {
            return None;
        }
        Some(Failure { case: CaseText { input: input.to_vec(), answer }, outcome })
    }
}
