//! The reader, and where a token begins and ends.
//!
//! Nothing here looks further ahead than it must, because on a pipe that would mean waiting.

use crate::buffer::Buffer;
use crate::error::Result;
use crate::swar;
use std::cell::{OnceCell, RefCell, RefMut};
use std::fmt::Display;
use std::io::Read;
use std::rc::Rc;

/// Ctrl-Z, which ends a text file on Windows. It also stands for the end of the stream.
pub const END: u8 = 0x1a;

/// Reads values from text, and never waits for more of it than a value needs.
///
/// Tokens are separated by any mix of spaces, tabs, LF, CRLF, CR, U+00A0 and U+3000. A UTF-8 byte
/// order mark is skipped and Ctrl-Z ends the input. A number may have a plus sign, leading zeros,
/// or U+2212 for its minus. A number may take 4 KiB, and a word or a line 32 MiB.
pub struct Reader<'a> {
    stream: Box<dyn Read + 'a>,
    /// The readers of standard input share one, so that `input!` works inside `run`.
    shared: Rc<RefCell<Buffer>>,
    /// The buffer lies here from a call of `buffered` until the next read, so that no other reader
    /// can change the bytes that were handed out.
    held: OnceCell<Buffer>,
}

impl<'a> Reader<'a> {
    /// Reads from `stream`, which needs no buffer of its own.
    pub fn new(stream: impl Read + 'a) -> Self {
        Self::sharing(stream, Rc::new(RefCell::new(Buffer::new())))
    }

    pub(crate) fn sharing(stream: impl Read + 'a, shared: Rc<RefCell<Buffer>>) -> Self {
        Self { stream: Box::new(stream), shared, held: OnceCell::new() }
    }

    #[inline]
    pub(crate) fn buffer(&mut self) -> RefMut<'_, Buffer> {
        if self.held.get().is_some() {
            self.put_back();
        }
        self.shared.borrow_mut()
    }

    #[inline(never)]
    fn put_back(&mut self) {
        self.shared.replace(self.held.take().unwrap());
    }

    /// Skips blanks and tells whether the input ends there.
    ///
    /// Empty lines and leading spaces are blanks too. To keep them, loop over [`lines`](Self::lines).
    pub fn at_end(&mut self) -> Result<bool> {
        while self.pass_blank() {}
        let at_end = self.peek(0) == END;
        self.buffer().check_stream()?;
        Ok(at_end)
    }

    /// The bytes that have arrived and are not yet read, for a solver's own bulk scanner.
    ///
    /// Call [`skip`](Self::skip) before the next [`input!`](crate::input).
    pub fn buffered(&self) -> &[u8] {
        let hold =
            || self.shared.replace(Buffer::refusing("cannot read between `buffered` and `skip`"));
        self.held.get_or_init(hold).unread()
    }

    /// Waits until [`buffered`](Self::buffered) holds at least `bytes`, or the input has ended.
    pub fn wait_for(&mut self, bytes: usize) {
        if bytes > 0 {
            self.peek(bytes - 1);
        }
    }

    /// Passes over the first `bytes` of [`buffered`](Self::buffered), which must not end inside a
    /// token. `line_ends` is how many of them are LF, or CR with no LF after it.
    pub fn skip(&mut self, bytes: usize, line_ends: u64) {
        let mut buffer = self.buffer();
        let bytes = bytes.min(buffer.unread().len());
        buffer.advance(bytes, line_ends);
    }

    /// Makes a value of the next token. It is an error if there is none, if it is longer than
    /// `limit`, if it holds a zero byte as UTF-16 and binary data do, or if `parse` refuses it.
    pub(crate) fn read_token<T>(
        &mut self,
        limit: usize,
        wanted: &dyn Display,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let (length, is_text) = self.find_token(limit);
        let is_valid = is_text && length > 0 && length <= limit;
        self.buffer().take(length, wanted, |token| if is_valid { parse(token) } else { None })
    }

    /// Passes blanks. Returns the length of the token after them, and whether it has no zero byte.
    #[inline(never)]
    fn find_token(&mut self, limit: usize) -> (usize, bool) {
        while self.pass_blank() {}
        let (mut length, mut is_text) = (0, true);
        loop {
            length += swar::count_ascii(&self.buffer().unread()[length..], b'!');
            if length > limit || self.blank_at(length) > 0 || self.peek(length) == END {
                return (length, is_text);
            }
            is_text &= self.peek(length) != 0;
            length += 1;
        }
    }

    /// Passes one blank, and tells whether there was one.
    #[inline(never)]
    pub(crate) fn pass_blank(&mut self) -> bool {
        let (first, length) = (self.peek(0), self.blank_at(0));
        let ends_line = first == b'\n' || (first == b'\r' && self.peek(1) != b'\n');
        self.buffer().advance(length, u64::from(ends_line));
        length > 0
    }

    /// The length of the blank that starts `at` bytes ahead, or 0 if none does.
    fn blank_at(&mut self, at: usize) -> usize {
        match self.peek(at) {
            b' ' | b'\t'..=b'\r' => 1,
            // U+00A0, U+3000 and the byte order mark.
            0xc2 if self.peek(at + 1) == 0xa0 => 2,
            0xe3 if self.peek(at + 1) == 0x80 && self.peek(at + 2) == 0x80 => 3,
            0xef if self.peek(at + 1) == 0xbb && self.peek(at + 2) == 0xbf => 3,
            _ => 0,
        }
    }

    /// The byte that is `at` bytes ahead. Waits for it if it has to.
    #[inline(never)]
    pub(crate) fn peek(&mut self, at: usize) -> u8 {
        while at >= self.buffer().unread().len() {
            if self.buffer().ended {
                return END;
            }
            self.shared.borrow_mut().refill(&mut self.stream);
        }
        self.buffer().unread()[at]
    }
}
