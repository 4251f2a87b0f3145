//! The buffer under the reader, and what counts as a blank.

use std::io::{ErrorKind, Read, Result};

/// What the input holds next.
pub enum Next {
    End,
    /// A space, a tab, a line end or one of their Unicode kin, this many bytes long.
    Blank(usize),
    Byte(u8),
}

pub struct Source<'a> {
    pub stream: Box<dyn Read + 'a>,
    pub line: u64,
    /// Whether anything has been read yet.
    pub started: bool,
    /// A terminal would wait again if it were read after its end.
    pub ended: bool,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl<'a> Source<'a> {
    pub fn new(stream: Box<dyn Read + 'a>) -> Self {
        let buffer = vec![0; 1 << 16];
        Self { stream, line: 1, started: false, ended: false, buffer, start: 0, end: 0 }
    }

    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize, line_ends: u64) {
        self.start += bytes;
        self.line += line_ends;
        self.started = true;
    }

    /// Looks ahead no further than it must to tell.
    #[inline]
    pub fn next(&mut self) -> Result<Next> {
        Ok(match self.peek(0)? {
            // Ctrl-Z ends a text file on Windows.
            None | Some(0x1a) => Next::End,
            Some(b' ' | b'\t'..=b'\r') => Next::Blank(1),
            // U+00A0, U+3000 and the byte order mark.
            Some(0xc2) if self.goes_on(1, 0xa0)? => Next::Blank(2),
            Some(0xe3) if self.goes_on(1, 0x80)? && self.goes_on(2, 0x80)? => Next::Blank(3),
            Some(0xef) if self.goes_on(1, 0xbb)? && self.goes_on(2, 0xbf)? => Next::Blank(3),
            Some(byte) => Next::Byte(byte),
        })
    }

    /// Passes one blank, if there is one.
    pub fn pass_blank(&mut self) -> Result<bool> {
        let Next::Blank(bytes) = self.next()? else { return Ok(false) };
        let blank = self.buffered()[0];
        let ends = blank == b'\n' || blank == b'\r' && !self.goes_on(1, b'\n')?;
        self.advance(bytes, ends.into());
        Ok(true)
    }

    /// Moves the next token into `token`, or a little more than `limit` bytes of it.
    pub fn take_token(&mut self, token: &mut Vec<u8>, limit: usize) -> Result<()> {
        token.clear();
        while self.pass_blank()? {}
        while token.len() <= limit {
            let Next::Byte(byte) = self.next()? else { break };
            token.push(byte);
            self.advance(1, 0);
        }
        Ok(())
    }

    /// The same for a line, whose end is left unread. False if there is none.
    pub fn take_line(&mut self, text: &mut Vec<u8>, limit: usize) -> Result<bool> {
        text.clear();
        let line = self.line;
        while self.started && self.line == line && self.pass_blank()? {}
        let present = !matches!(self.next()?, Next::End);
        self.started = true;
        while text.len() <= limit {
            let (byte, bytes) = match (self.next()?, self.buffered()) {
                (Next::Byte(byte), _) => (Some(byte), 1),
                (Next::End, _) | (_, [b'\r' | b'\n', ..]) => break,
                (Next::Blank(bytes), [0xef, ..]) => (None, bytes),
                (Next::Blank(1), [ascii, ..]) => (Some(*ascii), 1),
                (Next::Blank(bytes), _) => (Some(b' '), bytes),
            };
            text.extend(byte);
            self.advance(bytes, 0);
        }
        Ok(present)
    }

    fn goes_on(&mut self, ahead: usize, byte: u8) -> Result<bool> {
        Ok(self.peek(ahead)? == Some(byte))
    }

    #[inline]
    fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.start + ahead >= self.end && !self.ended {
            self.refill()?;
        }
        Ok(self.buffered().get(ahead).copied())
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        match self.stream.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.ended = true,
            Ok(bytes) => self.end += bytes,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
