//! The comments of the user's own code that belong at a seam. A comment goes if its code does.

use super::gap::{self, Comment, Gap};
use super::token::Written;
use crate::bundler::syntax::{SourceFile, tokens};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// What is known of the files of one bundle.
#[derive(Debug, Default)]
pub struct Comments {
    /// By file, and by where a token starts: where the gap starts that describes it.
    leading_gaps: HashMap<*const SourceFile, HashMap<usize, usize>>,
    /// A macro's body may be printed many times, and its comments are printed once.
    printed: HashSet<*const u8>,
}

#[derive(Debug, Default)]
pub struct AtSeam<'a> {
    /// For the end of the left side's line.
    pub trailing: Vec<Comment<'a>>,
    pub own_lines: Vec<OwnLine<'a>>,
}

#[derive(Debug)]
pub struct OwnLine<'a> {
    pub text: &'a str,
    pub has_blank_line_below: bool,
}

impl Comments {
    /// False if it has been printed already.
    pub fn take(&mut self, text: &str) -> bool {
        self.printed.insert(text.as_ptr())
    }

    pub fn at_seam<'a>(
        &mut self,
        left: Option<&'a Written>,
        right: Option<&'a Written>,
    ) -> AtSeam<'a> {
        let mut found = AtSeam::default();
        if let Some(left) = left {
            let gap = left.gap_after();
            let ends_file = gap.end == left.file.text.len();
            if ends_file || gap.indent().is_some() {
                found.trailing.extend(&gap.comments[..trailing_count(&gap)]);
            }
            found.own_lines.extend(if ends_file { own_lines(&gap) } else { headings(&gap) });
        }
        if let Some(right) = right {
            let text = &right.file.text;
            let starts = self.leading_gaps.entry(Rc::as_ptr(&right.file)).or_insert_with(|| {
                found.own_lines.extend(headings(&Gap::at(text, 0)));
                let mut starts = HashMap::new();
                find_leading_gaps(right.file.tokens.clone(), 0, &mut starts);
                starts
            });
            if let Some(&start) = starts.get(&right.bytes.start) {
                found.own_lines.extend(own_lines(&Gap::at(text, start)));
            }
        }
        found.trailing.retain(|comment| self.take(comment.text));
        found.own_lines.retain(|comment| self.take(comment.text));
        found
    }
}

/// How many comments are on the line of the token before them.
fn trailing_count(gap: &Gap) -> usize {
    let is_trailing = |comment: &&Comment| gap.start > 0 && !comment.space.contains('\n');
    gap.comments.iter().take_while(is_trailing).count()
}

fn own_lines<'a>(gap: &Gap<'a>) -> Vec<OwnLine<'a>> {
    let spaces_below = gap.comments.iter().skip(1).map(|comment| comment.space).chain([gap.space]);
    let comments = gap.comments.iter().zip(spaces_below).skip(trailing_count(gap));
    let own_line = |(comment, below): (&Comment<'a>, &str)| OwnLine {
        text: comment.text,
        has_blank_line_below: gap::has_blank_line(below),
    };
    comments.map(own_line).collect()
}

/// The comments that an empty line parts from the code below. They outlive that code.
fn headings<'a>(gap: &Gap<'a>) -> Vec<OwnLine<'a>> {
    let mut comments = own_lines(gap);
    while comments.pop_if(|last| !last.has_blank_line_below).is_some() {}
    comments
}

/// A token's leading gap is the one before its attributes, which may have been dropped.
/// Returns where the last token of `code` ends.
fn find_leading_gaps(
    code: TokenStream,
    mut end: usize,
    starts: &mut HashMap<usize, usize>,
) -> usize {
    let (code, mut gap_start) = (tokens::list(code), end);
    for (index, token) in code.iter().enumerate() {
        let bytes = token.span().byte_range();
        starts.entry(bytes.start).or_insert(gap_start);
        let is_in_attribute = tokens::attribute(&code[index..]).is_some()
            || tokens::attribute(&code[index.saturating_sub(1)..])
                .is_some_and(|(_, length)| length == 2);
        end = end.max(bytes.end);
        if is_in_attribute {
            continue;
        }
        // All the tokens of a doc comment lie in the same place.
        if let TokenTree::Group(group) = token
            && group.span_open().source_text().is_some_and(|bracket| bracket != "/")
        {
            let last_end = find_leading_gaps(group.stream(), bytes.start + 1, starts);
            starts.insert(bytes.end - 1, last_end);
        }
        gap_start = end;
    }
    end
}
