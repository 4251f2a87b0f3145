//! Integers: the usual spelling eight digits at a time, and every other spelling.

use std::fmt::Display;
use std::str::FromStr;

/// A primitive integer type.
pub trait Integer: Copy + PartialOrd + Display + FromStr + TryFrom<i128> {}

impl<T: Copy + PartialOrd + Display + FromStr + TryFrom<i128>> Integer for T {}

/// An integer at the front of the buffer, with the blanks before it.
pub(crate) struct Plain {
    pub value: i128,
    pub bytes: usize,
    pub line_ends: u64,
}

const EACH_BYTE: u64 = u64::MAX / 255;

/// Reads a space or a line end, perhaps a minus, and up to 24 digits that a blank follows.
/// Up to 15 digits no branch depends on sign or length, which a processor cannot predict.
#[inline(always)]
pub(crate) fn scan(buffered: &[u8]) -> Option<Plain> {
    let window = buffered.get(..32)?;
    let (blanks, line_ends) = match window {
        [b' ' | b'\r', b'\n', ..] => (2, 1),
        [blank @ (b' ' | b'\n'), ..] => (1, u64::from(*blank == b'\n')),
        _ => return None,
    };
    let negative = window[blanks] == b'-';
    let start = blanks + usize::from(negative);
    // Now a digit is its value, and any other byte is 10 or more.
    let word = |at: usize| {
        u64::from_le_bytes(window[start + at..][..8].try_into().unwrap()) ^ (0x30 * EACH_BYTE)
    };
    let (first, second) = (word(0), word(8));
    let join = |low: u64, high: u64| u128::from(low) | u128::from(high) << 64;
    let mut length = join(non_digits(first), non_digits(second)).trailing_zeros() / 8;
    let digits = join(first, second).checked_shl(128 - 8 * length)?;
    let mut value =
        i128::from(decimal(digits as u64) * 100_000_000 + decimal((digits >> 64) as u64));
    if length == 16 {
        let more = non_digits(word(16)).trailing_zeros() / 8;
        let rest = decimal(word(16).checked_shl(64 - 8 * more).unwrap_or(0));
        value = value * i128::from(POWERS_OF_TEN[more as usize]) + i128::from(rest);
        length += more;
    }
    let bytes = start + length as usize;
    let sign = -i128::from(negative);
    window[bytes].is_ascii_whitespace().then_some(Plain {
        value: (value ^ sign) - sign,
        bytes,
        line_ends,
    })
}

const POWERS_OF_TEN: [u32; 9] = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];

/// Sets the top bit of the first byte that is 10 or more, and of none before it.
#[inline]
fn non_digits(word: u64) -> u64 {
    (word.wrapping_add(0x76 * EACH_BYTE) | word) & (0x80 * EACH_BYTE)
}

/// The number that eight digits spell, joined into pairs, then fours, then one.
#[inline]
fn decimal(digits: u64) -> u64 {
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    (fours & 0xffff) * 10_000 + (fours >> 32)
}

pub(crate) fn parse<T: Integer>(text: &str) -> Option<T> {
    // The second try is for "-0", which the unsigned types refuse.
    text.parse().ok().or_else(|| T::try_from(text.parse().ok()?).ok())
}
