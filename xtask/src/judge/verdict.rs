//! Why a run is not accepted.

use crate::system::excerpt;
use crate::system::process::{Exit, Run};
use anyhow::{Result, bail};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub verdict: Verdict,
    pub details: String,
}

impl Fault {
    pub fn wrong_answer(details: impl Into<String>) -> Self {
        Self { verdict: Verdict::WrongAnswer, details: details.into() }
    }

    pub(super) fn with_stderr(self, run: &Run) -> Self {
        let details = format!("{}\n{}", self.details, excerpt::end(&run.stderr));
        Self { details: details.trim_end().to_owned(), ..self }
    }

    /// Of the build with overflow checks only a panic counts, since it is slower and larger.
    pub fn of_checked_build(run: &Run) -> Option<Self> {
        let has_panicked = run.exit != Exit::Code(0) && run.stderr_text().contains(" panicked at ");
        let details = "it panics with overflow checks on".to_owned();
        has_panicked.then_some(Self { verdict: Verdict::RuntimeError, details })
    }

    /// What is wrong with a run, apart from its answer.
    pub fn of(run: &Run) -> Option<Self> {
        let limits = run.limits;
        let crashed = run.exit != Exit::Code(0);
        let crashed_saying = |words: &str| crashed && run.stderr_text().contains(words);
        // The stack may take all the memory, and a judge still calls its overflow a crash.
        let is_out_of_memory = run.is_over_memory() && !crashed_saying("overflowed its stack")
            || crashed_saying("memory allocation of");

        let (verdict, details) = if run.is_over_output() {
            (Verdict::OutputLimit, format!("wrote more than {} MiB", limits.output >> 20))
        } else if let Some(limit) = limits.memory.filter(|_| is_out_of_memory) {
            (Verdict::MemoryLimit, format!("wanted more than the limit of {} MiB", limit >> 20))
        } else if run.is_over_time() {
            let remark = if run.was_mostly_idle() { ", mostly asleep or waiting" } else { "" };
            let limit = limits.time.as_millis();
            (Verdict::TimeLimit, format!("ran past the limit of {limit} ms{remark}"))
        } else if crashed {
            (Verdict::RuntimeError, run.exit.to_string())
        } else {
            return None;
        };
        Some(Self { verdict, details })
    }
}

/// For a program that is trusted, such as "the reference": any fault of its run is an error.
pub fn require_success(name: &str, run: &Run) -> Result<()> {
    let Some(fault) = Fault::of(run) else { return Ok(()) };
    bail!("{name} itself failed: {}", fault.with_stderr(run).details)
}
