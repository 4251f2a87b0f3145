//! Where a token begins and ends.
//!
//! Nothing here looks further ahead than it must, because on a pipe that would mean waiting.

use crate::source::{Source, END};
use crate::{Error, Result};
use std::fmt::Display;

/// Blanks from web pages, and the byte order mark.
pub const WIDE_BLANKS: [&str; 3] = ["\u{a0}", "\u{3000}", "\u{feff}"];

impl Source<'_> {
    /// The start of each fast path: passes one space or line end, if that has arrived. Gives what
    /// has arrived after it.
    #[inline(always)]
    pub fn pass_separator(&mut self) -> &[u8] {
        let (length, line_ends) = match *self.view() {
            [b' ' | b'\r', b'\n', ..] => (2, 1),
            [b' ', _, ..] => (1, 0),
            [b'\n', _, ..] => (1, 1),
            _ => (0, 0),
        };
        self.position += length;
        self.line += line_ends;
        self.view()
    }

    /// The slow path, for any spelling. It adds to `token` until that is whole or over `limit`.
    /// It copies, since std's buffer cannot hold a token that spans two of its fills.
    pub fn copy_token(&mut self, mut token: Vec<u8>, limit: usize) -> Vec<u8> {
        while token.len() <= limit {
            while token.is_empty() && self.pass_ascii_blank() {}
            match self.peek() {
                b' ' | b'\t'..=b'\r' | END => break,
                byte => token.push(byte),
            }
            self.position += 1;
            if let Some(blank) = WIDE_BLANKS.iter().find(|blank| token.ends_with(blank.as_bytes()))
            {
                token.truncate(token.len() - blank.len());
                if !token.is_empty() {
                    // The blank that ends a token is left unread, unless it spans two fills.
                    self.position = self.position.checked_sub(blank.len()).unwrap_or(self.position);
                    break;
                }
            }
        }
        token
    }

    /// Passes one blank, and tells whether there was one.
    pub fn pass_blank(&mut self) -> bool {
        let first = self.peek();
        if let Some(blank) = WIDE_BLANKS.iter().find(|blank| blank.as_bytes()[0] == first) {
            self.gather(blank.len());
        }
        self.pass_ascii_blank() || self.pass_wide_blank()
    }

    /// It sees only a blank that has arrived whole.
    pub fn pass_wide_blank(&mut self) -> bool {
        let blank = WIDE_BLANKS.iter().find(|blank| self.view().starts_with(blank.as_bytes()));
        self.position += blank.map_or(0, |blank| blank.len());
        blank.is_some()
    }

    pub fn pass_ascii_blank(&mut self) -> bool {
        let blank @ (b' ' | b'\t'..=b'\r') = self.peek() else { return false };
        self.position += 1;
        if blank == b'\n' || blank == b'\r' && self.peek() != b'\n' {
            self.line += 1;
        }
        true
    }

    /// Gives the value of `token`, or the error if it has none. A broken stream must not pass for
    /// the token's end.
    pub fn accept<T>(&self, value: Option<T>, wanted: &dyn Display, token: &[u8]) -> Result<T> {
        let found = match (&self.end, value) {
            (Some(Err(error)), _) => error.to_string(),
            (_, Some(value)) => return Ok(value),
            (_, None) => describe(token),
        };
        Err(Error(format!("line {}: wanted {wanted}, found {found}", self.line)))
    }
}

/// Quotes about 32 bytes of a token, or says what it is when it is not text.
fn describe(token: &[u8]) -> String {
    let text = String::from_utf8_lossy(token);
    let mut end = text.len().min(32);
    while !text.is_char_boundary(end) {
        end += 1;
    }
    let (start, rest) = text.split_at(end);
    match token {
        [] => "the end of the input".into(),
        // A byte order mark, or an ASCII character in two bytes.
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 33..=127, ..] | [33..=127, 0, ..] => {
            "UTF-16 text (save the input as UTF-8)".into()
        }
        _ if token.contains(&0) || !token.starts_with(start.as_bytes()) => {
            "binary data, not UTF-8 text".into()
        }
        _ => format!("{start:?}{}", if rest.is_empty() { "" } else { "..." }),
    }
}
