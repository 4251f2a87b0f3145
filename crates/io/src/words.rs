//! Reading words and characters.

use crate::readable::TRUSTED_COUNT;
use crate::reader::END;
use crate::{swar, Readable, Reader, Result};
use std::fmt::Display;
use std::str::from_utf8;

/// The longest word or line. With no limit, an endless one would hang.
pub const TEXT_BYTES: usize = 1 << 25;

impl Reader<'_> {
    /// Reads a word as a byte string, which need not be UTF-8.
    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        self.read_token(TEXT_BYTES, &"a word", |word| Some(word.to_vec()))
    }

    /// Makes a value of the next word, which must be UTF-8.
    #[inline(always)]
    pub(crate) fn read_word<T>(
        &mut self,
        wanted: &dyn Display,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        if let Some(value) = self.buffer().take_plain_word(TEXT_BYTES, &parse) {
            return Ok(value);
        }
        self.read_token(TEXT_BYTES, wanted, |word| parse(from_utf8(word).ok()?))
    }

    /// Reads any character, after any blanks.
    #[cold]
    fn read_char_slowly(&mut self) -> Result<char> {
        while self.pass_blank() {}
        // The first byte of UTF-8 tells how many there are.
        let width = match self.peek(0) {
            END => 0,
            first => first.leading_ones().clamp(1, 4) as usize,
        };
        self.wait_for(width);
        let mut buffer = self.buffer();
        let length = width.min(buffer.unread().len());
        buffer.take(length, &"a character", |bytes| {
            from_utf8(bytes).ok()?.parse().ok().filter(|&character| character != '\0')
        })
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
        let mut buffer = input.buffer();
        if let [ascii @ b'!'..=b'~', ..] = *buffer.unread() {
            buffer.advance(1, 0);
            return Ok(ascii.into());
        }
        drop(buffer);
        input.read_char_slowly()
    }

    fn read_vec(input: &mut Reader, count: usize) -> Result<Vec<Self>> {
        let mut characters = Vec::with_capacity(count.min(TRUSTED_COUNT));
        while characters.len() < count {
            characters.push(input.read()?);
            // The visible ASCII that follows is taken in one piece.
            let mut buffer = input.buffer();
            let available = buffer.unread().len().min(count - characters.len());
            let length = swar::count_ascii(&buffer.unread()[..available], b'!');
            characters.extend(buffer.unread()[..length].iter().copied().map(char::from));
            buffer.advance(length, 0);
        }
        Ok(characters)
    }
}
