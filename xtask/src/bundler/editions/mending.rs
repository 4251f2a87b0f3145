//! Mends code that the bundle's edition rejects, at the places that the compiler points at.
//!
//! In the bundle no macro is another crate's, so the compiler looks into them all. Every crate has
//! compiled under its own edition, so one of the errors listed here can have no other cause.

use super::edits::{self, Edit, Fix};
use super::lints;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
enum Remedy {
    /// The compiler's suggestion that has these words.
    Follow(&'static str),
    /// This goes before the code that the error points at. In a macro the compiler suggests nothing.
    Insert(&'static str),
    /// `panic!(message)` becomes `panic!("{}", message)`.
    FormatPanic,
}

/// An error's code or words of its message, with a remedy. The first that gives an edit is taken.
const REMEDIES: [(&str, Remedy); 12] = [
    // Older than 2018
    ("expected one of", Remedy::Follow("ignore the parameter name")),
    // Older than 2021
    ("E0782", Remedy::Insert("dyn ")),
    ("E0783", Remedy::Follow("..=")),
    ("format argument must be a string literal", Remedy::FormatPanic),
    // Older than 2024
    ("extern blocks must be unsafe", Remedy::Insert("unsafe ")),
    ("unsafe attribute used without unsafe", Remedy::Follow("wrap the attribute")),
    // Its wording changes from one compiler to the next.
    ("", Remedy::Follow("reference pattern")),
    ("", Remedy::Follow("implied reference")),
    ("", Remedy::Follow("unnecessary binding modifier")),
    // A returned `impl Trait` that now borrows more, whichever error of borrowing that causes.
    ("", Remedy::Follow("precise capturing")),
    // Newer than the bundle: an `impl Trait` that borrows less, and a temporary that lives longer.
    ("E0700", Remedy::Follow("capture")),
    ("E0597", Remedy::Follow("new local variable")),
];

/// `source` with edits for those errors among `diagnostics`. `None` if there is none to make.
pub fn mend(source: &str, diagnostics: &[Diagnostic]) -> Option<String> {
    let errors = diagnostics.iter().filter(|found| found.level == DiagnosticLevel::Error);
    let mut fixes: Vec<Fix> = Vec::new();
    for fix in errors.filter_map(|error| fix_for(error, source)) {
        // A function that captures two lifetimes gets two suggestions for one place. The first will do.
        if !fixes.iter().any(|earlier| edits::have_same_places(earlier, &fix)) {
            fixes.push(fix);
        }
    }
    if fixes.is_empty() {
        return None;
    }
    Some(edits::apply(&fixes, source.to_owned())).filter(|mended| mended != source)
}

fn fix_for(error: &Diagnostic, source: &str) -> Option<Fix> {
    let is_meant = |sign: &str| lints::code(error) == sign || error.message.contains(sign);
    let remedies = REMEDIES.iter().filter(|(sign, _)| is_meant(sign));
    remedies.map(|&(_, remedy)| edits_by(remedy, error, source)).find(|fix| !fix.is_empty())
}

fn edits_by(remedy: Remedy, error: &Diagnostic, source: &str) -> Fix {
    if let Remedy::Follow(words) = remedy {
        let help = error.children.iter().find(|help| help.message.contains(words));
        let spans = help.into_iter().flat_map(|help| &help.spans);
        return spans
            .filter_map(|span| Edit::suggested_at(bytes_of(span, source)?, span))
            .collect();
    }
    let primary = error.spans.iter().find(|span| span.is_primary);
    let Some(Range { start, end }) = primary.and_then(|span| bytes_of(span, source)) else {
        return Fix::new();
    };
    let (before, after) = (&source[..start], &source[end..]);
    match remedy {
        // `Trait::name` gets the error of a missing `dyn` when it is `name` that is missing.
        Remedy::Insert(text) if !after.trim_start().starts_with("::") => {
            vec![Edit::insertion(start, text)]
        }
        // The message may be the argument of some other macro, which hands it on.
        Remedy::FormatPanic if ends_with_panic(before) => {
            vec![Edit::insertion(start, "\"{}\", ")]
        }
        _ => Fix::new(),
    }
}

/// By lines and columns, since the compiler may have been given a judge's code around `source`.
fn bytes_of(span: &DiagnosticSpan, source: &str) -> Option<Range<usize>> {
    let offset = |line: usize, column: usize| {
        let earlier_lines = source.split_inclusive('\n').take(line.checked_sub(1)?);
        let line_start: usize = earlier_lines.map(str::len).sum();
        Some(line_start + source[line_start..].char_indices().nth(column.checked_sub(1)?)?.0)
    };
    // Every file but the bundle lies in a folder.
    if span.file_name.contains(['/', '\\']) {
        return None;
    }
    Some(offset(span.line_start, span.column_start)?..offset(span.line_end, span.column_end)?)
}

fn ends_with_panic(code: &str) -> bool {
    let callee = code.trim_end().strip_suffix('(').and_then(|it| it.trim_end().strip_suffix('!'));
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    callee.and_then(|path| path.trim_end().rsplit(|letter| !is_in_name(letter)).next())
        == Some("panic")
}

#[cfg(test)]
mod tests {
    use super::ends_with_panic;

    #[test]
    fn only_the_standard_panic_is_edited() {
        assert!(ends_with_panic("{ std::panic!(") && ends_with_panic("panic\n!\n(\n"));
        assert!(
            !ends_with_panic("my_panic!(")
                && !ends_with_panic("panic!(a, ")
                && !ends_with_panic("(")
        );
    }
}
