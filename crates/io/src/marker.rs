//! Names for [`input!`](crate::input) that say how to read a value.

use crate::macros::Kind;
use crate::numbers::input_integer;

/// A word, read as a `Vec<char>`.
pub type Chars = Vec<char>;

/// A word, read as a `Vec<u8>`.
pub type Bytes = Vec<u8>;

/// An index that counts from 1, read as a `usize` that counts from 0. So 0 is an error.
pub enum Usize1 {}

impl Kind<Usize1> {
    /// Reads the index.
    #[inline]
    pub fn read(&self) -> usize {
        input_integer("an index", 1, usize::MAX) - 1
    }
}

/// An integer, read as an `isize` that is one less.
pub enum Isize1 {}

impl Kind<Isize1> {
    /// Reads the integer.
    #[inline]
    pub fn read(&self) -> isize {
        input_integer("an integer", isize::MIN + 1, isize::MAX) - 1
    }
}
