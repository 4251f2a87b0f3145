//! Reading integers and floats.

use crate::{swar, Readable, Reader, Result};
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
        let mut buffer = self.buffer();
        if let Some(scanned) = swar::scan_integer(buffer.unread()) {
            if let Some(value) =
                T::try_from(scanned.value.into()).ok().filter(|n| range.contains(n))
            {
                buffer.advance(scanned.length, scanned.line_ends);
                return Ok(value);
            }
        }
        drop(buffer);
        self.read_slowly(name, *range.start(), *range.end())
    }

    #[cold]
    #[inline(never)]
    fn read_slowly<T: Integer>(&mut self, name: &str, low: T, high: T) -> Result<T> {
        self.read_if(format_args!("{name} from {low} to {high}"), |n| low <= n && n <= high)
    }

    /// Reads an integer that `accept` must agree to. The error says that `wanted` was wanted.
    /// In bulk it is slower than [`read_in`](Self::read_in).
    pub fn read_if<T: Integer>(
        &mut self,
        wanted: impl Display,
        accept: impl Fn(T) -> bool,
    ) -> Result<T> {
        self.read_token(NUMBER_BYTES, &wanted, |token| parse_number(token).filter(|&n| accept(n)))
    }
}

fn parse_number<T: FromStr>(token: &[u8]) -> Option<T> {
    with_plain_sign(std::str::from_utf8(token).ok()?).parse().ok()
}

/// Mends two spellings that `parse` refuses: U+2212, which is the minus of a web page, and a minus
/// before an unsigned zero.
#[inline(never)]
fn with_plain_sign(number: &str) -> String {
    let mut plain = String::with_capacity(number.len());
    for character in number.chars() {
        plain.push(if character == '\u{2212}' { '-' } else { character });
    }
    match plain.as_bytes() {
        [b'-', digits @ ..] if digits.iter().all(|&digit| digit == b'0') => plain[1..].to_owned(),
        _ => plain,
    }
}

macro_rules! readable_integers {
    ($($integer:ty),*) => {$(
        impl Readable for $integer {
            #[inline]
            fn read(input: &mut Reader) -> Result<Self> {
                input.read_in("an integer", Self::MIN..=Self::MAX)
            }
        }
    )*};
}
readable_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

fn read_float<T: FromStr + Copy>(input: &mut Reader, is_finite: impl Fn(T) -> bool) -> Result<T> {
    let parse_plain = |word: &str| word.parse().ok().filter(|&x| is_finite(x));
    if let Some(value) = input.buffer().take_plain_word(NUMBER_BYTES, parse_plain) {
        return Ok(value);
    }
    let parse = |token: &[u8]| parse_number(token).filter(|&x| is_finite(x));
    input.read_token(NUMBER_BYTES, &"a finite number", parse)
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
