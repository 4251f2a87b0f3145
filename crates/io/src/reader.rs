//! Tokens and lines, and the values made of them.

use crate::error::{describe, Error, Result, SHOWN_BYTES};
use crate::integer::{self, Integer};
use crate::readable::Readable;
use crate::source::{Next, Source};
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
    /// Whether the end of the line that was last read from still lies ahead.
    started: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `stream`, which needs no buffer of its own.
    pub fn new(stream: impl Read + 'a) -> Self {
        Self { source: Source::new(Box::new(stream)), token: Vec::new(), started: false }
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
    #[inline]
    pub fn read_in<T: Integer>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T> {
        let (low, high) = range.into_inner();
        self.integer(|n| low <= n && n <= high, &move || format!("{name} from {low} to {high}"))
    }

    /// Reads an integer that `accept` must agree to. The error says that `wanted` was wanted.
    ///
    /// ```
    /// let mut input = judge_io::Reader::new(&b"8 7"[..]);
    /// assert_eq!(input.read_if("an even N", |n: u32| n % 2 == 0), Ok(8));
    /// assert!(input.read_if("an even N", |n: u32| n % 2 == 0).is_err());
    /// ```
    pub fn read_if<T: Integer>(&mut self, wanted: &str, accept: impl Fn(T) -> bool) -> Result<T> {
        self.integer(accept, &|| wanted.into())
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
        self.parse(TEXT_BYTES, &|| "a word".into(), |token| Some(token.to_vec()))
    }

    /// Reads what is left of this line or, if that is blank, all of the next, which may be empty.
    ///
    /// ```
    /// let mut input = judge_io::Reader::new(&b"1\r\n  to be\r\n"[..]);
    /// assert_eq!(input.read(), Ok(1));
    /// assert_eq!(input.line().unwrap(), "  to be");
    /// ```
    pub fn line(&mut self) -> Result<String> {
        let wanted = || "a line of text".into();
        match self.take_line() {
            Ok(true) => String::from_utf8(self.token.clone()).map_err(|_| self.refuse(&wanted)),
            Ok(false) => Err(self.refuse(&wanted)),
            Err(cause) => Err(self.failure(cause)),
        }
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
        let next = self.source.skip_blanks(true).map_err(|cause| self.failure(cause))?;
        Ok(matches!(next, Next::End))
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
        self.source.skip(bytes.min(self.buffered().len()));
        self.source.line += line_ends;
    }

    #[inline(always)]
    fn integer<T: Integer>(&mut self, accept: impl Fn(T) -> bool, wanted: Wanted) -> Result<T> {
        if let Some(plain) = integer::scan(self.buffered()) {
            if let Some(value) = T::try_from(plain.value).ok().filter(|&value| accept(value)) {
                self.source.skip(plain.bytes);
                self.source.line += plain.line_ends;
                self.started = true;
                return Ok(value);
            }
        }
        self.number(wanted, |text| integer::parse(text).filter(|&value| accept(value)))
    }

    #[inline(never)]
    pub(crate) fn number<T>(
        &mut self,
        wanted: Wanted,
        make: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        self.parse(NUMBER_BYTES, wanted, |token| {
            let text = std::str::from_utf8(token).ok()?;
            if text.is_ascii() {
                make(text)
            } else {
                make(&text.replace('\u{2212}', "-"))
            }
        })
    }

    pub(crate) fn word<T>(&mut self, wanted: &str, make: impl Fn(&str) -> Option<T>) -> Result<T> {
        self.parse(TEXT_BYTES, &|| wanted.into(), |token| make(std::str::from_utf8(token).ok()?))
    }

    /// The general path: one token of at most `limit` bytes, handed to `make`.
    fn parse<T>(
        &mut self,
        limit: usize,
        wanted: Wanted,
        make: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T> {
        self.at_end()?;
        let sound = self.take(limit, false).map_err(|cause| self.failure(cause))?;
        let value = if sound && !self.token.is_empty() { make(&self.token) } else { None };
        value.ok_or_else(|| self.refuse(wanted))
    }

    fn take_line(&mut self) -> io::Result<bool> {
        if self.started {
            self.source.skip_blanks(false)?;
        }
        let present = !matches!(self.source.next()?, Next::End);
        Ok(self.take(TEXT_BYTES, true)? && present)
    }

    /// Moves a token or a line into `self.token`. False if it is too long or is not text.
    fn take(&mut self, mut limit: usize, whole_line: bool) -> io::Result<bool> {
        self.started = true;
        self.token.clear();
        while self.token.len() <= limit {
            let buffered = self.source.buffered();
            let plain = buffered.iter().take_while(|byte| byte.is_ascii_graphic()).count();
            self.token.extend_from_slice(&buffered[..plain]);
            self.source.skip(plain);
            let (byte, length) = match self.source.next()? {
                Next::Byte(byte) => (byte, 1),
                Next::Space(1) if whole_line => (self.buffered()[0], 1),
                Next::Space(length) if whole_line => (b' ', length),
                Next::ByteOrderMark if whole_line => {
                    self.source.skip(3);
                    continue;
                }
                _ => break,
            };
            if byte == 0 {
                limit = SHOWN_BYTES;
            }
            self.token.push(byte);
            self.source.skip(length);
        }
        Ok(self.token.len() <= limit && limit != SHOWN_BYTES)
    }

    fn refuse(&self, wanted: Wanted) -> Error {
        Error::new(self.source.line, &wanted(), &describe(&self.token))
    }

    fn failure(&self, cause: io::Error) -> Error {
        Error::new(self.source.line, "more input", &format!("a read error: {cause}"))
    }
}

/// Words an error, which costs nothing until there is one.
type Wanted<'a> = &'a dyn Fn() -> String;
