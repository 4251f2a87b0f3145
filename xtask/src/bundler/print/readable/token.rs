//! Where each token was written, and what stood around it there.

use super::gap::{self, Gap};
use crate::bundler::syntax::atoms::{Atom, Enclosure, atoms, with_doc_comments};
use crate::bundler::syntax::{MADE_UP_SPACE, SourceFile, Sources};
use proc_macro2::TokenStream;
use std::ops::Range;
use std::rc::Rc;

#[derive(Debug)]
pub struct Written {
    pub file: Rc<SourceFile>,
    pub bytes: Range<usize>,
}

/// The atoms of `code`, and for each its place, unless the bundler made or changed it.
pub fn read(code: TokenStream, sources: &Sources) -> (Vec<Atom>, Vec<Option<Written>>) {
    let mut atoms = with_doc_comments(atoms(code, Enclosure::List));
    // An invisible group has spaces for its brackets.
    atoms.retain(|atom| atom.text != " ");
    let place_of = |atom: &Atom| {
        let (file, bytes) = (sources.file_of(atom.span)?, atom.span.byte_range());
        (file.text.get(bytes.clone())? == atom.text).then_some(Written { file, bytes })
    };
    let places = atoms.iter().map(place_of).collect();
    (atoms, places)
}

/// Whether `code` is one stretch of a file, and so is printed with the spaces that it has there.
pub fn is_unbroken(code: TokenStream, sources: &Sources) -> bool {
    let (_, places) = read(code, sources);
    places.windows(2).all(|pair| match pair {
        [Some(left), Some(right)] => left.gap_up_to(right).is_some(),
        _ => false,
    })
}

impl Written {
    pub fn gap_after(&self) -> Gap<'_> {
        Gap::at(&self.file.text, self.bytes.end)
    }

    /// `None` unless `next` is the token after this one.
    pub fn gap_up_to(&self, next: &Self) -> Option<Gap<'_>> {
        let gap = Rc::ptr_eq(&self.file, &next.file).then(|| self.gap_after())?;
        (gap.end == next.bytes.start && !gap.is_made_up()).then_some(gap)
    }

    /// The gap after this token, if no more lies between it and `next` than the start of one line's
    /// code, such as a `crate` that was respelled.
    pub fn gap_before_edit(&self, next: &Self) -> Option<Gap<'_>> {
        let gap = Rc::ptr_eq(&self.file, &next.file).then(|| self.gap_after())?;
        let edited = self.file.text.get(gap.end..next.bytes.start)?;
        (!edited.contains(['\n', ';', ',', '}', MADE_UP_SPACE]) && !gap.is_made_up()).then_some(gap)
    }

    /// What follows its gap.
    pub fn code_after(&self) -> &str {
        &self.file.text[self.gap_after().end..]
    }

    /// `None` if nobody chose it.
    pub fn space_before(&self) -> Option<&str> {
        let before = &self.file.text[..self.bytes.start];
        Some(&before[before.trim_end().len()..]).filter(|space| !space.contains(MADE_UP_SPACE))
    }

    /// Whether its author put a macro's `$name` after it.
    pub fn precedes_variable(&self) -> bool {
        self.code_after().starts_with('$') && !self.gap_after().is_made_up()
    }

    /// Whether it comes after a macro's `$name`.
    pub fn follows_variable(&self) -> bool {
        let before = self.file.text[..self.bytes.start].trim_end();
        before
            .trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_')
            .ends_with('$')
    }

    /// Its own line up to it, then the earlier ones.
    fn lines_back(&self) -> impl Iterator<Item = &str> {
        self.file.text[..self.bytes.start].rsplit('\n')
    }

    pub fn line_indent(&self) -> usize {
        self.lines_back().next().map_or(0, gap::indent_of)
    }

    /// Looks past its comments and attributes.
    pub fn has_blank_line_above(&self) -> bool {
        let is_about_it = |line: &&str| line.starts_with("//") || line.starts_with("#[");
        let mut above = self.lines_back().skip(1).map(str::trim).skip_while(is_about_it);
        self.space_before().is_some() && above.next().is_some_and(str::is_empty)
    }
}
