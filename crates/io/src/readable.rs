//! The trait of values that can be read, and values that are made of others.

use crate::{Reader, Result};

/// A count may be a wild number from the input, so no more room than this is made in advance.
pub const TRUSTED_COUNT: usize = 1 << 16;

/// A value that can be read from the input, by [`Reader::read`] and by [`input!`](crate::input).
pub trait Readable: Sized {
    /// Reads one value.
    fn read(input: &mut Reader) -> Result<Self>;

    /// Reads `count` values, which some types can do faster than one by one.
    #[doc(hidden)]
    fn read_vec(input: &mut Reader, count: usize) -> Result<Vec<Self>> {
        input.repeat(count, Self::read)
    }
}

impl Reader<'_> {
    /// Reads an integer, a float, a word, a character, or a tuple or an array of those.
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Reads `count` values.
    pub fn vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        T::read_vec(self, count)
    }

    /// Reads `rows` rows of `columns` values, wherever the lines break.
    pub fn grid<T: Readable>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        self.repeat(rows, |input| input.vec(columns))
    }

    fn repeat<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Reader) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(count.min(TRUSTED_COUNT));
        for _ in 0..count {
            values.push(read(self)?);
        }
        Ok(values)
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read(input: &mut Reader) -> Result<Self> {
        Ok(input.vec(N)?.try_into().ok().expect("there are N values"))
    }
}

macro_rules! readable_tuple {
    ($($field:ident),*) => {
        impl<$($field: Readable),*> Readable for ($($field),*) {
            #[inline]
            fn read(input: &mut Reader) -> Result<Self> {
                Ok(($($field::read(input)?),*))
            }
        }
    };
}
readable_tuple!(A, B);
readable_tuple!(A, B, C);
readable_tuple!(A, B, C, D);
readable_tuple!(A, B, C, D, E);
readable_tuple!(A, B, C, D, E, F);
