//! Tokens and lines, and the values made of them.

use crate::error::{describe, Error, Result};
use crate::integer::{self, Integer};
use crate::readable::Readable;
use crate::source::{Next, Source};
use std::fmt::Display;
use std::io::{self, Read};
use std::ops::RangeInclusive;

/// Longer tokens are refused, so that an endless one ends.
const NUMBER_BYTES: usize = 4096;
const TEXT_BYTES: usize = 1 << 25;
/// A count in the input is only a claim: room beyond this is taken as the values arrive.
const TRUSTED_COUNT: usize = 1 << 16;

/// Reads values from text, and never waits for more of it than a value needs.
///
/// Tokens are separated by any mix of spaces, tabs, LF, CRLF, CR, U+00A0 and U+3000. A UTF-8 byte
/// order mark is skipped and Ctrl-Z ends the input. A number may have a plus sign, leading zeros,
/// or U+2212 for its minus. A number may take 4 KiB, and a word or a line 32 MiB.
///
/// ```
/// let mut input = judge_io::Reader::new("2 3\r\n1 2 3\r\n4 5 6\r\nAda 1.5".as_bytes());
/// let (rows, columns) = input.read()?;
/// assert_eq!(input.grid::<u8>(rows, columns)?, [[1, 2, 3], [4, 5, 6]]);
/// assert_eq!(input.read::<(String, f64)>()?, ("Ada".to_owned(), 1.5));
/// # Ok::<(), judge_io::Error>(())
/// ```
pub struct Reader<'a> {
    pub(crate) source: Source<'a>,
    token: Vec<u8>,
}

impl<'a> Reader<'a> {
    /// Reads from `stream`, which needs no buffer of its own.
    pub fn new(stream: impl Read + 'a) -> Self {
        Self { source: Source::new(Box::new(stream)), token: Vec::new() }
    }

    /// Reads an integer, a float, a word, a character, or a tuple or an array of those.
    #[inline]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Reads an integer that must lie in `range`. The error calls it `name`.
    ///
    /// ```
    /// let error = judge_io::Reader::new(&b"21"[..]).read_in("N", 2..=20).unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 1: wanted N from 2 to 20, found "21""#);
    /// ```
    #[inline(always)]
    pub fn read_in<T: Integer>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T> {
        if let Some(plain) = integer::scan(self.buffered()) {
            if let Some(value) = T::try_from(plain.value).ok().filter(|it| range.contains(it)) {
                self.source.advance(plain.bytes, plain.line_ends);
                return Ok(value);
            }
        }
        self.read_unusual(name, range.into_inner())
    }

    #[cold]
    fn read_unusual<T: Integer>(&mut self, name: &str, (low, high): (T, T)) -> Result<T> {
        self.read_if(format_args!("{name} from {low} to {high}"), |n| low <= n && n <= high)
    }

    /// Reads an integer that `accept` must agree to. The error says that `wanted` was wanted.
    /// It has no fast path: that makes for less code to submit, and slower reading in bulk.
    ///
    /// ```
    /// let mut input = judge_io::Reader::new(&b"8 7"[..]);
    /// assert_eq!(input.read_if("an even N", |n: u32| n % 2 == 0), Ok(8));
    /// assert!(input.read_if("an even N", |n: u32| n % 2 == 0).is_err());
    /// ```
    pub fn read_if<T: Integer>(
        &mut self,
        wanted: impl Display,
        accept: impl Fn(T) -> bool,
    ) -> Result<T> {
        self.number(wanted, |text| integer::parse(text).filter(|&value| accept(value)))
    }

    /// Reads `count` values.
    pub fn vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(count.min(TRUSTED_COUNT));
        for _ in 0..count {
            values.push(self.read()?);
        }
        Ok(values)
    }

    /// Reads `rows` rows of `columns` values, wherever the lines break.
    pub fn grid<T: Readable>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        (0..rows).map(|_| self.vec(columns)).collect()
    }

    /// Reads a word as a byte string, which need not be UTF-8.
    ///
    /// ```
    /// assert_eq!(judge_io::Reader::new(&b" #.# .."[..]).bytes().unwrap(), b"#.#");
    /// ```
    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        self.parse(TEXT_BYTES, "a word", |token| without_nul(token).map(Vec::from))
    }

    /// Reads what is left of this line or, if that is blank, all of the next, which may be empty.
    ///
    /// ```
    /// let mut input = judge_io::Reader::new(&b"1\r\n  to be\r\n"[..]);
    /// assert_eq!(input.read(), Ok(1));
    /// assert_eq!(input.line().unwrap(), "  to be");
    /// ```
    pub fn line(&mut self) -> Result<String> {
        let taken = self.source.take_line(&mut self.token, TEXT_BYTES);
        let fits = taken.map_err(|cause| self.failure(cause))? && self.token.len() <= TEXT_BYTES;
        let text = without_nul(&self.token).and_then(|it| String::from_utf8(it.to_vec()).ok());
        text.filter(|_| fits).ok_or_else(|| self.refuse("a line of text"))
    }

    /// Skips blanks and tells whether the input ends there.
    ///
    /// ```
    /// let mut input = judge_io::Reader::new(&b"1 2 3\n\n"[..]);
    /// let mut sum = 0;
    /// while !input.at_end()? {
    ///     sum += input.read::<i32>()?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        while self.source.pass_blank().map_err(|cause| self.failure(cause))? {}
        Ok(matches!(self.source.next(), Ok(Next::End)))
    }

    /// The bytes that have arrived and are not yet read, for a solver's own bulk scanner.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        self.source.buffered()
    }

    /// Passes over the first `bytes` of [`buffered`](Self::buffered), which must not end inside a
    /// token. `line_ends` is how many of them are LF, or CR with no LF after it.
    ///
    /// ```
    /// let mut input = judge_io::Reader::new(&b"1 2\n3"[..]);
    /// assert_eq!(input.read(), Ok(1));
    /// assert_eq!(input.buffered(), b" 2\n3");
    /// input.skip(3, 1);
    /// assert_eq!(input.read(), Ok(3));
    /// ```
    #[inline]
    pub fn skip(&mut self, bytes: usize, line_ends: u64) {
        self.source.advance(bytes.min(self.buffered().len()), line_ends);
    }

    /// The general path for numbers, which takes every spelling.
    pub(crate) fn number<T>(
        &mut self,
        wanted: impl Display,
        make: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        self.parse(NUMBER_BYTES, wanted, |token| match std::str::from_utf8(token).ok()? {
            text if text.is_ascii() => make(text),
            text => make(&text.replace('\u{2212}', "-")),
        })
    }

    pub(crate) fn word<T>(&mut self, wanted: &str, make: impl Fn(&str) -> Option<T>) -> Result<T> {
        self.parse(TEXT_BYTES, wanted, |token| make(std::str::from_utf8(without_nul(token)?).ok()?))
    }

    pub(crate) fn character(&mut self) -> Result<char> {
        self.at_end()?;
        // The first byte says how many follow, and a token is cut one byte past its limit.
        let more =
            self.buffered().first().map_or(0, |first| first.leading_ones().saturating_sub(1));
        self.source
            .take_token(&mut self.token, more as usize)
            .map_err(|cause| self.failure(cause))?;
        let text = without_nul(&self.token).and_then(|it| std::str::from_utf8(it).ok());
        text.and_then(|it| it.parse().ok()).ok_or_else(|| self.refuse("a character"))
    }

    fn parse<T>(
        &mut self,
        limit: usize,
        wanted: impl Display,
        make: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T> {
        self.source.take_token(&mut self.token, limit).map_err(|cause| self.failure(cause))?;
        let fits = (1..=limit).contains(&self.token.len());
        fits.then(|| make(&self.token)).flatten().ok_or_else(|| self.refuse(wanted))
    }

    fn refuse(&self, wanted: impl Display) -> Error {
        Error::new(self.source.line, wanted, describe(&self.token))
    }

    fn failure(&self, cause: io::Error) -> Error {
        Error::new(self.source.line, "more input", cause)
    }
}

/// A zero byte means UTF-16 or binary data.
fn without_nul(text: &[u8]) -> Option<&[u8]> {
    (!text.contains(&0)).then_some(text)
}
