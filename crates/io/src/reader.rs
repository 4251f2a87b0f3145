//! The reader.

use crate::source::{self, Source, END};
use crate::Result;
use std::cell::{OnceCell, RefMut};

/// Reads values from text, and never waits for more of it than a value needs.
///
/// Tokens are separated by any mix of spaces, tabs, LF, CRLF, CR, U+00A0 and U+3000. A UTF-8 byte
/// order mark is skipped and Ctrl-Z ends the input. A number may have a plus sign, leading zeros,
/// or U+2212 for its minus. A number may take 4 KiB, and a word or a line 32 MiB.
pub struct Reader<'a> {
    /// `None` for standard input. That has one source, so `input!` works inside `run`.
    own: Option<Source<'a>>,
    /// That source, from a call of `buffered` until the next read, so that no other reader can
    /// change the bytes that were handed out.
    held: OnceCell<RefMut<'static, Source<'static>>>,
}

impl<'a> Reader<'a> {
    /// Reads from `stream`, which needs no buffer of its own.
    pub fn new(stream: impl std::io::Read + 'a) -> Self {
        Self { own: Some(Source::new(stream)), held: OnceCell::new() }
    }

    /// The caller holds a [`source::Lock`].
    #[inline]
    pub(crate) fn stdin() -> Self {
        Self { own: None, held: OnceCell::new() }
    }

    #[inline(always)]
    pub(crate) fn with<T>(&mut self, read: impl FnOnce(&mut Source) -> T) -> T {
        match &mut self.own {
            Some(source) => read(source),
            None => read(&mut self.held.take().unwrap_or_else(source::stdin)),
        }
    }

    /// Skips blanks and tells whether the input ends there.
    ///
    /// Empty lines and leading spaces are blanks too. To keep them, loop over [`lines`](Self::lines).
    pub fn at_end(&mut self) -> Result<bool> {
        self.with(|source| {
            while source.pass_blank() {}
            let at_end = source.peek() == END;
            source.accept(Some(at_end), &"more input", &[])
        })
    }

    /// The bytes that have arrived and are not yet read, for a solver's own bulk scanner.
    ///
    /// Call [`skip`](Self::skip) before the next [`input!`](crate::input).
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        match &self.own {
            Some(source) => source.view(),
            None => self.held.get_or_init(source::stdin).view(),
        }
    }

    /// Waits until [`buffered`](Self::buffered) holds at least `bytes`, or the input has ended.
    ///
    /// In [`with_stdin`](crate::with_stdin), that may keep the rest of the input from
    /// `std::io::stdin()`, as [`run`](crate::run) does.
    #[inline]
    pub fn wait_for(&mut self, bytes: usize) {
        self.with(|source| source.gather(bytes));
    }

    /// Passes over the first `bytes` of [`buffered`](Self::buffered), which must not end inside a
    /// token. `line_ends` is how many of them are LF, or CR with no LF after it.
    #[inline]
    pub fn skip(&mut self, bytes: usize, line_ends: u64) {
        self.with(|source| {
            source.position += bytes.min(source.view().len());
            source.line += line_ends as usize;
        });
    }
}
