//! Prints the events of a `test`, and keeps count.

use super::report::{Event, Failure};
use crate::submission::Submission;
use crate::system::tracker::Inputs;
use crate::system::ui;
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::collections::BTreeMap;

/// How one solver or library has done so far.
#[derive(Debug, Default)]
pub struct Standing {
    /// For `unsolved = true` among other solvers: each failure gets one line, and fails no run.
    pub is_attempt: bool,
    pub failed_to_build: bool,
    pub failures: Vec<Failure>,
    pub accepted: usize,
    pub submissions: Vec<Submission>,
    pub inputs: Inputs,
}

impl Standing {
    /// One word for all of it.
    pub fn verdict(&self) -> String {
        match self.failures.first() {
            Some(failure) => failure.to_string(),
            None if self.accepted > 0 => "AC".into(),
            None => "Skipped".into(),
        }
    }
}

#[derive(Debug, Default)]
pub struct Tally {
    standings: BTreeMap<String, Standing>,
    passed_cargo_tests: usize,
    skipped: usize,
}

impl Tally {
    pub fn of(&mut self, name: &str) -> &mut Standing {
        self.standings.entry(name.into()).or_default()
    }

    pub fn show(&mut self, name: &str, event: Event) {
        let standing = self.of(name);
        match event {
            Event::Heading(subject) => ui::result(ui::GOOD, "Testing", subject),
            Event::First { subject, details } => {
                ui::result(
                    if details.is_some() { ui::UNSURE } else { ui::LABEL },
                    "First",
                    subject,
                );
                ui::details(&details.unwrap_or_default());
            }
            Event::CompilerWarnings(text) => ui::pass_on(&text),
            Event::Accepted(subject) => {
                ui::result(ui::GOOD, "AC", subject);
                standing.accepted += 1;
            }
            Event::PassedCargoTests(count) => {
                ui::result(ui::GOOD, "Passed", format!("{count} Cargo tests of {name}"));
                self.passed_cargo_tests += count;
            }
            Event::Failed { failure, subject, details } => {
                if standing.is_attempt {
                    ui::result(ui::UNSURE, &failure.to_string(), subject);
                } else {
                    ui::result(ui::BAD, &failure.to_string(), subject);
                    ui::details(&details);
                }
                standing.failures.push(failure);
            }
            Event::Section { .. } if standing.is_attempt => {}
            Event::Section { label, text } => ui::section(label, &text),
            Event::Skipped { count, reason } => {
                ui::result(ui::UNSURE, "Skipped", reason);
                self.skipped += count;
            }
            Event::Warning(message) => ui::warn(message),
            Event::Judging(submission) => standing.submissions.push(submission),
            Event::FailedToBuild => standing.failed_to_build = true,
            Event::Read(inputs) => standing.inputs = inputs,
        }
    }

    /// Prints the summary. Any failure makes this an error.
    pub fn finish(&self) -> Result<()> {
        let failures_of = |is_attempt: bool| {
            let standings = self.standings.values().filter(|it| it.is_attempt == is_attempt);
            standings.flat_map(|standing| &standing.failures).sorted().collect_vec()
        };
        let (failures, forgiven) = (failures_of(false), failures_of(true).len());
        let accepted: usize = self.standings.values().map(|standing| standing.accepted).sum();
        let passed = accepted + self.passed_cargo_tests;
        let mut summary = format!("Summary: {passed} passed, {} failed", failures.len());
        for (count, what) in [(self.skipped, "skipped"), (forgiven, "still unsolved")] {
            if count > 0 {
                summary += &format!(", {count} {what}");
            }
        }
        ui::print(summary);
        let kinds = failures.iter().dedup_with_count();
        let kinds = kinds.map(|(count, failure)| format!("{count} {failure}")).join(", ");
        ensure!(failures.is_empty(), "not everything passed: {kinds}");
        Ok(())
    }
}
