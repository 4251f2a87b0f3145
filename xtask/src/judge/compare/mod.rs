//! Whether an output is right.

mod difference;
mod hints;
mod json;
mod text;
mod words;

pub use json::JsonRules;
pub use words::{Spacing, TextRules, Tolerance};

use super::validator::Validator;
use anyhow::Result;
use std::path::Path;

#[derive(Clone, Debug)]
pub enum Comparison {
    Text(TextRules),
    /// The answer of a function.
    Json(JsonRules),
    Checker(Validator),
}

#[derive(Debug, PartialEq)]
pub enum Compared {
    /// With a reason to doubt it, if there is one.
    Right {
        doubt: Option<String>,
    },
    Wrong {
        details: String,
    },
}

impl Comparison {
    pub fn compare(&self, input: &Path, expected: &[u8], actual: &[u8]) -> Result<Compared> {
        match self {
            Self::Text(rules) => Ok(compare_text(*rules, expected, actual)),
            Self::Json(rules) => Ok(match rules.difference(expected, actual)? {
                Some(details) => Compared::Wrong { details },
                None => Compared::Right { doubt: None },
            }),
            Self::Checker(checker) => ask_checker(checker, input, expected, actual),
        }
    }
}

/// Whether two texts are the same to a judge that forgives only what every judge does.
pub fn is_same_text(one: &[u8], other: &[u8]) -> bool {
    text::compare(TextRules::EXACT, one, other).is_ok()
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
) -> Result<Compared> {
    let Some(mut details) = checker.check(input, expected, actual)? else {
        return Ok(Compared::Right { doubt: None });
    };
    // A script that crashes often exits with the status that means "wrong".
    if checker.check(input, expected, expected).is_ok_and(|rejection| rejection.is_some()) {
        details += "\nit rejects the expected output too, so it may be broken";
    }
    Ok(Compared::Wrong { details })
}
