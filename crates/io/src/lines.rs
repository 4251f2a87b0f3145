//! The reader's methods for whole lines.

use crate::source::{Source, END};
use crate::words::TEXT_BYTES;
use crate::{swar, system, Reader, Result};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The lines that are left in the input. [`Reader::lines`] and [`Reader::byte_lines`] make it.
pub struct Lines<'r, 'a, T> {
    input: &'r mut Reader<'a>,
    read_line: fn(&mut Source) -> Result<T>,
    failed: bool,
}

impl<T> Iterator for Lines<'_, '_, T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        if self.failed {
            return None;
        }
        let line = self.input.with(|source| {
            source.start_line();
            let has_ended = source.peek() == END && !matches!(source.end, Some(Err(_)));
            (!has_ended).then(|| (self.read_line)(source))
        })?;
        self.failed = line.is_err();
        Some(line)
    }
}

impl<'a> Reader<'a> {
    /// Reads what is left of this line or, if that is blank, all of the next, which may be empty.
    pub fn line(&mut self) -> Result<String> {
        self.with(|source| {
            source.start_line();
            source.text_to_line_end()
        })
    }

    /// Reads a line as [`line`](Self::line) does, but as bytes that need not be UTF-8.
    pub fn line_bytes(&mut self) -> Result<Vec<u8>> {
        self.with(|source| {
            source.start_line();
            source.bytes_to_line_end()
        })
    }

    /// Reads one [`line`](Self::line) after another, to the end of the input or the first error.
    /// Empty lines and leading spaces are kept.
    pub fn lines(&mut self) -> Lines<'_, 'a, String> {
        Lines { input: self, read_line: |source| source.text_to_line_end(), failed: false }
    }

    /// Reads lines as [`lines`](Self::lines) does, but as bytes that need not be UTF-8.
    pub fn byte_lines(&mut self) -> Lines<'_, 'a, Vec<u8>> {
        Lines { input: self, read_line: |source| source.bytes_to_line_end(), failed: false }
    }
}

impl Source<'_> {
    /// Passes what is left of this line and its end, as far as that is blank.
    #[inline]
    fn start_line(&mut self) {
        // There is no line to finish before the first read, or after std's `read_line`.
        if self.line == 0 || self.follows_std() {
            return;
        }
        if let [b'\n', ..] = self.view() {
            self.position += 1;
            self.line += 1;
            return;
        }
        let line = self.line;
        while self.line == line && self.pass_blank() {}
    }

    fn text_to_line_end(&mut self) -> Result<String> {
        // The fast path is for printable ASCII whose line end has arrived.
        let line = system::ascii_start(self.view(), b' ');
        if let Some(b'\n' | b'\r') = self.view().get(line.len()) {
            let line = line.to_owned();
            self.position += line.len();
            return Ok(line);
        }
        self.read_to_line_end(|line| std::str::from_utf8(line).ok().map(with_plain_spaces))
    }

    fn bytes_to_line_end(&mut self) -> Result<Vec<u8>> {
        self.read_to_line_end(|line| {
            Some(line.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(line).to_vec())
        })
    }

    /// Makes a value of the rest of the line. It is an error if the input has ended, if the line
    /// is too long, if it holds a zero byte, or if `parse` refuses it.
    ///
    /// The line's end is left for the next read, since a CR may have an LF still to come.
    fn read_to_line_end<T>(&mut self, parse: impl FnOnce(&[u8]) -> Option<T>) -> Result<T> {
        let has_ended = self.peek() == END;
        let is_end = |byte: &u8| matches!(*byte, b'\n' | b'\r' | END);
        let mut line = Vec::new();
        while line.len() <= TEXT_BYTES && !is_end(&self.peek()) {
            let plain = swar::count_ascii(self.view(), b' ');
            let rest = self.view()[plain..].iter().take_while(|byte| !is_end(byte)).count();
            line.extend(&self.view()[..plain + rest]);
            self.position += plain + rest;
        }
        let is_line = !has_ended && line.len() <= TEXT_BYTES && !line.contains(&0);
        let value = if is_line { parse(&line) } else { None };
        self.accept(value, &"a line of text", &line)
    }
}

/// Undoes what pasting from a web page or saving on Windows does to a line.
fn with_plain_spaces(line: &str) -> String {
    if line.is_ascii() {
        return line.into();
    }
    line.replace(['\u{a0}', '\u{3000}'], " ").replace(BYTE_ORDER_MARK, "")
}
