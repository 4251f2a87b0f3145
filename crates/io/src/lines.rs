//! The reader's methods for whole lines.

use crate::error::Result;
use crate::reader::{Reader, END};
use crate::swar;
use crate::words::TEXT_BYTES;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The lines that are left in the input. [`Reader::lines`] and [`Reader::byte_lines`] make it.
pub struct Lines<'r, 'a, T> {
    input: &'r mut Reader<'a>,
    read_line: fn(&mut Reader<'a>) -> Result<T>,
    failed: bool,
}

impl<T> Iterator for Lines<'_, '_, T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        if self.failed {
            return None;
        }
        self.input.start_line();
        if self.input.peek(0) == END && self.input.at_end().is_ok() {
            return None;
        }
        let line = (self.read_line)(self.input);
        self.failed = line.is_err();
        Some(line)
    }
}

impl<'a> Reader<'a> {
    /// Reads what is left of this line or, if that is blank, all of the next, which may be empty.
    pub fn line(&mut self) -> Result<String> {
        self.start_line();
        self.text_to_line_end()
    }

    /// Reads a line as [`line`](Self::line) does, but as bytes that need not be UTF-8.
    pub fn line_bytes(&mut self) -> Result<Vec<u8>> {
        self.start_line();
        self.bytes_to_line_end()
    }

    /// Reads one [`line`](Self::line) after another, to the end of the input or the first error.
    /// Empty lines and leading spaces are kept.
    pub fn lines(&mut self) -> Lines<'_, 'a, String> {
        Lines { input: self, read_line: Self::text_to_line_end, failed: false }
    }

    /// Reads lines as [`lines`](Self::lines) does, but as bytes that need not be UTF-8.
    pub fn byte_lines(&mut self) -> Lines<'_, 'a, Vec<u8>> {
        Lines { input: self, read_line: Self::bytes_to_line_end, failed: false }
    }

    /// Passes what is left of this line and its end, as far as that is blank.
    #[inline]
    fn start_line(&mut self) {
        let mut buffer = self.buffer();
        if let [b'\n', ..] = buffer.unread() {
            return buffer.advance(1, 1);
        }
        // Before the first read there is no line to finish.
        if !buffer.has_started() {
            return;
        }
        let line = buffer.line_number();
        drop(buffer);
        while self.buffer().line_number() == line && self.pass_blank() {}
    }

    fn text_to_line_end(&mut self) -> Result<String> {
        if let Some(line) = self.buffer().take_plain_line(TEXT_BYTES) {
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
        let (mut length, mut is_text) = (0, self.peek(0) != END);
        while length <= TEXT_BYTES {
            length += swar::count_ascii(&self.buffer().unread()[length..], b' ');
            match self.peek(length) {
                b'\n' | b'\r' | END => break,
                byte => is_text &= byte != 0,
            }
            length += 1;
        }
        let is_valid = is_text && length <= TEXT_BYTES;
        let parse_if_valid = |line: &[u8]| if is_valid { parse(line) } else { None };
        self.buffer().take(length, &"a line of text", parse_if_valid)
    }
}

/// Undoes what pasting from a web page or saving on Windows does to a line.
fn with_plain_spaces(line: &str) -> String {
    if line.is_ascii() {
        return line.into();
    }
    line.replace(['\u{a0}', '\u{3000}'], " ").replace(BYTE_ORDER_MARK, "")
}
