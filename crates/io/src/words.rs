//! Reading words and characters.

use crate::readable::TRUSTED_COUNT;
use crate::source::{Source, END};
use crate::tokens::WIDE_BLANKS;
use crate::{swar, system, Readable, Reader, Result};
use std::fmt::Display;
use std::str::from_utf8;

/// The longest word or line. With no limit, an endless one would hang.
pub const TEXT_BYTES: usize = 1 << 25;

impl Reader<'_> {
    /// Reads a word as a byte string, which need not be UTF-8.
    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        self.with(|source| match source.take_plain_word(TEXT_BYTES, |word| Some(word.into())) {
            Some(word) => Ok(word),
            None => source.take_any_word(&"a word", |word| Some(word.to_vec())),
        })
    }

    /// Makes a value of the next word, which must be UTF-8.
    #[inline(always)]
    pub(crate) fn read_word<T>(
        &mut self,
        wanted: &dyn Display,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        self.with(|source| match source.take_plain_word(TEXT_BYTES, &parse) {
            Some(value) => Ok(value),
            None => source.take_any_word(wanted, |word| parse(from_utf8(word).ok()?)),
        })
    }
}

impl Source<'_> {
    /// The fast path for words. It takes one that is visible ASCII and has a blank after it, if
    /// `parse` accepts it. For anything else it takes only a blank.
    #[inline(always)]
    pub fn take_plain_word<T>(
        &mut self,
        limit: usize,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = self.pass_separator();
        let word = system::ascii_start(text, b'!');
        let is_whole = text.get(word.len())?.is_ascii_whitespace();
        if !is_whole || !(1..=limit).contains(&word.len()) {
            return None;
        }
        let value = parse(word)?;
        self.position += word.len();
        Some(value)
    }

    /// A word may be long, so its visible ASCII is taken eight bytes at a time.
    #[cold]
    fn take_any_word<T>(
        &mut self,
        wanted: &dyn Display,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        while self.pass_ascii_blank() {}
        let mut start = Vec::new();
        while start.len() <= TEXT_BYTES && self.peek().is_ascii_graphic() {
            let length = swar::count_ascii(self.view(), b'!').max(1);
            start.extend(&self.view()[..length]);
            self.position += length;
        }
        let word = self.copy_token(start, TEXT_BYTES);
        // UTF-16 and binary data hold zero bytes.
        let is_word = (1..=TEXT_BYTES).contains(&word.len()) && !word.contains(&0);
        self.accept(if is_word { parse(&word) } else { None }, wanted, &word)
    }

    #[inline(always)]
    fn take_char(&mut self) -> Result<char> {
        let [ascii @ b'!'..=b'~', ..] = *self.pass_separator() else { return self.take_any_char() };
        self.position += 1;
        Ok(ascii.into())
    }

    #[cold]
    fn take_any_char(&mut self) -> Result<char> {
        loop {
            while self.pass_ascii_blank() {}
            // The first byte of UTF-8 tells how many there are.
            let width = self.peek().leading_ones().clamp(1, 4) as usize;
            let (mut bytes, mut length) = ([0; 4], 0);
            while length < width && self.peek() != END {
                bytes[length] = self.peek();
                self.position += 1;
                length += 1;
            }
            let text = from_utf8(&bytes[..length]).unwrap_or_default();
            if !WIDE_BLANKS.contains(&text) {
                let character = text.parse().ok().filter(|&character| character != '\0');
                return self.accept(character, &"a character", &bytes[..length]);
            }
        }
    }
}

/// A word.
impl Readable for String {
    #[inline]
    fn read(input: &mut Reader) -> Result<Self> {
        input.read_word(&"a word", |word| Some(word.to_owned()))
    }
}

/// A word, as its bytes.
impl Readable for Vec<u8> {
    fn read(input: &mut Reader) -> Result<Self> {
        input.bytes()
    }
}

/// A word, as its characters.
impl Readable for Vec<char> {
    fn read(input: &mut Reader) -> Result<Self> {
        input.read_word(&"a word", |word| {
            if word.is_ascii() {
                // Much quicker than decoding, since the length is known.
                Some(word.bytes().map(char::from).collect())
            } else {
                Some(word.chars().collect())
            }
        })
    }
}

/// The next character that is not blank, so a grid such as `#.#` needs no spaces.
impl Readable for char {
    #[inline(always)]
    fn read(input: &mut Reader) -> Result<Self> {
        input.with(|source| source.take_char())
    }

    fn read_vec(input: &mut Reader, count: usize) -> Result<Vec<Self>> {
        let mut characters = Vec::with_capacity(count.min(TRUSTED_COUNT));
        input.with(|source| {
            while characters.len() < count {
                characters.push(source.take_char()?);
                // The visible ASCII that follows is taken in one piece.
                let available = source.view().len().min(count - characters.len());
                let length = swar::count_ascii(&source.view()[..available], b'!');
                characters.extend(source.view()[..length].iter().copied().map(char::from));
                source.position += length;
            }
            Ok(characters)
        })
    }
}
