//! Writes the tokens one by one, with what goes between them.

use super::comments::Comments;
use super::gap::{self, Gap, INDENT_WIDTH};
use super::seam::{Break, Frame, FrameKind, Seam};
use super::token::{self, Written};
use crate::bundler::print::compact::needs_space;
use crate::bundler::syntax::atoms::{Atom, Class};
use crate::bundler::syntax::{CrateId, Sources};
use proc_macro2::TokenStream;

/// The files of the crates for which `is_own` holds keep their comments.
pub fn print(
    code: TokenStream,
    sources: &Sources,
    comments: &mut Comments,
    is_own: &dyn Fn(CrateId) -> bool,
) -> String {
    let (atoms, places) = token::read(code, sources);
    // A judge limits the bytes, and a quarter of a library's would be spaces.
    let uses_tabs = !places.iter().flatten().any(|place| is_own(place.file.krate));
    let mut writer = PageWriter {
        atoms: &atoms,
        places: &places,
        comments,
        is_own,
        page: Page { uses_tabs, ..Page::default() },
        shift: 0,
        frame: Frame::default(),
        outer_frames: Vec::new(),
        closed: None,
    };
    for index in 0..atoms.len() {
        writer.write_before(index);
        writer.write_atom(index);
    }
    writer.write_comments(places.last().and_then(Option::as_ref), None, Break::line(0));
    format!("{}\n", writer.page.text.trim())
}

struct PageWriter<'a> {
    atoms: &'a [Atom],
    places: &'a [Option<Written>],
    comments: &'a mut Comments,
    is_own: &'a dyn Fn(CrateId) -> bool,
    page: Page,
    /// How much deeper the current lines are indented than in their file.
    shift: isize,
    frame: Frame,
    outer_frames: Vec<Frame>,
    /// The frame that the last atom closed, if it did.
    closed: Option<FrameKind>,
}

impl<'a> PageWriter<'a> {
    fn write_before(&mut self, index: usize) {
        let (before, rest) = self.atoms.split_at(index);
        let (left, right) = (self.places[..index].last(), self.places[index].as_ref());
        let (Some(last), Some(left)) = (before.last(), left.map(Option::as_ref)) else {
            self.write_comments(None, right, Break::Nothing);
            return self.follow(right);
        };
        if let Some((left, gap)) = left.and_then(|left| Some((left, left.gap_up_to(right?)?))) {
            return self.write_gap(left, &gap);
        }

        let length_before = self.page.text.len();
        let edit =
            left.and_then(|left| Some((left, left.gap_before_edit(self.next_place(index)?)?)));
        if let Some((left, gap)) = edit.filter(|_| last.class != Class::Joined) {
            self.write_gap(left, &gap);
        } else {
            let (frame, closed) = (self.frame, self.closed);
            let seam = Seam { before, next: &rest[0], left, right, frame, closed };
            let mut chosen = seam.choose(self.shift);
            if last.text.starts_with("//") && !matches!(chosen, Break::Line { .. }) {
                chosen = Break::line(frame.inner_indent);
            }
            // Braces that were on one line close as they open.
            if last.text == "{" && matches!(chosen, Break::Line { .. }) {
                self.frame.kind = FrameKind::Block;
            }
            self.write_comments(left, right, chosen);
            self.follow(right);
        }
        if self.page.text.len() == length_before && needs_space(last, rest) {
            self.page.text.push(' ');
        }
    }

    /// The place of the first token from `index` on that has one, in the same statement.
    fn next_place(&self, index: usize) -> Option<&'a Written> {
        let rest = self.atoms[index..].iter().zip(&self.places[index..]);
        let mut in_statement = rest.take_while(|(atom, place)| place.is_some() || atom.text != ";");
        in_statement.find_map(|(_, place)| place.as_ref())
    }

    /// The lines of the code from `place` on move as far as its own line has.
    fn follow(&mut self, place: Option<&Written>) {
        let Some(place) = place else { return };
        self.shift = self.page.indent.cast_signed() - place.line_indent().cast_signed();
        if self.page.is_at_line_start() {
            self.frame.shift = self.shift;
        }
    }

    fn write_gap(&mut self, left: &Written, gap: &Gap) {
        if !(self.is_own)(left.file.krate) {
            return self.page.add_break(Break::like(gap, self.shift));
        }
        self.page.uses_tabs |= gap.space.contains("\n\t");
        for comment in &gap.comments {
            self.comments.take(comment.text);
            self.page.add_space(comment.space, self.shift);
            self.page.text += comment.text;
        }
        self.page.add_space(gap.space, self.shift);
    }

    /// Writes the break of a seam. Only one that starts a line has room for comments.
    fn write_comments(
        &mut self,
        left: Option<&'a Written>,
        right: Option<&'a Written>,
        chosen: Break,
    ) {
        let is_first = self.page.text.is_empty();
        let mut next_break = match chosen {
            Break::Line { .. } => chosen,
            _ if is_first => Break::line(0),
            _ => return self.page.add_break(chosen),
        };
        let is_own = |place: &&Written| (self.is_own)(place.file.krate);
        let found = self.comments.at_seam(left.filter(is_own), right.filter(is_own));
        for comment in found.trailing {
            self.page.text.extend([comment.space, comment.text]);
        }
        for comment in found.own_lines {
            let Break::Line { indent, is_after_blank } = next_break else { break };
            self.page.add_break(Break::Line { indent: self.frame.inner_indent, is_after_blank });
            self.page.text += comment.text;
            next_break = Break::Line { indent, is_after_blank: comment.has_blank_line_below };
        }
        self.page.add_break(next_break);
    }

    fn write_atom(&mut self, index: usize) {
        let (atom, place) = (&self.atoms[index], self.places[index].as_ref());
        self.page.text += &atom.text;
        self.closed = None;
        match atom.class {
            Class::Open => {
                let inner = Frame::new(&self.atoms[..=index], place, self.page.indent, self.shift);
                self.outer_frames.push(std::mem::replace(&mut self.frame, inner));
            }
            Class::Close => {
                let outer = self.outer_frames.pop().unwrap_or_default();
                let closed = std::mem::replace(&mut self.frame, outer);
                (self.closed, self.shift) = (Some(closed.kind), closed.outer_shift);
            }
            _ => {}
        }
    }
}

/// The text so far.
#[derive(Debug, Default)]
struct Page {
    text: String,
    /// That of the last line, which has its first token at `line_start`.
    indent: usize,
    line_start: usize,
    uses_tabs: bool,
}

impl Page {
    fn is_at_line_start(&self) -> bool {
        self.text.len() == self.line_start
    }

    fn add_break(&mut self, chosen: Break) {
        match chosen {
            Break::Nothing => {}
            Break::Space => self.text.push(' '),
            Break::Line { indent, is_after_blank } => {
                self.start_line(1 + usize::from(is_after_blank), indent);
            }
        }
    }

    /// White space as it was written, in code whose lines have moved by `shift`.
    fn add_space(&mut self, space: &str, shift: isize) {
        match gap::indent_after(space) {
            Some(indent) => {
                self.start_line(space.matches('\n').count(), indent.saturating_add_signed(shift));
            }
            None => self.text += space,
        }
    }

    fn start_line(&mut self, line_ends: usize, indent: usize) {
        let tabs = if self.uses_tabs { indent / INDENT_WIDTH } else { 0 };
        let spaces = indent - tabs * INDENT_WIDTH;
        for (letter, count) in [('\n', line_ends), ('\t', tabs), (' ', spaces)] {
            self.text.extend(std::iter::repeat_n(letter, count));
        }
        (self.indent, self.line_start) = (indent, self.text.len());
    }
}
