//! Reading integers and floats.

use crate::macros::Kind;
use crate::source::Source;
use crate::{stdin, swar, Readable, Reader, Result};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The longest number. With no limit, an endless one would hang.
const NUMBER_BYTES: usize = 4096;

/// A primitive integer type.
pub trait Integer: Copy + PartialOrd + Display + FromStr + TryFrom<i128> {}

impl<T: Copy + PartialOrd + Display + FromStr + TryFrom<i128>> Integer for T {}

impl Reader<'_> {
    /// Reads an integer that must lie in `range`. The error calls it `name`, as in
    /// `line 1: wanted N from 2 to 20, found "21"`.
    #[inline(always)]
    pub fn read_in<T: Integer>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T> {
        let (low, high) = range.into_inner();
        self.with(
            #[inline(always)]
            |source| source.take_integer(name, low, high),
        )
    }

    /// Reads an integer that `accept` must agree to. The error says that `wanted` was wanted.
    /// In bulk it is slower than [`read_in`](Self::read_in).
    pub fn read_if<T: Integer>(
        &mut self,
        wanted: impl Display,
        accept: impl Fn(T) -> bool,
    ) -> Result<T> {
        let parse = |token: &[u8]| parse_number(token).filter(|&n| accept(n));
        self.with(|source| source.take_token(Vec::new(), NUMBER_BYTES, &wanted, parse))
    }
}

impl Source<'_> {
    #[inline(always)]
    pub fn take_integer<T: Integer>(&mut self, name: &str, low: T, high: T) -> Result<T> {
        let plain = self.take_plain(|text| {
            let (value, length) = swar::scan_integer(text)?;
            Some((T::try_from(value.into()).ok().filter(|&n| low <= n && n <= high)?, length))
        });
        plain.map_or_else(|| self.take_any_integer(name, low, high), Ok)
    }

    #[cold]
    fn take_any_integer<T: Integer>(&mut self, name: &str, low: T, high: T) -> Result<T> {
        let parse = |token: &[u8]| parse_number(token).filter(|&n| low <= n && n <= high);
        self.take_token(
            Vec::new(),
            NUMBER_BYTES,
            &format_args!("{name} from {low} to {high}"),
            parse,
        )
    }
}

/// Mends two spellings that `parse` refuses: U+2212, which is the minus of a web page, and a minus
/// before an unsigned zero.
fn parse_number<T: FromStr>(token: &[u8]) -> Option<T> {
    // `replace` would add a tenth to the time that a submission takes to compile.
    let mut text = String::new();
    for character in std::str::from_utf8(token).ok()?.chars() {
        text.push(if character == '\u{2212}' { '-' } else { character });
    }
    match text.as_bytes() {
        [b'-', digits @ ..] if digits.iter().all(|&digit| digit == b'0') => text[1..].parse().ok(),
        _ => text.parse().ok(),
    }
}

macro_rules! readable_integers {
    ($($integer:ty),*) => {$(
        impl Readable for $integer {
            #[inline(always)]
            fn read(input: &mut Reader) -> Result<Self> {
                input.read_in("an integer", Self::MIN..=Self::MAX)
            }
        }

        impl Kind<$integer> {
            /// Reads the integer.
            #[inline(always)]
            pub fn read(&self) -> $integer {
                let (low, high) = (<$integer>::MIN, <$integer>::MAX);
                stdin::or_fail(stdin::source().take_integer("an integer", low, high))
            }
        }
    )*};
}
readable_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

fn read_float<T: FromStr + Copy>(input: &mut Reader, is_finite: impl Fn(T) -> bool) -> Result<T> {
    let parse_plain = |word: &str| word.parse().ok().filter(|&x| is_finite(x));
    let parse = |token: &[u8]| parse_number(token).filter(|&x| is_finite(x));
    input.with(|source| match source.take_plain_word(NUMBER_BYTES, parse_plain) {
        Some(value) => Ok(value),
        None => source.take_token(Vec::new(), NUMBER_BYTES, &"a finite number", parse),
    })
}

impl Readable for f32 {
    fn read(input: &mut Reader) -> Result<Self> {
        read_float(input, f32::is_finite)
    }
}

impl Readable for f64 {
    fn read(input: &mut Reader) -> Result<Self> {
        read_float(input, f64::is_finite)
    }
}
