//! Works on eight bytes of text at once, held in a `u64` with the first byte lowest.
//!
//! The technique is known as SWAR, "SIMD within a register". It needs no `unsafe` and no
//! particular processor.

/// Multiplying a byte by this repeats it eight times.
const EACH: u64 = u64::MAX / 255;

/// Eight `'0'` characters. XOR with this turns digit characters into their values, and back.
const ZEROS: u64 = 0x30 * EACH;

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

/// The eight digits of a number below 10⁸, by the rounds of reading one in reverse.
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
