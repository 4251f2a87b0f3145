//! The edits that `cargo fix --edition` would make to older crates, kept in memory.

use super::edits::{self, Edit, Fix};
use super::hazards::Hazard;
use super::lints::{self, EditionChange};
use crate::bundler::syntax::real_path;
use cargo_metadata::CompilerMessage;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(Debug, Default)]
pub struct Migration {
    fixes: HashMap<PathBuf, Vec<Fix>>,
    /// What the compiler found, and had no sure edit for.
    pub unmended: Vec<Unmended>,
}

#[derive(Debug)]
pub struct Unmended {
    pub file: PathBuf,
    pub line: usize,
    pub hazard: Hazard,
}

impl Migration {
    /// Takes note of one of the messages of a `cargo check` that was given the `lint_flags`.
    pub fn add(&mut self, message: &CompilerMessage, workspace: &Path) {
        let diagnostic = &message.message;
        let Some((since, change)) = lints::change_reported_by(diagnostic) else { return };
        if since <= lints::year(message.target.edition) {
            return;
        }
        let file = |span: &DiagnosticSpan| real_path(&workspace.join(&span.file_name));
        let mut suggestions = diagnostic.children.iter().map(|help| safe_spans(help, change));
        let suggestion = suggestions.find(|spans| !spans.is_empty());
        if let Some(spans) = suggestion {
            let fixes = self.fixes.entry(file(spans[0])).or_default();
            fixes.push(spans.into_iter().filter_map(Edit::suggested_by).collect());
        } else if let Some(hazard) = Hazard::reported_by(diagnostic)
            && let Some(span) = diagnostic.spans.iter().find(|span| span.is_primary)
        {
            self.unmended.push(Unmended { file: file(span), line: span.line_start, hazard });
        }
    }

    /// `text` is the file at `path` as it is on disk.
    pub fn apply(&self, path: &Path, text: String) -> String {
        match self.fixes.get(&real_path(path)) {
            Some(fixes) => edits::apply(fixes, text),
            None => text,
        }
    }

    pub fn has_edits(&self, real_path: &Path) -> bool {
        self.fixes.contains_key(real_path)
    }

    /// What [`apply`](Self::apply) would replace, and with what.
    pub fn edits(&self, path: &Path, text: &str) -> Vec<(Range<usize>, String)> {
        edits::choose(self.fixes.get(&real_path(path)).map_or(&[], Vec::as_slice), text)
    }
}

/// The parts of a suggestion, if it is safe to follow.
///
/// The compiler is unsure of one that lies in a macro, or that names an `impl Trait` argument. Those
/// are safe for a loud change, unless they lengthen a list of parameters that callers may spell out.
fn safe_spans(suggestion: &Diagnostic, change: EditionChange) -> Vec<&DiagnosticSpan> {
    let lengthens_list = suggestion
        .spans
        .iter()
        .any(|span| span.suggested_replacement.as_ref().is_some_and(|text| text.starts_with(", ")));
    let is_safe = |span: &&DiagnosticSpan| match span.suggestion_applicability {
        Some(Applicability::MachineApplicable) => true,
        Some(Applicability::MaybeIncorrect) => change == EditionChange::Loud && !lengthens_list,
        _ => false,
    };
    suggestion.spans.iter().filter(is_safe).collect()
}
