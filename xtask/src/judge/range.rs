//! Compares programs on every integer of a range, with as few processes as it can.
//!
//! Each program takes one n after another, a line each, and answers each on a line. When it goes
//! wrong partway, the cause may be the earlier calls: their time together, or a global variable
//! that they changed. A judge starts each case afresh. So the program is started again from that n,
//! and only a fault in its first answer counts.

use super::compare::Compared;
use super::trial::Judge;
use super::validator::ValidatorFiles;
use super::verdict::Fault;
use crate::system::excerpt;
use crate::system::process::{Run, temporary};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// Bounds the input that is written again at each restart.
const CALLS_PER_PROCESS: usize = 10_000;

/// The first n that a program gets wrong.
#[derive(Debug)]
pub enum RangeFailure {
    Differs { n: i64, actual: String, expected: String },
    Fails { n: i64, fault: Fault },
}

/// The answers of a trusted program, one for each n. A fault of its own is an error.
pub fn answers(rust: &Judge, range: RangeInclusive<i64>) -> Result<Vec<String>> {
    let mut answers = Vec::new();
    let mut n = *range.start();
    while range.contains(&n) {
        let run = run_from(rust, n..=*range.end())?;
        let lines = finished_lines(&run);
        if lines.is_empty() {
            bail!("the Rust fails for n = {n}: {}", fault_of(&run).details);
        }
        n += lines.len() as i64;
        answers.extend(lines);
    }
    Ok(answers)
}

/// The same from a program that reads a single n, and so is started afresh for each.
pub fn answers_afresh(rust: &Judge, range: RangeInclusive<i64>) -> Result<Vec<String>> {
    let inputs = range.map(|n| format!("{n}\n")).collect_vec();
    let mut answers = Vec::new();
    while let Some(n) = inputs.get(answers.len()) {
        let turns = inputs[answers.len()..].iter().map(|n| (Vec::new(), n.as_bytes()));
        let mut runs = rust.job().run_each(turns.take(CALLS_PER_PROCESS))?;
        if runs.is_empty() {
            let run = rust.job().input(temporary::file(n.as_bytes())?.path()).run()?;
            ensure!(
                run.succeeded(),
                "the Rust fails for n = {}: {}",
                n.trim(),
                fault_of(&run).details
            );
            runs.push(run);
        }
        answers.extend(runs.iter().map(|run| run.stdout_text().trim().lines().join(" ")));
    }
    Ok(answers)
}

/// `expected` has the answer for each n of `range`.
pub fn first_failure(
    judge: &Judge,
    range: RangeInclusive<i64>,
    expected: &[String],
) -> Result<Option<RangeFailure>> {
    let mut n = *range.start();
    let mut expected = expected;
    while let Some(first_expected) = expected.first() {
        let run = run_from(judge, n..=*range.end())?;
        let lines = finished_lines(&run);
        let mut passed = 0;
        for (actual, expected) in lines.iter().zip(expected) {
            if !is_right(judge, n + passed as i64, expected, actual)? {
                break;
            }
            passed += 1;
        }
        if passed == 0 {
            return Ok(Some(match lines.into_iter().next() {
                Some(actual) => {
                    RangeFailure::Differs { n, actual, expected: first_expected.clone() }
                }
                None => RangeFailure::Fails { n, fault: fault_of(&run) },
            }));
        }
        n += passed as i64;
        expected = &expected[passed..];
    }
    Ok(None)
}

fn is_right(judge: &Judge, n: i64, expected: &str, actual: &str) -> Result<bool> {
    if expected == actual {
        return Ok(true);
    }
    let input = temporary::file(format!("{n}\n").as_bytes())?;
    let compared = judge.rules.comparison.compare(
        input.path(),
        expected.as_bytes(),
        actual.as_bytes(),
        &ValidatorFiles::new()?,
    );
    Ok(!matches!(compared?, Compared::Wrong { .. }))
}

fn run_from(judge: &Judge, range: RangeInclusive<i64>) -> Result<Run> {
    let input = temporary::file((range.take(CALLS_PER_PROCESS).join("\n") + "\n").as_bytes())?;
    judge.job().input(input.path()).run()
}

/// A program that was killed may have written half of its last line.
pub(super) fn finished_lines(run: &Run) -> Vec<String> {
    let text = run.stdout_text();
    let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    lines.map(|line| line.trim_end().to_owned()).collect()
}

pub(super) fn fault_of(run: &Run) -> Fault {
    let fault = Fault::of(run).unwrap_or(Fault::wrong_answer("it ends without an answer"));
    let details = format!("{}\n{}", fault.details, excerpt::end(&run.stderr));
    Fault { details: details.trim_end().to_owned(), ..fault }
}
