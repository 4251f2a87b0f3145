//! What `test` prints, and its count of what passed.
//!
//! Solvers are judged on several threads. Each sends events, and one thread prints them in order.

use crate::judge::Verdict;
use crate::project::solver::Solver;
use crate::ui;
use anyhow::{Result, ensure};
use cargo_metadata::{Package, PackageId};
use itertools::Itertools;
use std::cell::Cell;
use std::collections::BTreeMap;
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
    /// Starts a solver.
    Heading(String),
    /// Starts one of its submissions.
    Subheading(String),
    Accepted(String),
    PassedCargoTests {
        count: usize,
        package: String,
    },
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
    /// The verdicts since the last heading were of a draft, and no longer count.
    BundleChanged,
    /// Its Cargo tests would only repeat the error.
    FailedToBuild(PackageId),
}

#[derive(Debug)]
pub struct Report<'a> {
    events: &'a Sender<Event>,
    has_failure: Cell<bool>,
}

impl<'a> Report<'a> {
    pub fn new(events: &'a Sender<Event>) -> Self {
        Self { events, has_failure: Cell::new(false) }
    }

    pub fn has_failure(&self) -> bool {
        self.has_failure.get()
    }

    pub fn send(&self, event: Event) {
        if matches!(event, Event::Failed { .. }) {
            self.has_failure.set(true);
        }
        let _ = self.events.send(event);
    }

    pub fn fail(&self, failure: Failure, subject: impl Into<String>, details: impl Into<String>) {
        self.send(Event::Failed { failure, subject: subject.into(), details: details.into() });
    }

    pub fn error(&self, subject: &str, error: &anyhow::Error) {
        self.fail(Failure::Error, subject, format!("{error:#}"));
    }

    pub fn compile_error(&self, solver: &Solver, error: &anyhow::Error) {
        self.fail(Failure::CompileError, solver.name(), format!("{error:#}"));
        self.send(Event::FailedToBuild(solver.package.id.clone()));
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

#[derive(Debug, Default)]
pub struct Tally {
    passed: usize,
    skipped: usize,
    failed: BTreeMap<Failure, usize>,
    unbuilt: Vec<PackageId>,
    counts_at_heading: (usize, usize, BTreeMap<Failure, usize>),
}

impl Tally {
    pub fn show(&mut self, event: Event) {
        match event {
            Event::Heading(subject) => {
                ui::result(ui::GOOD, "Testing", subject);
                self.counts_at_heading = (self.passed, self.skipped, self.failed.clone());
            }
            Event::Subheading(subject) => ui::result(ui::GOOD, "Testing", subject),
            Event::BundleChanged => {
                ui::result(ui::UNSURE, "Testing", "again, since the check changed the bundle");
                (self.passed, self.skipped, self.failed) = self.counts_at_heading.clone();
            }
            Event::Accepted(subject) => {
                ui::result(ui::GOOD, "AC", subject);
                self.passed += 1;
            }
            Event::PassedCargoTests { count, package } => {
                ui::result(ui::GOOD, "Passed", format!("{count} Cargo tests of {package}"));
                self.passed += count;
            }
            Event::Failed { failure, subject, details } => {
                ui::result(ui::BAD, &failure.to_string(), subject);
                ui::details(&details);
                *self.failed.entry(failure).or_default() += 1;
            }
            Event::Section { label, text } => ui::section(label, &text),
            Event::Skipped { count, reason } => {
                ui::result(ui::UNSURE, "Skipped", reason);
                self.skipped += count;
            }
            Event::Warning(message) => ui::warn(message),
            Event::FailedToBuild(package) => self.unbuilt.push(package),
        }
    }

    pub fn skip(&mut self, reason: &str) {
        self.show(Event::Skipped { count: 1, reason: reason.into() });
    }

    pub fn failed_to_build(&self, package: &Package) -> bool {
        self.unbuilt.contains(&package.id)
    }

    /// Prints the summary. Any failure makes this an error.
    pub fn finish(self) -> Result<()> {
        let failed: usize = self.failed.values().sum();
        let skipped =
            if self.skipped > 0 { format!(", {} skipped", self.skipped) } else { String::new() };
        ui::print(format!("Summary: {} passed, {failed} failed{skipped}", self.passed));
        let kinds = self.failed.iter().map(|(failure, count)| format!("{count} {failure}"));
        ensure!(failed == 0, "not everything passed: {}", kinds.format(", "));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solver_that_is_judged_again_counts_once() {
        let wrong = || Event::Failed {
            failure: Failure::Verdict(Verdict::WrongAnswer),
            subject: "case".into(),
            details: String::new(),
        };
        let (accepted, text) = (|| Event::Accepted("case".into()), String::new);
        let earlier_solver = [Event::Heading(text()), accepted()];
        let draft = [Event::Heading(text()), wrong(), Event::Subheading(text()), accepted()];
        let checked = [Event::BundleChanged, accepted(), Event::Subheading(text()), accepted()];
        let mut tally = Tally::default();
        earlier_solver.into_iter().chain(draft).chain(checked).for_each(|event| tally.show(event));
        assert_eq!((tally.passed, tally.failed.len()), (3, 0));
    }
}
