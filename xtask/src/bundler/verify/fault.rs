//! Why a shaken program was not accepted, and the clues that this gives to what it lacks.

use super::compile::is_error;
use super::ir::Difference;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpanLine};
use itertools::Itertools;
use std::collections::BTreeSet;

#[derive(Debug)]
pub enum BundleFault {
    /// The compiler's errors.
    DoesNotCompile(Vec<Diagnostic>),
    Differs(Difference),
}

/// The names that one error or difference mentions.
pub type Clue = BTreeSet<String>;

impl BundleFault {
    pub fn of_errors(diagnostics: &[Diagnostic]) -> Self {
        Self::DoesNotCompile(diagnostics.iter().filter(|error| is_error(error)).cloned().collect())
    }

    pub fn clues(&self) -> Vec<Clue> {
        match self {
            Self::DoesNotCompile(errors) => errors.iter().map(mentioned_names).unique().collect(),
            Self::Differs(Difference { place, missing }) => {
                missing.iter().chain([place]).map(|path| words(path).collect()).collect()
            }
        }
    }
}

/// The words between backquotes in an error and its notes, those of its suggestions, and those of
/// the code that it points at.
pub fn mentioned_names(error: &Diagnostic) -> Clue {
    // A list that starts so is of what the program has, not of what it lacks.
    let is_list = |note: &&Diagnostic| note.message.starts_with("the following other");
    let mut names = Clue::new();
    for part in error.children.iter().filter(|note| !is_list(note)).chain([error]) {
        let labels = part.spans.iter().filter_map(|span| span.label.as_ref());
        for message in labels.chain([&part.message]) {
            names.extend(message.split('`').skip(1).step_by(2).flat_map(words));
        }
        let suggestions =
            part.spans.iter().filter_map(|span| span.suggested_replacement.as_deref());
        names.extend(suggestions.flat_map(words));
    }
    for span in error.spans.iter().filter(|span| span.is_primary) {
        names.extend(span.text.iter().flat_map(|line| words(&highlighted(line)).collect_vec()));
    }
    names
}

/// The code that is pointed at, with the rest of a path that it starts.
fn highlighted(line: &DiagnosticSpanLine) -> String {
    let length = line.highlight_end.saturating_sub(line.highlight_start);
    let mut letters = line.text.chars().skip(line.highlight_start.saturating_sub(1));
    let mut code: String = letters.by_ref().take(length).collect();
    code.extend(letters.take_while(|&letter| letter.is_alphanumeric() || "_:".contains(letter)));
    code
}

pub fn words(text: &str) -> impl Iterator<Item = String> {
    let pieces = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    pieces.filter(|piece| !piece.is_empty()).map(String::from)
}
