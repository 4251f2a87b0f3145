//! The first place where two texts differ, and how it is shown.

use crate::judge::{bytes, excerpt};
use std::fmt;

/// `None` is the end of a text.
#[derive(Debug)]
pub struct Difference<'a> {
    /// What both texts start with. The places and the line's number count from its end.
    pub skipped: &'a [u8],
    pub line_number: usize,
    pub expected: Option<Place<'a>>,
    pub actual: Option<Place<'a>>,
}

/// A byte in a line.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub line: &'a [u8],
    pub offset: usize,
}

impl<'a> Difference<'a> {
    pub fn new(line_number: usize, expected: Option<Place<'a>>, actual: Option<Place<'a>>) -> Self {
        Self { skipped: b"", line_number, expected, actual }
    }

    fn column(&self) -> usize {
        let characters = |text: &[u8]| String::from_utf8_lossy(text).chars().count();
        let skipped = match self.line_number {
            1 => &self.skipped[bytes::start_after(self.skipped, b"\r\n")..],
            _ => b"",
        };
        let before = self.actual.map_or(&[][..], |place| &place.line[..place.offset]);
        1 + characters(skipped) + characters(before)
    }
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // Lines end in LF, in CRLF or in CR.
        let skipped_lines =
            bytes::count(self.skipped, b'\n').max(bytes::count(self.skipped, b'\r'));
        let (line, column) = (skipped_lines + self.line_number, self.column());
        let show = |place: Option<Place>| match place {
            Some(place) => excerpt::around(place.line, place.offset),
            None => "(no more lines)".into(),
        };
        let (expected, actual) = (show(self.expected), show(self.actual));
        let width = expected.chars().count().max("expected".len());
        writeln!(formatter, "first difference at line {line}, column {column}")?;
        write!(formatter, "{:width$} | actual\n{expected:width$} | {actual}", "expected")
    }
}
