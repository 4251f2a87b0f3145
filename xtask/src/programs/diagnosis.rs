//! Runs a failing input once more with checks on, to find the line at fault.

use super::debug_build::{self, Flavour};
use super::panic::{self, Panic};
use crate::judge::{Judge, Outcome, SOURCE_FILE, Verdict};
use crate::problem::numbered_cases::CaseText;
use crate::system::cargo_build::Features;
use crate::system::excerpt;
use crate::system::process::{Limits, Program};
use crate::workspace::solver::Solver;
use anyhow::Result;
use itertools::Itertools;
use std::time::Duration;

/// An input on which the bundle takes no longer than this is run again unoptimised.
const SHORT_RUN: Duration = Duration::from_millis(50);
/// The checked build is slower, and its stack frames are larger.
const CHECKED_BUILD_FACTOR: u32 = 4;
/// For printing a backtrace.
const EXTRA_TIME: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct Diagnosis {
    /// The end of what the solver wrote to stderr. No place in it points into the bundle.
    pub stderr: String,
    pub panic: Option<Panic>,
    /// Whether the checked build gives the right answer, where the judged one did not.
    pub passes_with_checks: bool,
}

#[derive(Debug)]
pub struct Diagnoser<'a> {
    pub solver: &'a Solver<'a>,
    pub judge: &'a Judge,
    pub features: &'a Features,
}

impl Diagnoser<'_> {
    pub fn diagnose(&self, case: &CaseText, outcome: &Outcome) -> Diagnosis {
        let verdict = outcome.verdict();
        let judged_stderr = outcome.run.stderr_text();
        let checked = match verdict {
            Some(Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit) => None,
            _ if outcome.run.time <= SHORT_RUN => {
                self.run_with_checks(Flavour::Quick { debug_assertions: true }, case).ok()
            }
            _ => self.run_with_checks(Flavour::Optimised, case).ok(),
        };
        let passes_with_checks = verdict.is_some()
            && (case.answer.is_some() || self.judge.rules.interactor.is_some())
            && checked.as_ref().is_some_and(|checked| checked.fault.is_none());
        let checked_stderr =
            checked.as_ref().map(|checked| checked.run.stderr_text()).unwrap_or_default();
        let panic =
            Panic::find(&checked_stderr, self.solver.workspace.root(), self.solver.folder());

        // The second run wrote the user's own places. It stands in, unless it missed the crash.
        let names_the_bundle = judged_stderr.contains(&format!("{SOURCE_FILE}:"));
        let is_stand_in = !checked_stderr.is_empty()
            && (panic.is_some() || verdict != Some(Verdict::RuntimeError));
        let stderr = if names_the_bundle && is_stand_in {
            panic::without_backtrace(&checked_stderr).to_owned()
        } else {
            without_bundle_places(&judged_stderr)
        };
        Diagnosis { stderr: excerpt::end(stderr.as_bytes()), panic, passes_with_checks }
    }

    fn run_with_checks(&self, flavour: Flavour, case: &CaseText) -> Result<Outcome> {
        let build = debug_build::build(self.solver.workspace, self.solver, flavour, self.features)?;
        with_checks(self.judge, build.program).run(&case.input, case.answer.as_deref())
    }
}

/// The same rules for a build with checks, which is given more of everything.
pub fn with_checks(judge: &Judge, program: Program) -> Judge {
    Judge {
        program,
        limits: checked_limits(judge.limits),
        variables: vec![("RUST_BACKTRACE".into(), "1".into())],
        rules: judge.rules.clone(),
    }
}

pub fn checked_limits(judged: Limits) -> Limits {
    let scaled = |bytes: Option<u64>| bytes.map(|bytes| bytes * u64::from(CHECKED_BUILD_FACTOR));
    Limits {
        time: judged.time * CHECKED_BUILD_FACTOR + EXTRA_TIME,
        memory: scaled(judged.memory).max(Limits::HELPER.memory),
        reserved_memory: None,
        stack: scaled(judged.stack),
        output: judged.output,
    }
}

/// Drops each `Main.rs:12:5` that `dbg!` or a panic wrote, and the advice on backtraces.
pub fn without_bundle_places(stderr: &str) -> String {
    let without_place = |line: &str| {
        let Some((before, after)) = line.split_once(&format!("{SOURCE_FILE}:")) else {
            return line.to_owned();
        };
        let after = after.trim_start_matches(|next: char| next.is_ascii_digit() || next == ':');
        match (before.strip_suffix('['), after.strip_prefix("] ")) {
            (Some(before), Some(after)) => format!("{before}{after}"),
            _ => format!("{}{after}", before.trim_end_matches(" at ")),
        }
    };
    let lines = stderr.lines().filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"));
    lines.map(without_place).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_in_the_bundle_are_dropped() {
        let stderr = "[Main.rs:4:5] n = 3\nthread 'main' panicked at Main.rs:9:17:\nboom";
        assert_eq!(without_bundle_places(stderr), "n = 3\nthread 'main' panicked\nboom");
    }
}
