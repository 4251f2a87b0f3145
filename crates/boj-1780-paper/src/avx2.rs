//! The window's two operations as vector instructions. This is all the `unsafe` there is.

use crate::band::Band;
use crate::window::{self, Scan, Window};
use std::arch::x86_64 as x86;

/// The vector scanner, if this processor can run it.
pub fn detect() -> Option<Scan> {
    let able = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the closure is handed out only when the processor has what `scan` enables.
    able.then_some(|text, cells, goal| unsafe { scan(text, cells, goal) })
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[allow(unused_unsafe)]
unsafe fn scan(text: &[u8], cells: &mut Band, goal: usize) -> (usize, u64) {
    // SAFETY: AVX2 is enabled, and each load reads one 32-byte half of the window.
    let find = |window: &Window, set: &[u8]| unsafe {
        let mut mask = 0;
        for half in window.chunks_exact(32).rev() {
            let bytes = x86::_mm256_loadu_si256(half.as_ptr().cast());
            let mut found = x86::_mm256_setzero_si256();
            for &byte in set {
                found = x86::_mm256_or_si256(
                    found,
                    x86::_mm256_cmpeq_epi8(bytes, x86::_mm256_set1_epi8(byte as i8)),
                );
            }
            mask = (mask << 32) | u64::from(x86::_mm256_movemask_epi8(found) as u32);
        }
        mask
    };
    // SAFETY: BMI2 is enabled. Newer compilers know that, and call this block unneeded.
    let pack = |bits, places| unsafe { x86::_pext_u64(bits, places) };
    window::scan(text, cells, goal, find, pack)
}
