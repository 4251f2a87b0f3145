//! What the work on one solver has to tell.
//!
//! Solvers are judged on several threads. Each sends events, and one thread prints them in order.

use crate::judge::Verdict;
use crate::submission::Submission;
use crate::system::tracker::Inputs;
use std::fmt;
use std::sync::mpsc::Sender;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    Verdict(Verdict),
    /// The solver does not compile, cannot be bundled, or is over the source limit.
    CompileError,
    /// There is no answer to compare with, or no case.
    Missing,
    /// The metadata, a helper, the kit or a file is at fault.
    Error,
    CargoTests,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Verdict(verdict) => verdict.fmt(formatter),
            Self::CompileError => formatter.write_str("CE"),
            Self::Missing => formatter.write_str("Missing"),
            Self::Error => formatter.write_str("Error"),
            Self::CargoTests => formatter.write_str("Failed"),
        }
    }
}

#[derive(Debug)]
pub enum Event {
    /// Starts a solver, or one of its submissions.
    Heading(String),
    /// What the quick build made of a case. It has details if it went wrong.
    First {
        subject: String,
        details: Option<String>,
    },
    CompilerWarnings(String),
    Accepted(String),
    PassedCargoTests(usize),
    Failed {
        failure: Failure,
        subject: String,
        details: String,
    },
    /// More about the failure before it.
    Section {
        label: &'static str,
        text: String,
    },
    Skipped {
        count: usize,
        reason: String,
    },
    Warning(String),
    /// The verdicts that follow are of this file.
    Judging(Submission),
    /// Its Cargo tests would only repeat the error.
    FailedToBuild,
    /// What its verdicts came from.
    Read(Inputs),
}

/// Sends the events of one solver or library.
#[derive(Debug)]
pub struct Report<'a> {
    pub name: &'a str,
    pub events: &'a Sender<(String, Event)>,
}

impl Report<'_> {
    pub fn send(&self, event: Event) {
        let _ = self.events.send((self.name.into(), event));
    }

    pub fn fail(&self, failure: Failure, subject: impl Into<String>, details: impl Into<String>) {
        self.send(Event::Failed { failure, subject: subject.into(), details: details.into() });
    }

    pub fn error(&self, subject: &str, error: &anyhow::Error) {
        self.fail(Failure::Error, subject, format!("{error:#}"));
    }

    pub fn section(&self, label: &'static str, text: impl Into<String>) {
        self.send(Event::Section { label, text: text.into() });
    }

    pub fn skip(&self, reason: impl Into<String>) {
        self.send(Event::Skipped { count: 1, reason: reason.into() });
    }

    pub fn warn(&self, message: impl Into<String>) {
        self.send(Event::Warning(message.into()));
    }
}
