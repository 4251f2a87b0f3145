//! The window's two operations in plain arithmetic.

use crate::band::Band;
use crate::window::{self, Window};

pub fn scan(text: &[u8], cells: &mut Band, goal: usize) -> (usize, u64) {
    window::scan(text, cells, goal, find, pack)
}

#[inline(always)]
fn find(window: &Window, set: &[u8]) -> u64 {
    let mut equal = [0; 64];
    for byte in set {
        for (equal, other) in equal.iter_mut().zip(window) {
            *equal |= u8::from(other == byte);
        }
    }
    equal.chunks_exact(8).rev().fold(0, |mask, eight| {
        // The product gathers the low bit of each byte in the top byte.
        let eight = u64::from_le_bytes(eight.try_into().unwrap());
        (mask << 8) | (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56)
    })
}

#[inline(always)]
fn pack(bits: u64, mut places: u64) -> u64 {
    let (mut packed, mut shift) = (0, 0);
    while places != 0 {
        packed |= ((bits >> places.trailing_zeros()) & 3) << shift;
        places &= places - 1;
        places &= places - 1;
        shift += 2;
    }
    packed
}
