//! Applies the compiler's suggestions to a text.

use cargo_metadata::diagnostic::DiagnosticSpan;
use std::ops::Range;

#[derive(Debug, PartialEq)]
pub struct Edit {
    bytes: Range<usize>,
    replacement: String,
}

/// Edits that are made together or not at all.
pub type Fix = Vec<Edit>;

impl Edit {
    pub fn insertion(byte: usize, text: &str) -> Self {
        Self { bytes: byte..byte, replacement: text.into() }
    }

    pub fn suggested_by(span: &DiagnosticSpan) -> Option<Self> {
        Self::suggested_at(span.byte_start as usize..span.byte_end as usize, span)
    }

    pub fn suggested_at(bytes: Range<usize>, span: &DiagnosticSpan) -> Option<Self> {
        let mut replacement = span.suggested_replacement.clone()?;
        if bytes.is_empty() {
            // An insertion stays on its line, so that later lines keep their numbers.
            let code = replacement.split('\n').filter(|line| !line.trim_start().starts_with("//"));
            replacement = code.collect::<Vec<_>>().join(" ");
        }
        Some(Self { bytes, replacement })
    }

    /// Without the end that it leaves as it is, where another edit may lie, as in `::List<::Int>`.
    /// `None` if it lies outside `text`.
    fn narrowed(&self, text: &str) -> Option<Self> {
        let old = text.get(self.bytes.clone())?;
        let pairs = old.chars().rev().zip(self.replacement.chars().rev());
        let same: usize =
            pairs.take_while(|(old, new)| old == new).map(|(old, _)| old.len_utf8()).sum();
        let replacement = self.replacement[..self.replacement.len() - same].to_owned();
        Some(Self { bytes: self.bytes.start..self.bytes.end - same, replacement })
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.bytes.start < other.bytes.end && other.bytes.start < self.bytes.end
    }
}

pub fn have_same_places(first: &Fix, second: &Fix) -> bool {
    first.iter().map(|edit| &edit.bytes).eq(second.iter().map(|edit| &edit.bytes))
}

pub fn apply(fixes: &[Fix], mut text: String) -> String {
    for (bytes, replacement) in choose(fixes, &text).into_iter().rev() {
        text.replace_range(bytes, &replacement);
    }
    text
}

/// The edits to make, in order. Skips a fix that lies outside the text, or that overlaps or repeats
/// an earlier one.
pub fn choose(fixes: &[Fix], text: &str) -> Vec<(Range<usize>, String)> {
    let mut chosen: Vec<Edit> = Vec::new();
    for fix in fixes {
        let Some(fix) = fix.iter().map(|edit| edit.narrowed(text)).collect::<Option<Fix>>() else {
            continue;
        };
        let fits = |edit: &Edit| !chosen.iter().any(|old| old.overlaps(edit));
        // Code in a macro is reported once for each call.
        let is_repeat = fix.iter().all(|edit| chosen.contains(edit));
        if !is_repeat && fix.iter().all(fits) {
            chosen.extend(fix);
        }
    }
    chosen.sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));
    chosen.into_iter().map(|edit| (edit.bytes, edit.replacement)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edit(bytes: Range<usize>, replacement: &str) -> Edit {
        Edit { bytes, replacement: replacement.into() }
    }

    #[test]
    fn a_repeated_fix_is_made_once() {
        let parentheses = || vec![edit(0..0, "("), edit(3..3, ")")];
        assert_eq!(apply(&[parentheses(), parentheses()], "a+b".into()), "(a+b)");
    }

    #[test]
    fn a_path_inside_an_edited_path_is_edited_too() {
        let fixes = [vec![edit(0..8, "crate::A<::B>")], vec![edit(4..7, "crate::B")]];
        assert_eq!(apply(&fixes, "::A<::B>".into()), "crate::A<crate::B>");
    }

    #[test]
    fn a_fix_that_does_not_fit_is_skipped_whole() {
        let fixes =
            [vec![edit(0..2, "x")], vec![edit(3..4, "y"), edit(1..3, "z")], vec![edit(4..9, "")]];
        assert_eq!(apply(&fixes, "abcd".into()), "xcd");
    }
}
