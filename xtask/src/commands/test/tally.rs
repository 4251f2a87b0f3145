//! Keeps count of a `test`.

use crate::judge::Verdict;
use crate::submission::Submission;
use crate::system::tracker::Inputs;
use crate::system::ui;
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fmt;

pub type Event = Box<dyn FnOnce(&mut Standing) + Send>;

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

/// How one solver or library has done so far.
#[derive(Debug, Default)]
pub struct Standing {
    /// For `unsolved = true` among other solvers: each failure gets one line, and fails no run.
    pub is_attempt: bool,
    /// Its Cargo tests would only repeat the error.
    pub failed_to_build: bool,
    pub failures: Vec<Failure>,
    pub accepted: usize,
    pub passed_cargo_tests: usize,
    skipped: usize,
    /// Those that had a program to judge.
    pub submissions: Vec<Submission>,
    /// What its verdicts came from.
    pub inputs: Inputs,
}

impl Standing {
    pub fn skip(&mut self, count: usize, reason: String) {
        ui::result(ui::UNSURE, "Skipped", reason);
        self.skipped += count;
    }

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
}

impl Tally {
    pub fn of(&mut self, name: &str) -> &mut Standing {
        self.standings.entry(name.into()).or_default()
    }

    /// Prints the summary. Any failure makes this an error.
    pub fn finish(&self) -> Result<()> {
        let failures_of = |is_attempt: bool| {
            let standings = self.standings.values().filter(|it| it.is_attempt == is_attempt);
            standings.flat_map(|standing| &standing.failures).sorted().collect_vec()
        };
        let (failures, forgiven) = (failures_of(false), failures_of(true).len());
        let total = |count: fn(&Standing) -> usize| self.standings.values().map(count).sum();
        let passed: usize = total(|standing| standing.accepted + standing.passed_cargo_tests);
        let mut summary = format!("Summary: {passed} passed, {} failed", failures.len());
        for (count, what) in [(total(|it| it.skipped), "skipped"), (forgiven, "still unsolved")] {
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
