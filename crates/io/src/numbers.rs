//! Reading integers and floats.

use crate::macros::Kind;
use crate::source::{self, Source};
use crate::{system, Readable, Reader, Result};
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
        self.with(|source| source.take_number(&wanted, accept))
    }
}

impl Source<'_> {
    #[inline(always)]
    fn take_integer<T: Integer>(&mut self, name: &str, low: T, high: T) -> Result<T> {
        if let Some((value, length)) = scan_integer(self.pass_separator()) {
            if let Some(value) = T::try_from(value.into()).ok().filter(|&n| low <= n && n <= high) {
                self.position += length;
                return Ok(value);
            }
        }
        self.take_any_integer(name, low, high)
    }

    #[cold]
    fn take_any_integer<T: Integer>(&mut self, name: &str, low: T, high: T) -> Result<T> {
        let token = self.copy_token(Vec::new(), NUMBER_BYTES);
        let value = parse_number(&token).filter(|&n| low <= n && n <= high);
        self.accept(value, &format_args!("{name} from {low} to {high}"), &token)
    }

    #[inline(never)]
    fn take_number<T: FromStr + Copy>(
        &mut self,
        wanted: &dyn Display,
        accept: impl Fn(T) -> bool,
    ) -> Result<T> {
        let token = self.copy_token(Vec::new(), NUMBER_BYTES);
        self.accept(parse_number(&token).filter(|&n| accept(n)), wanted, &token)
    }
}

/// Reads an integer for `input!`, which holds the lock.
#[inline(always)]
pub fn input_integer<T: Integer>(name: &str, low: T, high: T) -> T {
    source::stdin().take_integer(name, low, high).unwrap_or_else(|error| system::fail(&error.0))
}

/// The fast path. It gives the value and the length of an integer that is spelled in the usual
/// way: perhaps a minus, digits that fit an `i64`, and a blank after them.
///
/// It takes the first eight bytes at once, and joins neighbours in three rounds:
///
/// ```text
/// 1 2 3 4 5 6 7 8  ->  12 34 56 78  ->  1234 5678  ->  12345678
/// ```
#[inline(always)]
fn scan_integer(text: &[u8]) -> Option<(i64, usize)> {
    // A minus, nineteen digits, which cannot overflow a `u64`, and the blank.
    let text = text.get(..21)?;
    let sign = usize::from(text[0] == b'-');
    // Adding 3 makes a `'0'` of a minus, and the XOR makes its value of each digit.
    let eight = u64::from_le_bytes(text[..8].try_into().ok()?);
    let bytes = eight.wrapping_add(3 * sign as u64) ^ 0x3030_3030_3030_3030;
    // A byte over 9 has its top bit set in one of the two.
    let others = (bytes | bytes.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080;
    let mut length = others.trailing_zeros() as usize / 8;
    // The shift drops what follows the digits, and puts zeros before them.
    let digits = bytes.wrapping_shl(64 - 8 * length as u32);
    // Each product adds 10, 100 or 10,000 times a group to the group after it.
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    let mut value = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
    while (8..20).contains(&length) && text[length].is_ascii_digit() {
        value = value.wrapping_mul(10).wrapping_add(u64::from(text[length] - b'0'));
        length += 1;
    }
    let value = i64::try_from(value).ok()?;
    let is_whole = (1..=19).contains(&(length - sign)) && text[length].is_ascii_whitespace();
    is_whole.then_some((if sign == 1 { -value } else { value }, length))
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
        _ if token.len() > NUMBER_BYTES => None,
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
            #[inline]
            pub fn read(&self) -> $integer {
                input_integer("an integer", <$integer>::MIN, <$integer>::MAX)
            }
        }
    )*};
}
readable_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

fn read_float<T: FromStr + Copy>(input: &mut Reader, is_finite: impl Fn(T) -> bool) -> Result<T> {
    let parse_plain = |word: &str| word.parse().ok().filter(|&x| is_finite(x));
    input.with(|source| match source.take_plain_word(NUMBER_BYTES, parse_plain) {
        Some(value) => Ok(value),
        None => source.take_number(&"a finite number", &is_finite),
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
