//! A local judge: compiles as a judge does, runs under its limits, and compares.

pub mod cases;
mod compare;
mod compile;
pub mod excerpt;
pub mod port;
mod profile;
mod run;
pub mod supervisor;

pub use crate::platform::Exit;
pub use compare::Comparison;
pub use compile::{Rustc, SOURCE_FILE, fingerprint};
pub use profile::Profile;
pub use run::{Job, Limits, Run, temporary};

use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
        }
    }
}

/// Why a run is not accepted.
pub struct Fault {
    pub verdict: Verdict,
    pub details: String,
}

pub struct Judge {
    pub program: PathBuf,
    pub limits: Limits,
    pub comparison: Comparison,
}

impl Judge {
    pub fn job(&self, input: &Path) -> Job {
        Job::new(&self.program, input, self.limits)
    }

    pub fn run(&self, input: &[u8], expected: &[u8]) -> Result<(Run, Option<Fault>)> {
        let input = temporary(input)?;
        let run = self.job(input.path()).run()?;
        let fault = self.fault(&run, input.path(), expected)?;
        Ok((run, fault))
    }

    /// `None` if the run is accepted.
    pub fn fault(&self, run: &Run, input: &Path, expected: &[u8]) -> Result<Option<Fault>> {
        if let Some(fault) = run.fault(&self.limits) {
            return Ok(Some(fault));
        }
        let difference = self.comparison.difference(input, expected, &run.stdout)?;
        Ok(difference.map(|details| Fault { verdict: Verdict::WrongAnswer, details }))
    }

    /// For an input that must be refused: exit status 1, a message, and no answer.
    pub fn refusal_fault(&self, run: &Run) -> Option<Fault> {
        let fault = run
            .fault(&self.limits)
            .filter(|it| it.verdict != Verdict::RuntimeError || run.exit != Exit::Code(1));
        let is_refusal =
            run.exit == Exit::Code(1) && run.stdout.is_empty() && !run.stderr.is_empty();
        let details =
            "wanted a refusal: exit status 1, a message on stderr, nothing on stdout".into();
        fault.or((!is_refusal).then_some(Fault { verdict: Verdict::WrongAnswer, details }))
    }
}
