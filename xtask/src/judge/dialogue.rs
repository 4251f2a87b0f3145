//! The last lines that a solver and an interactor said to each other.

use crate::system::excerpt;
use std::collections::VecDeque;
use std::fmt;

const KEPT_LINES: usize = 12;
/// More of a line than is ever shown.
const KEPT_LINE_BYTES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    Solver,
    Interactor,
}

#[derive(Debug)]
pub struct Line {
    speaker: Speaker,
    text: Vec<u8>,
    is_complete: bool,
    /// How much of the text has been given to `on_line`.
    shown_bytes: Option<usize>,
}

impl Line {
    fn show_if_new(&mut self, on_line: impl Fn(&Line)) {
        let length = self.text.trim_ascii_end().len();
        if self.shown_bytes.replace(length) != Some(length) {
            on_line(self);
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let direction = match self.speaker {
            Speaker::Solver => "solver     >",
            Speaker::Interactor => "interactor <",
        };
        write!(formatter, "{direction} {}", excerpt::start(&self.text))
    }
}

#[derive(Debug, Default)]
pub struct Dialogue {
    lines: VecDeque<Line>,
    dropped_lines: usize,
}

impl Dialogue {
    /// Adds what `speaker` wrote, and calls `on_line` for each line that is complete or answered.
    pub fn record(&mut self, speaker: Speaker, bytes: &[u8], on_line: impl Fn(&Line)) {
        // A reply can come before the line break of the line that it answers.
        for line in self.lines.iter_mut().filter(|line| line.speaker != speaker) {
            line.show_if_new(&on_line);
        }
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            let line = self.open_line(speaker);
            let room = KEPT_LINE_BYTES.saturating_sub(line.text.len());
            line.text.extend(piece.iter().take(room));
            line.is_complete = piece.ends_with(b"\n");
            if line.is_complete {
                line.show_if_new(&on_line);
            }
        }
    }

    /// Whether the last thing said is a whole line of the solver's.
    pub fn awaits_interactor(&self) -> bool {
        self.lines.back().is_some_and(|line| line.speaker == Speaker::Solver && line.is_complete)
    }

    /// The line that `speaker` has begun, or else a new one.
    fn open_line(&mut self, speaker: Speaker) -> &mut Line {
        let is_open = |line: &Line| line.speaker == speaker && !line.is_complete;
        if let Some(index) = self.lines.iter().position(is_open) {
            return &mut self.lines[index];
        }
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
            self.dropped_lines += 1;
        }
        let index = self.lines.len();
        self.lines.push_back(Line {
            speaker,
            text: Vec::new(),
            is_complete: false,
            shown_bytes: None,
        });
        &mut self.lines[index]
    }
}

impl fmt::Display for Dialogue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.lines.is_empty() {
            return writeln!(formatter, "(nothing was said)");
        }
        if self.dropped_lines > 0 {
            writeln!(formatter, "… {} earlier lines", self.dropped_lines)?;
        }
        for line in &self.lines {
            let remark = if line.is_complete { "" } else { "  (no line break)" };
            writeln!(formatter, "{line}{remark}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_shown_before_its_reply_even_if_its_line_break_is_late() {
        let (mut dialogue, shown) = (Dialogue::default(), std::cell::RefCell::new(Vec::new()));
        let pieces =
            [(Speaker::Interactor, "9"), (Speaker::Solver, "4\n"), (Speaker::Interactor, "\n")];
        for (speaker, piece) in pieces {
            dialogue.record(speaker, piece.as_bytes(), |line| {
                shown.borrow_mut().push(line.to_string())
            });
        }
        assert_eq!(shown.into_inner(), ["interactor < 9", "solver     > 4"]);
    }

    #[test]
    fn pieces_join_into_lines_and_only_the_end_is_kept() {
        let mut dialogue = Dialogue::default();
        dialogue.record(Speaker::Interactor, "9\n".repeat(20).as_bytes(), |_| {});
        for piece in ["? ", "5\n! 4"] {
            dialogue.record(Speaker::Solver, piece.as_bytes(), |_| {});
        }
        let shown = dialogue.to_string();
        assert!(shown.starts_with("… 10 earlier lines\ninteractor < 9\n"), "{shown}");
        assert!(
            shown.ends_with("solver     > ? 5\nsolver     > ! 4  (no line break)\n"),
            "{shown}"
        );
    }
}
