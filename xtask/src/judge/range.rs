//! Compares programs on every integer of a range, with as few processes as it can.
//!
//! Each program takes one n after another, a line each, and answers each on a line. When it goes
//! wrong partway, the cause may be the earlier calls: their time together, or a global variable
//! that they changed. A judge starts each case afresh. So the program is started again from that n,
//! and only a fault in its first answer counts.

use super::trial::Judge;
use super::verdict::Fault;
use crate::system::excerpt;
use crate::system::process::{Run, temporary};
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// Bounds the input that is written again at each restart.
const CALLS_PER_PROCESS: usize = 10_000;

/// The answers of a trusted program, one for each n. A fault of its own is an error. With
/// `reads_one_n`, it is started afresh for each.
pub fn answers(rust: &Judge, range: RangeInclusive<i64>, reads_one_n: bool) -> Result<Vec<String>> {
    let in_one_line = |run: &Run| run.stdout_text().trim().lines().join(" ");
    let (mut answers, mut n) = (Vec::new(), *range.start());
    while range.contains(&n) {
        let mut found = if reads_one_n {
            let inputs = inputs(n..=*range.end());
            let turns = inputs.iter().map(|input| (Vec::new(), input.as_bytes()));
            rust.job().run_each(turns)?.iter().map(in_one_line).collect()
        } else {
            finished_lines(&run_from(rust, n..=*range.end())?)
        };
        if found.is_empty() {
            let alone = run_from(rust, n..=n)?;
            ensure!(alone.succeeded(), "the Rust fails for n = {n}: {}", fault_of(&alone).details);
            found.push(in_one_line(&alone));
        }
        n += found.len() as i64;
        answers.append(&mut found);
    }
    Ok(answers)
}

/// What is wrong at the first n that the program gets wrong. `expected` has the answer for each n of
/// `range`, and `name` is such as "the .js".
pub fn first_fault(
    judge: &Judge,
    name: &str,
    range: RangeInclusive<i64>,
    mut expected: &[String],
) -> Result<Option<Fault>> {
    let mut n = *range.start();
    while let Some(first_expected) = expected.first() {
        let run = run_from(judge, n..=*range.end())?;
        let lines = finished_lines(&run);
        let Some(first_line) = lines.first() else {
            let fault = fault_of(&run);
            return Ok(Some(Fault { details: format!("for n = {n}: {}", fault.details), ..fault }));
        };
        let mut passed = 0;
        for (actual, expected) in lines.iter().zip(expected) {
            let input = format!("{}\n", n + passed as i64);
            if wrong_answer(judge, input.as_bytes(), expected.as_bytes(), actual)?.is_some() {
                break;
            }
            passed += 1;
        }
        if passed == 0 {
            let [actual, expected] =
                [first_line, first_expected].map(|text| excerpt::start(text.as_bytes()));
            let details = format!("for n = {n} {name} gives {actual}, and the Rust {expected}");
            return Ok(Some(Fault::wrong_answer(details)));
        }
        n += passed as i64;
        expected = &expected[passed..];
    }
    Ok(None)
}

/// What is wrong with one `line` of a program that answers many calls.
pub(super) fn wrong_answer(
    judge: &Judge,
    input: &[u8],
    expected: &[u8],
    line: &str,
) -> Result<Option<Fault>> {
    if expected == line.as_bytes() {
        return Ok(None);
    }
    let run = Run { stdout: line.into(), ..Run::default() };
    Ok(judge.assess(run, temporary::file(input)?.path(), Some(expected))?.fault)
}

fn run_from(judge: &Judge, range: RangeInclusive<i64>) -> Result<Run> {
    judge.job().input(temporary::file(inputs(range).concat().as_bytes())?.path()).run()
}

fn inputs(range: RangeInclusive<i64>) -> Vec<String> {
    range.take(CALLS_PER_PROCESS).map(|n| format!("{n}\n")).collect()
}

/// A program that was killed may have written half of its last line.
pub(super) fn finished_lines(run: &Run) -> Vec<String> {
    let text = run.stdout_text();
    let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    lines.map(|line| line.trim_end().to_owned()).collect()
}

pub(super) fn fault_of(run: &Run) -> Fault {
    Fault::of(run).unwrap_or(Fault::wrong_answer("it ends without an answer")).with_stderr(run)
}
