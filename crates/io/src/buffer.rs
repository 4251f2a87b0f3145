//! The input that has arrived, and how far it has been read.

use crate::error::{describe, Error, Result};
use crate::swar;
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Read};

/// It holds no stream, so that readers can share it and threads can pass it on.
pub struct Buffer {
    /// Holds the token or line being read in one piece, and grows if it has to.
    bytes: Vec<u8>,
    /// `bytes[next..end]` is still to be read.
    next: usize,
    end: usize,
    /// How many line ends have been passed.
    line_ends: u64,
    /// A copy of the bytes as text, or empty until words are read from them.
    text: String,
    /// Whether the stream must not be asked again: a terminal would wait, even after its end.
    pub ended: bool,
    /// The error for every read from now on, if the stream broke.
    failure: Option<Cow<'static, str>>,
}

impl Buffer {
    pub const fn new() -> Self {
        Self {
            bytes: Vec::new(),
            next: 0,
            end: 0,
            line_ends: 0,
            text: String::new(),
            ended: false,
            failure: None,
        }
    }

    /// Stands in for a buffer that is in use elsewhere. A read from it fails with `message`.
    pub fn refusing(message: &'static str) -> Self {
        Self { ended: true, failure: Some(message.into()), ..Self::new() }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        self.bytes.get(self.next..self.end).unwrap_or_default()
    }

    pub fn line_number(&self) -> u64 {
        self.line_ends + 1
    }

    /// Whether the stream has ever been asked.
    pub fn has_started(&self) -> bool {
        !self.bytes.is_empty()
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize, line_ends: u64) {
        self.next += bytes;
        self.line_ends += line_ends;
    }

    /// Makes a value of the next `length` bytes, or an error that shows them.
    pub fn take<T>(
        &mut self,
        length: usize,
        wanted: &dyn Display,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        self.check_stream()?;
        self.next += length;
        let token = &self.bytes[self.next - length..self.next];
        parse(token).ok_or_else(|| Error(self.message(wanted, &describe(token))))
    }

    /// A broken stream must not pass for the end of a token, or of the input.
    pub fn check_stream(&self) -> Result<()> {
        match &self.failure {
            Some(message) => Err(Error(message.to_string())),
            None => Ok(()),
        }
    }

    #[inline(never)]
    fn message(&self, wanted: &dyn Display, found: &dyn Display) -> String {
        format!("line {}: wanted {wanted}, found {found}", self.line_number())
    }

    /// The fast path for words. It takes one that is visible ASCII with a space or an LF on each
    /// side, if `parse` accepts it. For anything else it takes nothing.
    #[inline(always)]
    pub fn take_plain_word<T>(
        &mut self,
        limit: usize,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = self.unread_text()?;
        let &[blank @ (b' ' | b'\n'), ref rest @ ..] = text.as_bytes() else { return None };
        let length = swar::count_ascii(rest, b'!');
        if length == 0 || length > limit || !matches!(rest.get(length), Some(b' ' | b'\n')) {
            return None;
        }
        let value = parse(&text[1..1 + length])?;
        self.advance(1 + length, u64::from(blank == b'\n'));
        Some(value)
    }

    /// The fast path for lines. It takes the rest of the line if that is printable ASCII and its
    /// end has arrived. For anything else it takes nothing.
    #[inline]
    pub fn take_plain_line(&mut self, limit: usize) -> Option<String> {
        let text = self.unread_text()?;
        let length = swar::count_ascii(text.as_bytes(), b' ');
        if length > limit || !matches!(text.as_bytes().get(length), Some(b'\n' | b'\r')) {
            return None;
        }
        let line = text[..length].to_owned();
        self.advance(length, 0);
        Some(line)
    }

    /// One check of the whole buffer for UTF-8 is far quicker than a check of each short word.
    #[inline]
    fn unread_text(&mut self) -> Option<&str> {
        if self.text.is_empty() {
            // A zero byte matches no fast path, and keeps a failed check from being repeated.
            self.text += std::str::from_utf8(&self.bytes[..self.end]).unwrap_or("\0");
        }
        self.text.get(self.next..)
    }

    /// Asks `stream` for more, once.
    #[inline(never)]
    pub fn refill(&mut self, stream: &mut dyn Read) {
        self.bytes.copy_within(self.next..self.end, 0);
        self.end -= self.next;
        self.next = 0;
        self.text.clear();
        // Staying at 64 KiB matters: a larger allocation starts 16 bytes into a page, and AMD
        // processors copy to such an address three times more slowly.
        self.bytes.resize((2 * self.end).max(1 << 16), 0);
        match stream.read(&mut self.bytes[self.end..]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.ended = true;
                self.failure = Some(self.message(&"more input", &error).into());
            }
        }
    }
}
