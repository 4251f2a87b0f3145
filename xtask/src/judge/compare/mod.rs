//! Whether an output is right.

mod difference;
mod hints;
mod json;
mod pieces;
mod text;
mod words;

pub use json::JsonRules;
pub use words::{Spacing, TextRules, Tolerance};

use super::ruling::Ruling;
use super::validator::{Protocol, Validator, ValidatorFiles};
use anyhow::{Result, bail};
use std::path::Path;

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

#[derive(Debug, PartialEq)]
pub enum Compared {
    /// With a reason to doubt it, if there is one.
    Right {
        doubt: Option<String>,
    },
    /// With what the checker said.
    Accepted {
        message: String,
    },
    Wrong {
        details: String,
    },
}

impl Comparison {
    pub fn compare(
        &self,
        input: &Path,
        expected: &[u8],
        actual: &[u8],
        files: &ValidatorFiles,
    ) -> Result<Compared> {
        match self {
            Self::Text(rules) => Ok(compare_text(*rules, expected, actual)),
            Self::Json(rules) => {
                let difference = rules.difference(&std::fs::read(input)?, expected, actual)?;
                let right = Compared::Right { doubt: None };
                Ok(difference.map_or(right, |details| Compared::Wrong { details }))
            }
            Self::Checker(checker) => ask_checker(checker, input, expected, actual, files),
        }
    }
}

/// Whether two texts are the same to a judge that forgives only what every judge does.
pub fn is_same_text(one: &[u8], other: &[u8]) -> bool {
    text::compare(TextRules::DEFAULT, one, other).is_ok()
}

fn compare_text(rules: TextRules, expected: &[u8], actual: &[u8]) -> Compared {
    match text::compare(rules, expected, actual) {
        Ok(agreement) => Compared::Right {
            doubt: agreement.unequal_integers.map(|(expected, actual)| {
                format!("{actual} passes for the integer {expected} only through `tolerance`")
            }),
        },
        Err(difference) => {
            let hint = hints::looser_setting(rules, expected, actual);
            let lines: Vec<String> = std::iter::once(difference.to_string()).chain(hint).collect();
            Compared::Wrong { details: lines.join("\n") }
        }
    }
}

fn ask_checker(
    checker: &Validator,
    input: &Path,
    expected: &[u8],
    actual: &[u8],
    files: &ValidatorFiles,
) -> Result<Compared> {
    let on_the_answer = || checker.check(input, expected, expected, &ValidatorFiles::new()?);
    let details = match checker.check(input, expected, actual, files)? {
        Ruling::Accepted { message } => return Ok(Compared::Accepted { message }),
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
    };
    Ok(Compared::Wrong { details })
}
