//! Works on eight bytes of text at once, held in a `u64` with the first byte lowest.
//!
//! The technique is known as SWAR, "SIMD within a register". It needs no `unsafe` and no
//! particular processor.

/// Multiplying a byte by this repeats it eight times.
const EACH: u64 = u64::MAX / 255;

/// Eight `'0'` characters. XOR with this turns digit characters into their values, and back.
const ZEROS: u64 = 0x30 * EACH;

const POWERS_OF_TEN: [u64; 9] =
    [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// The eight bytes from `start` on, if there are so many.
#[inline]
fn load(text: &[u8], start: usize) -> Option<u64> {
    Some(u64::from_le_bytes(text.get(start..start + 8)?.try_into().ok()?))
}

/// How many bytes, from the first on, lie in `low..=high`. Both ends must be ASCII.
#[inline]
fn count_in(bytes: u64, low: u8, high: u8) -> usize {
    // A byte that is out of range gets its top bit set in one of these. A borrow or a carry starts
    // only at such a byte, so it cannot disturb those before it.
    let below = bytes.wrapping_sub(low as u64 * EACH);
    let above = bytes.wrapping_add((127 - high) as u64 * EACH);
    ((below | above) & (0x80 * EACH)).trailing_zeros() as usize / 8
}

/// How many bytes at the start of `text` lie in `low..=b'~'`. The last seven may be missed.
#[inline]
pub fn count_ascii(text: &[u8], low: u8) -> usize {
    let mut length = 0;
    while let Some(bytes) = load(text, length) {
        match count_in(bytes, low, b'~') {
            8 => length += 8,
            count => return length + count,
        }
    }
    length
}

/// The fast path for integers. It gives the value and the length of one that is spelled in the
/// usual way: perhaps a minus, digits that fit an `i64`, and a blank after them.
#[inline(always)]
pub fn scan_integer(text: &[u8]) -> Option<(i64, usize)> {
    let sign = usize::from(*text.first()? == b'-');
    // Nineteen digits, which cannot overflow a `u64`, and the blank.
    let text = text.get(sign..sign + 20)?;
    let (mut value, mut length) = read_digits(&text[..8])?;
    // For one more digit, as below 10⁹, a second group would not pay.
    if length == 8 && text[8].is_ascii_digit() && text[9].is_ascii_digit() {
        let (more, count) = read_digits(&text[8..16])?;
        value = value * POWERS_OF_TEN[count] + more;
        length += count;
    }
    while let (..=18, digit @ b'0'..=b'9') = (length, text[length]) {
        value = 10 * value + u64::from(digit - b'0');
        length += 1;
    }
    let value = i64::try_from(value).ok().filter(|_| text[length].is_ascii_whitespace())?;
    Some((if sign == 1 { -value } else { value }, sign + length))
}

/// The value and the count of the digits that eight bytes start with, if there is one.
///
/// Neighbours are joined in three rounds:
///
/// ```text
/// 1 2 3 4 5 6 7 8  ->  12 34 56 78  ->  1234 5678  ->  12345678
/// ```
#[inline]
fn read_digits(eight: &[u8]) -> Option<(u64, usize)> {
    let bytes = u64::from_le_bytes(eight.try_into().ok()?) ^ ZEROS;
    // A byte over 9 has its top bit set in one of the two.
    let count = ((bytes | bytes.wrapping_add(118 * EACH)) & (128 * EACH)).trailing_zeros() / 8;
    // The shift drops what follows the digits, and puts zeros before them.
    let digits = bytes.checked_shl(64 - 8 * count)?;
    // Each product adds 10, 100 or 10,000 times a group to the group after it.
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32, count as usize))
}

/// Appends the digits of `number`.
#[inline]
pub fn push_digits(text: &mut Vec<u8>, number: u64) {
    if number >= 100_000_000 {
        return push_many_digits(text, number);
    }
    let digits = split_digits(number);
    // The last digit stays even if it is 0.
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    // Copying all eight bytes and taking some back is quicker than copying a varying number.
    text.extend_from_slice(&((digits >> (8 * zeros)) ^ ZEROS).to_le_bytes());
    text.truncate(text.len() - zeros);
}

#[inline(never)]
fn push_many_digits(text: &mut Vec<u8>, number: u64) {
    push_digits(text, number / 100_000_000);
    text.extend_from_slice(&(split_digits(number % 100_000_000) ^ ZEROS).to_le_bytes());
}

/// The eight digits of a number below 10⁸, by the rounds of [`read_digits`] in reverse.
#[inline]
fn split_digits(number: u64) -> u64 {
    // Moves each group up, and takes from it its upper half, which goes where the group was.
    let split = |groups: u64, upper: u64, base: u64, bits: u32| {
        (groups << bits) - upper * ((base << bits) - 1)
    };
    let fours = split(number, number / 10_000, 10_000, 32);
    // Below 10,000, × 10486 / 2²⁰ rounds down to the same as / 100. Below 100, so does × 103 / 2¹⁰
    // for / 10. Unlike a division, a product works on every group at once.
    let pairs = split(fours, (fours * 10_486) >> 20 & 0x7f_0000_007f, 100, 16);
    split(pairs, (pairs * 103) >> 10 & 0xf_000f_000f_000f, 10, 8)
}
