//! What `test` prints, and its count of what passed.
//!
//! Solvers are judged on several threads. Each sends events, and one thread prints them in order.

use crate::judge::Verdict;
use crate::submission::Submission;
use crate::system::ui;
use crate::workspace::solver::Solver;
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
    /// The failure of an attempt, which fails no run.
    Forgiven {
        failure: Failure,
        subject: String,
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
    /// The verdicts that follow are of this file.
    Judging(Submission),
    /// Its Cargo tests would only repeat the error.
    FailedToBuild(PackageId),
}

/// Whether a package's failures fail the run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Counts,
    /// For `unsolved = true`, among other solvers.
    Attempt,
}

#[derive(Debug)]
pub struct Report<'a> {
    events: &'a Sender<Event>,
    standing: Standing,
    first_failure: Cell<Option<Failure>>,
    has_accepted: Cell<bool>,
}

impl<'a> Report<'a> {
    pub fn new(events: &'a Sender<Event>, standing: Standing) -> Self {
        Self { events, standing, first_failure: Cell::new(None), has_accepted: Cell::new(false) }
    }

    pub fn has_failure(&self) -> bool {
        self.first_failure.get().is_some()
    }

    /// One word for all that has been reported.
    pub fn verdict(&self) -> String {
        match self.first_failure.get() {
            Some(failure) => failure.to_string(),
            None if self.has_accepted.get() => "AC".into(),
            None => "Skipped".into(),
        }
    }

    pub fn send(&self, event: Event) {
        match &event {
            Event::Failed { failure, .. } => {
                self.first_failure.set(self.first_failure.get().or(Some(*failure)));
            }
            Event::Accepted(_) => self.has_accepted.set(true),
            Event::BundleChanged => self.first_failure.set(None),
            _ => {}
        }
        // An attempt gets a line for each failure. `test` on it alone tells the rest.
        let event = match (self.standing, event) {
            (Standing::Attempt, Event::Failed { failure, subject, .. }) => {
                Event::Forgiven { failure, subject }
            }
            (Standing::Attempt, Event::Section { .. }) => return,
            (_, event) => event,
        };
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
    counts: Counts,
    counts_at_heading: Counts,
    unbuilt: Vec<PackageId>,
}

#[derive(Clone, Debug, Default)]
struct Counts {
    passed: usize,
    skipped: usize,
    forgiven: usize,
    failed: BTreeMap<Failure, usize>,
}

impl Tally {
    pub fn show(&mut self, event: Event) {
        match event {
            Event::Heading(subject) => {
                ui::result(ui::GOOD, "Testing", subject);
                self.counts_at_heading = self.counts.clone();
            }
            Event::Subheading(subject) => ui::result(ui::GOOD, "Testing", subject),
            Event::BundleChanged => {
                ui::result(ui::UNSURE, "Testing", "again, since the check changed the bundle");
                self.counts = self.counts_at_heading.clone();
            }
            Event::Accepted(subject) => {
                ui::result(ui::GOOD, "AC", subject);
                self.counts.passed += 1;
            }
            Event::PassedCargoTests { count, package } => {
                ui::result(ui::GOOD, "Passed", format!("{count} Cargo tests of {package}"));
                self.counts.passed += count;
            }
            Event::Failed { failure, subject, details } => {
                ui::result(ui::BAD, &failure.to_string(), subject);
                ui::details(&details);
                *self.counts.failed.entry(failure).or_default() += 1;
            }
            Event::Forgiven { failure, subject } => {
                ui::result(ui::UNSURE, &failure.to_string(), subject);
                self.counts.forgiven += 1;
            }
            Event::Section { label, text } => ui::section(label, &text),
            Event::Skipped { count, reason } => {
                ui::result(ui::UNSURE, "Skipped", reason);
                self.counts.skipped += count;
            }
            Event::Warning(message) => ui::warn(message),
            Event::Judging(_) => {}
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
        let Counts { passed, skipped, forgiven, failed: failures } = self.counts;
        let failed: usize = failures.values().sum();
        let mut summary = format!("Summary: {passed} passed, {failed} failed");
        for (count, what) in [(skipped, "skipped"), (forgiven, "still unsolved")] {
            if count > 0 {
                summary += &format!(", {count} {what}");
            }
        }
        ui::print(summary);
        let kinds = failures.iter().map(|(failure, count)| format!("{count} {failure}"));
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
        assert_eq!((tally.counts.passed, tally.counts.failed.len()), (3, 0));
    }
}
