//! The window's two operations as vector instructions. This is all the `unsafe` there is.

use crate::rows::Cells;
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
unsafe fn scan(text: &[u8], cells: &mut Cells, goal: usize) -> (usize, u64) {
    let find = |window: &Window, byte: u8| {
        // SAFETY: AVX2 is enabled, and each load reads one 32-byte half of the window.
        let half = |half: &[u8]| unsafe {
            let bytes = x86::_mm256_loadu_si256(half.as_ptr().cast());
            let equal = x86::_mm256_cmpeq_epi8(bytes, x86::_mm256_set1_epi8(byte as i8));
            u64::from(x86::_mm256_movemask_epi8(equal) as u32)
        };
        half(&window[..32]) | (half(&window[32..]) << 32)
    };
    // SAFETY: BMI2 is enabled. Newer compilers know that, and call this block unneeded.
    let pack = |[first, second]: [u64; 2], places| unsafe {
        [x86::_pext_u64(first, places), x86::_pext_u64(second, places)]
    };
    window::scan(text, cells, goal, find, pack)
}
