//! Runs a failing input once more with checks on, to find the line at fault.

use super::debug_build::{self, Flavour};
use crate::judge::{Judge, Outcome, SOURCE_FILE, Verdict};
use crate::problem::numbered_cases::CaseText;
use crate::system::cargo_build::Features;
use crate::system::excerpt;
use crate::system::process::{Limits, Program};
use crate::workspace::solver::Solver;
use itertools::Itertools;
use std::time::Duration;

/// An input on which the bundle takes no longer than this is run again unoptimised.
const SHORT_RUN: Duration = Duration::from_millis(50);
/// The checked build is slower, and its stack frames are larger.
const CHECKED_BUILD_FACTOR: u32 = 4;
/// For printing a backtrace.
const EXTRA_TIME: Duration = Duration::from_secs(2);

/// `None` after a broken limit, of which checks tell nothing, or if it cannot be run.
pub fn run_again(
    solver: &Solver,
    features: &Features,
    judge: &Judge,
    case: &CaseText,
    failed: &Outcome,
) -> Option<Outcome> {
    let flavour = match failed.verdict() {
        Some(Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit) => return None,
        _ if failed.run.time <= SHORT_RUN => Flavour::Quick { debug_assertions: true },
        _ => Flavour::Optimised,
    };
    let build = debug_build::build(solver.workspace, solver, flavour, features).ok()?;
    with_checks(judge, build.program).run(&case.input, case.answer.as_deref()).ok()
}

/// The end of what the solver wrote to stderr. No place in it points into the bundle.
pub fn stderr(failed: &Outcome, checked: Option<&Outcome>) -> String {
    let judged = failed.run.stderr_text();
    let checked = checked.map(|checked| checked.run.stderr_text()).unwrap_or_default();
    // The second run wrote the user's own places. It stands in, unless it missed the crash.
    let has_missed =
        failed.verdict() == Some(Verdict::RuntimeError) && !checked.contains(" panicked at ");
    let names_the_bundle = judged.contains(&format!("{SOURCE_FILE}:"));
    let text =
        if names_the_bundle && !checked.is_empty() && !has_missed { checked } else { judged };
    let without_backtrace = text.split("stack backtrace:").next().unwrap_or_default();
    excerpt::end(without_bundle_places(without_backtrace).as_bytes())
}

/// The same rules for a build with checks, which is given more of everything.
pub fn with_checks(judge: &Judge, program: Program) -> Judge {
    let mut judge = Judge { program, limits: checked_limits(judge.limits), ..judge.clone() };
    judge.variables.push(("RUST_BACKTRACE".into(), "1".into()));
    judge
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
fn without_bundle_places(stderr: &str) -> String {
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
