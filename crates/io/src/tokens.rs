//! Where a token begins and ends.
//!
//! Nothing here looks further ahead than it must, because on a pipe that would mean waiting.

use crate::error::{describe, Error, Result};
use crate::source::Source;
use crate::stdin;
use std::fmt::Display;

/// Ctrl-Z, which ends a text file on Windows. It also stands for the end of the stream.
pub const END: u8 = 0x1a;

/// Blanks from web pages, and the byte order mark.
pub const WIDE_BLANKS: [&str; 3] = ["\u{a0}", "\u{3000}", "\u{feff}"];

impl Source<'_> {
    /// The fast path. It takes a token that follows a space or a line end, if `scan` gives its value
    /// and length. For anything else it takes nothing.
    #[inline(always)]
    pub fn take_plain<T>(&mut self, scan: impl FnOnce(&[u8]) -> Option<(T, usize)>) -> Option<T> {
        let (blanks, line_ends) = match *self.view() {
            [b' ' | b'\r', b'\n', ..] => (2, 1),
            [blank @ (b' ' | b'\n'), _, ..] => (1, usize::from(blank == b'\n')),
            _ => return None,
        };
        let (value, length) = scan(&self.view()[blanks..])?;
        self.advance(blanks + length);
        self.line += line_ends;
        Some(value)
    }

    /// Makes a value of the next token. It is an error if there is none, or if it is longer than
    /// `limit`. The token starts with `token`, which the caller has taken.
    #[inline(never)]
    pub fn take_token<T>(
        &mut self,
        mut token: Vec<u8>,
        limit: usize,
        wanted: &dyn Display,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        self.copy_token(&mut token, limit);
        let value = if (1..=limit).contains(&token.len()) { parse(&token) } else { None };
        self.accept(value, wanted, &token)
    }

    /// Gives the value of `token`, unless it has none, or holds a zero byte as UTF-16 and binary
    /// data do. A broken stream must not pass for the token's end.
    pub fn accept<T>(&self, value: Option<T>, wanted: &dyn Display, token: &[u8]) -> Result<T> {
        let found = match (&self.end, value) {
            (Some(Err(error)), _) => error.to_string(),
            (_, Some(value)) if !token.contains(&0) => return Ok(value),
            _ => describe(token),
        };
        Err(Error(format!("line {}: wanted {wanted}, found {found}", self.line)))
    }

    /// It copies, since std's buffer cannot hold a token that spans two of its fills.
    fn copy_token(&mut self, token: &mut Vec<u8>, limit: usize) {
        while token.len() <= limit {
            while token.is_empty() && self.pass_ascii_blank() {}
            if let b' ' | b'\t'..=b'\r' | END = self.peek() {
                break;
            }
            // The blank that ends a token is left, unless it spans two fills.
            let is_next = |blank: &str| self.view().starts_with(blank.as_bytes());
            if !token.is_empty() && WIDE_BLANKS.into_iter().any(is_next) {
                break;
            }
            let length =
                self.view().iter().take_while(|byte| byte.is_ascii_graphic()).count().max(1);
            token.extend(&self.view()[..length]);
            self.advance(length);
            if let Some(before) =
                WIDE_BLANKS.iter().find_map(|blank| token.strip_suffix(blank.as_bytes()))
            {
                token.truncate(before.len());
                if !token.is_empty() {
                    break;
                }
            }
        }
    }

    /// Passes one blank, and tells whether there was one.
    pub fn pass_blank(&mut self) -> bool {
        let first = self.peek();
        let Some(blank) =
            WIDE_BLANKS.map(str::as_bytes).into_iter().find(|blank| blank[0] == first)
        else {
            return self.pass_ascii_blank();
        };
        self.gather(blank.len());
        let is_blank = self.view().starts_with(blank);
        self.advance(if is_blank { blank.len() } else { 0 });
        is_blank
    }

    pub fn pass_ascii_blank(&mut self) -> bool {
        let blank @ (b' ' | b'\t'..=b'\r') = self.peek() else { return false };
        self.advance(1);
        if blank == b'\n' || blank == b'\r' && self.peek() != b'\n' {
            self.line += 1;
        }
        true
    }

    /// The next byte. Waits for it if it has to.
    #[inline(never)]
    pub fn peek(&mut self) -> u8 {
        while self.view().is_empty() && self.end.is_none() {
            stdin::flush_output();
            (self.line, self.follows_std) = (self.line.max(1), false);
            self.fill();
        }
        *self.view().first().unwrap_or(&END)
    }

    /// Waits until the view holds `count` bytes, or the input has ended.
    #[inline]
    pub fn gather(&mut self, count: usize) {
        while self.view().len() < count && self.end.is_none() {
            if self.view().is_empty() {
                self.peek();
                continue;
            }
            // std refills only an empty buffer.
            if !self.has_own_stream() {
                stdin::take_over(self);
            }
            stdin::flush_output();
            self.fill();
        }
    }
}
