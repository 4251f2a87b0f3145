//! What goes between two tokens that did not follow each other in a source file.

use super::gap::{self, Gap, INDENT_WIDTH};
use super::token::Written;
use crate::bundler::syntax::atoms::{Atom, Class};
use crate::bundler::syntax::tokens::is_keyword;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Break {
    Nothing,
    Space,
    Line { indent: usize, is_after_blank: bool },
}

/// A pair of brackets that is open, or the file itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub kind: FrameKind,
    /// That of the line on which it opens.
    pub outer_indent: usize,
    pub inner_indent: usize,
    /// How far that line has moved.
    pub outer_shift: isize,
    /// How far the lines of its current statement have moved.
    pub shift: isize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FrameKind {
    /// Braces in which each statement or item starts a line.
    #[default]
    Block,
    Attribute,
    /// The braces of `use a::{b, c}`.
    Imports,
    Other,
}

pub struct Seam<'a> {
    /// All the atoms before it, of which there is at least one.
    pub before: &'a [Atom],
    pub next: &'a Atom,
    pub left: Option<&'a Written>,
    pub right: Option<&'a Written>,
    pub frame: Frame,
    /// The frame that the last atom closed, if it did.
    pub closed: Option<FrameKind>,
}

impl Break {
    pub fn line(indent: usize) -> Self {
        Self::Line { indent, is_after_blank: false }
    }

    /// A gap without its comments, in code whose lines have moved by `shift`.
    pub fn like(gap: &Gap, shift: isize) -> Self {
        match gap.indent() {
            Some(indent) => Self::Line {
                indent: indent.saturating_add_signed(shift),
                is_after_blank: gap.has_blank_line(),
            },
            None if gap.start == gap.end => Self::Nothing,
            None => Self::Space,
        }
    }
}

impl Frame {
    /// For the bracket that `atoms` end with, on a line with `outer_indent`.
    pub fn new(atoms: &[Atom], place: Option<&Written>, outer_indent: usize, shift: isize) -> Self {
        let gap = place.map(Written::gap_after).filter(|gap| !gap.is_made_up());
        let written_indent = gap.as_ref().and_then(Gap::indent);
        let holds_repetition = place.is_some_and(|place| place.code_after().starts_with("$("));
        let texts: Vec<&str> = atoms.iter().rev().take(3).map(|atom| atom.text.as_str()).collect();
        let kind = match texts[..] {
            ["[", "#", ..] | ["[", "!", "#"] => FrameKind::Attribute,
            ["{", ":", ":"] => FrameKind::Imports,
            ["{", ..] if gap.is_none() || written_indent.is_some() || holds_repetition => {
                FrameKind::Block
            }
            _ => FrameKind::Other,
        };
        let inner_indent = written_indent.map(|indent| indent.saturating_add_signed(shift));
        let inner_indent = inner_indent.unwrap_or(outer_indent + INDENT_WIDTH);
        Self { kind, outer_indent, inner_indent, outer_shift: shift, shift }
    }
}

impl Seam<'_> {
    /// `shift` is how far the lines of the code on the left have moved.
    pub fn choose(&self, shift: isize) -> Break {
        let (last, frame) = (self.last(), self.frame);
        let right_space = self.right.and_then(Written::space_before);
        let starts_line = right_space.is_some_and(|space| space.contains('\n'));
        let is_block = frame.kind == FrameKind::Block;
        if last.class == Class::Joined || last.class == Class::Open && self.is_closing() {
            Break::Nothing
        } else if self.is_closing() && (is_block || starts_line) {
            Break::line(frame.outer_indent)
        } else if is_block && self.starts_statement()
            || (starts_line || self.left_ends_line()) && self.starts_element()
        {
            Break::Line { indent: frame.inner_indent, is_after_blank: self.wants_blank_line() }
        } else if let Some(left) = self.left.filter(|left| left.precedes_variable()) {
            // The macro's author has said what goes before a variable.
            Break::like(&left.gap_after(), shift)
        } else if let Some(space) = right_space.filter(|_| self.right_decides()) {
            match gap::indent_after(space) {
                Some(indent) => Break::line(indent.saturating_add_signed(frame.shift)),
                None if space.is_empty() => Break::Nothing,
                None => Break::Space,
            }
        } else if self.is_usually_spaced() {
            Break::Space
        } else {
            Break::Nothing
        }
    }

    fn last(&self) -> &Atom {
        &self.before[self.before.len() - 1]
    }

    fn is_closing(&self) -> bool {
        self.next.class == Class::Close
    }

    /// Counts only where the right side cannot tell.
    fn left_ends_line(&self) -> bool {
        let gap = self.left.filter(|_| self.right.is_none()).map(Written::gap_after);
        gap.is_some_and(|gap| gap.indent().is_some() && !gap.is_made_up())
    }

    fn starts_statement(&self) -> bool {
        let may_start_one = match self.next.class {
            Class::Word => !["else", "as"].contains(&self.next.text.as_str()),
            _ => self.next.text == "#" || self.next.is_doc_comment(),
        };
        let last = self.last();
        last.class == Class::Open
            || last.text == ";"
            || last.is_doc_comment()
            || self.closed == Some(FrameKind::Attribute)
            || last.text == "}" && may_start_one
    }

    /// A field, an arm or an argument, or else a statement.
    fn starts_element(&self) -> bool {
        self.last().text == "," || self.starts_statement()
    }

    fn wants_blank_line(&self) -> bool {
        let left_gap = self.left.map(Written::gap_after).filter(|gap| !gap.is_made_up());
        let was_apart = left_gap.is_some_and(|gap| gap.has_blank_line())
            || self.right.is_some_and(Written::has_blank_line_above);
        let has_made_attribute = self.right.is_none() && self.next.text == "#";
        let follows_inner_doc =
            self.last().text.starts_with("//!") && !self.next.text.starts_with("//!");
        follows_inner_doc
            || ["}", ";"].contains(&self.last().text.as_str())
                && (was_apart || has_made_attribute || self.closed == Some(FrameKind::Block))
    }

    /// Whether the left side only stands in for what the right side was written after.
    fn right_decides(&self) -> bool {
        let is_replacement = self.left.is_none()
            && matches!(self.last().class, Class::Word | Class::Literal)
            && self.next.class != Class::Word;
        is_replacement || self.right.is_some_and(Written::follows_variable)
    }

    /// As rustfmt would have it, as far as tokens can tell. `<` and `>` are taken for brackets.
    fn is_usually_spaced(&self) -> bool {
        let (last, next) = (self.last(), self.next);
        let is_operator =
            self.before.iter().nth_back(1).is_some_and(|it| it.class == Class::Joined);
        let defines_macro =
            self.before.iter().nth_back(1).is_some_and(|it| it.text == "macro_rules");
        let ends_operand = match last.class {
            Class::Word => !is_keyword(&last.text) || ["pub", "impl", "_"].contains(&&*last.text),
            Class::Punct => last.text == ">" && !is_operator,
            _ => last.class == Class::Close,
        };
        match (last.text.as_str(), next.text.as_str()) {
            (_, "," | ";" | "." | "?" | ")" | "]") | ("(" | "[" | "." | "#" | "$", _) => false,
            ("{", _) | (_, "}") => self.frame.kind != FrameKind::Imports,
            (":", _) => !is_operator,
            ("!", _) if defines_macro => true,
            ("&" | "!" | "<", _) => is_operator,
            (_, ":" | "(" | "[") => !ends_operand,
            (_, "!" | "<" | ">") if next.class == Class::Punct => !ends_operand,
            _ => true,
        }
    }
}
