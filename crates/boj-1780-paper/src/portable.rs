//! The window's two operations in plain arithmetic.

use crate::rows::Cells;
use crate::window::{self, Window};

pub fn scan(text: &[u8], cells: &mut Cells, goal: usize) -> (usize, u64) {
    window::scan(text, cells, goal, find, pack)
}

#[inline(always)]
fn find(window: &Window, byte: u8) -> u64 {
    let equal = window.map(|other| u8::from(other == byte));
    equal.chunks_exact(8).rev().fold(0, |mask, eight| {
        // The product gathers the low bit of each byte in the top byte.
        let eight = u64::from_le_bytes(eight.try_into().unwrap());
        (mask << 8) | (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56)
    })
}

#[inline(always)]
fn pack(masks: [u64; 2], mut places: u64) -> [u64; 2] {
    let (mut packed, mut count) = ([0; 2], 0);
    while places != 0 {
        for (packed, mask) in packed.iter_mut().zip(masks) {
            *packed |= ((mask >> places.trailing_zeros()) & 1) << count;
        }
        places &= places - 1;
        count += 1;
    }
    packed
}
