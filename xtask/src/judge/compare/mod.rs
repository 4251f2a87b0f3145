//! Whether an output is right.

mod difference;
mod hints;
mod json;
mod pieces;
mod text;
mod words;

pub use json::JsonRules;
pub use words::{Spacing, TextRules, Tolerance};

use super::outcome::Outcome;
use super::ruling::Ruling;
use super::validator::{CaseFiles, Protocol, Validator};
use super::verdict::Fault;
use anyhow::{Result, bail};
use itertools::Itertools;

#[derive(Clone, Debug)]
pub enum Comparison {
    Text(TextRules),
    /// The answer of a function.
    Json(JsonRules),
    Checker(Validator),
}

impl Default for Comparison {
    fn default() -> Self {
        Self::Text(TextRules::DEFAULT)
    }
}

impl Comparison {
    /// Judges the output, unless there is no answer or the run has a fault of its own.
    pub fn judge(&self, mut outcome: Outcome, files: &CaseFiles) -> Result<Outcome> {
        let Some(expected) = files.answer.filter(|_| outcome.fault.is_none()) else {
            return Ok(outcome);
        };
        let actual = &outcome.run.stdout;
        let difference = match self {
            Self::Text(rules) => text_difference(*rules, expected, &mut outcome),
            Self::Json(rules) => {
                rules.difference(&std::fs::read(&files.input)?, expected, actual)?
            }
            Self::Checker(checker) => ask_checker(checker, files, &mut outcome)?,
        };
        Ok(Outcome { fault: difference.map(Fault::wrong_answer), ..outcome })
    }
}

/// Whether two texts are the same to a judge that forgives only what every judge does.
pub fn is_same_text(one: &[u8], other: &[u8]) -> bool {
    text::compare(TextRules::DEFAULT, one, other).is_ok()
}

/// What is wrong with the output. One that is right may add a doubt to the outcome.
fn text_difference(rules: TextRules, expected: &[u8], outcome: &mut Outcome) -> Option<String> {
    match text::compare(rules, expected, &outcome.run.stdout) {
        Ok(agreement) => {
            let (expected, actual) = agreement.unequal_integers?;
            let doubt =
                format!("{actual} passes for the integer {expected} only through `tolerance`");
            outcome.doubts.push(doubt);
            None
        }
        Err(difference) => {
            let hint = hints::looser_setting(rules, expected, &outcome.run.stdout);
            Some(std::iter::once(difference.to_string()).chain(hint).join("\n"))
        }
    }
}

/// Why it rejects the output. If it accepts that, the outcome gets its message.
fn ask_checker(
    checker: &Validator,
    files: &CaseFiles,
    outcome: &mut Outcome,
) -> Result<Option<String>> {
    let expected = files.answer.unwrap_or_default();
    let on_the_answer = || checker.check(&CaseFiles::new(&files.input, files.answer)?, expected);
    Ok(Some(match checker.check(files, &outcome.run.stdout)? {
        Ruling::Accepted { message } => {
            outcome.message = message;
            return Ok(None);
        }
        // Under Kattis no crash looks like a verdict, and an answer file need be no output.
        Ruling::Rejected { details } if checker.protocol == Protocol::Kattis => details,
        Ruling::Rejected { details } => match on_the_answer() {
            Ok(Ruling::Accepted { .. }) | Err(_) => details,
            Ok(_) => details + "\nit rejects the expected output too, so it may be broken",
        },
        Ruling::Crashed { details, .. } => match on_the_answer() {
            Ok(Ruling::Crashed { .. }) => {
                bail!("{details}\nit crashes on the expected output too, so the fault is its own")
            }
            _ => details + "\nthe fault may be its own",
        },
    }))
}
