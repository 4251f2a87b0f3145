//! The types that [`Reader::read`] knows.

use crate::{Reader, Result};

/// A value that can be read from the input.
///
/// ```
/// use judge_io::{Readable, Reader, Result};
///
/// struct Edge(usize, usize);
///
/// impl Readable for Edge {
///     fn read(input: &mut Reader) -> Result<Self> {
///         Ok(Edge(input.read_in("u", 1..=9)? - 1, input.read_in("v", 1..=9)? - 1))
///     }
/// }
///
/// let edges: Vec<Edge> = Reader::new(&b"1 2\n2 3"[..]).vec(2)?;
/// assert_eq!((edges[1].0, edges[1].1), (1, 2));
/// # Ok::<(), judge_io::Error>(())
/// ```
pub trait Readable: Sized {
    /// Reads one value.
    fn read(input: &mut Reader) -> Result<Self>;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Readable for $integer {
            #[inline]
            fn read(input: &mut Reader) -> Result<Self> {
                input.read_in("an integer", Self::MIN..=Self::MAX)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Readable for $float {
            fn read(input: &mut Reader) -> Result<Self> {
                let finite = |text: &str| text.parse().ok().filter(|x: &Self| x.is_finite());
                input.number("a finite number", finite)
            }
        }
    )*};
}
floats!(f32 f64);

/// A word.
impl Readable for String {
    fn read(input: &mut Reader) -> Result<Self> {
        input.word("a word", |text| Some(text.into()))
    }
}

/// The next character that is not blank, so a grid such as `#.#` needs no spaces.
impl Readable for char {
    fn read(input: &mut Reader) -> Result<Self> {
        input.character()
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read(input: &mut Reader) -> Result<Self> {
        let mut values = input.vec(N)?.into_iter();
        Ok(std::array::from_fn(|_| values.next().expect("N values were read")))
    }
}

macro_rules! tuples {
    ($(($($field:ident)*))*) => {$(
        impl<$($field: Readable),*> Readable for ($($field,)*) {
            #[inline]
            fn read(input: &mut Reader) -> Result<Self> {
                Ok(($($field::read(input)?,)*))
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
