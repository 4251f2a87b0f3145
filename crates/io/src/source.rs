//! The buffer under the reader, and what counts as a blank.

use std::io::{self, Read};

const BUFFER_BYTES: usize = 1 << 16;
const CTRL_Z: u8 = 0x1a;

/// What the input holds next.
pub(crate) enum Next {
    End,
    LineEnd,
    /// A space, a tab or one of their Unicode kin, this many bytes long.
    Space(usize),
    ByteOrderMark,
    Byte(u8),
}

pub(crate) struct Source<'a> {
    pub stream: Box<dyn Read + 'a>,
    pub line: u64,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// A terminal would wait again if it were read after its end.
    pub ended: bool,
}

impl<'a> Source<'a> {
    pub fn new(stream: Box<dyn Read + 'a>) -> Self {
        Self { stream, line: 1, buffer: vec![0; BUFFER_BYTES], start: 0, end: 0, ended: false }
    }

    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Looks ahead no further than it must to tell.
    pub fn next(&mut self) -> io::Result<Next> {
        Ok(match self.peek(0)? {
            None | Some(CTRL_Z) => Next::End,
            Some(b'\n' | b'\r') => Next::LineEnd,
            Some(b' ' | b'\t' | 0x0b | 0x0c) => Next::Space(1),
            Some(0xc2) if self.peek(1)? == Some(0xa0) => Next::Space(2),
            Some(0xe3) if self.goes_on(0x80, 0x80)? => Next::Space(3),
            Some(0xef) if self.goes_on(0xbb, 0xbf)? => Next::ByteOrderMark,
            Some(byte) => Next::Byte(byte),
        })
    }

    /// Skips to the next token, or only to the start of the next line. Returns what stopped it.
    pub fn skip_blanks(&mut self, across_lines: bool) -> io::Result<Next> {
        loop {
            match self.next()? {
                Next::Space(bytes) => self.start += bytes,
                Next::ByteOrderMark => self.start += 3,
                Next::LineEnd => {
                    let crlf = self.peek(0)? == Some(b'\r') && self.peek(1)? == Some(b'\n');
                    self.start += 1 + usize::from(crlf);
                    self.line += 1;
                    if !across_lines {
                        return Ok(Next::LineEnd);
                    }
                }
                next => return Ok(next),
            }
        }
    }

    fn goes_on(&mut self, second: u8, third: u8) -> io::Result<bool> {
        Ok(self.peek(1)? == Some(second) && self.peek(2)? == Some(third))
    }

    fn peek(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        while self.start + ahead >= self.end && !self.ended {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
            match self.stream.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(bytes) => self.end += bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self.buffered().get(ahead).copied())
    }
}
