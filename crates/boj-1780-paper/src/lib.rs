//! BOJ 1780: cut a sheet into nine until each piece holds one value, and count the pieces.
//!
//! Work upwards instead. A square is *uniform* when its nine parts are uniform in one value, and
//! it is kept unless the square around it is uniform too. So for each value
//!
//! ```text
//! kept squares of a side = uniform squares of that side - 9 × uniform squares of the next side
//!
//! three rows     rows merged    columns merged
//! 111 110 000
//! 111 111 000 -> 111 11? 000 -> 1 ? 0             (? is mixed)
//! 111 111 000
//! ```
//!
//! Rows merge as they arrive: O(N²) time, nearly all of it reading, and O(N) memory. The README
//! derives each step.

#![warn(missing_docs)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod backend;
mod band;
mod census;
mod scan;

pub use band::Band;
pub use census::Census;

use judge_io::{Reader, Result, Writer};

/// 3⁹, where the judge stops at 3⁷.
const LARGEST_SIDE: usize = 19683;

/// A way to scan plain text. All give the same answers and the same errors.
#[derive(Clone, Copy, Debug)]
pub struct Scanner(scan::Survey);

impl Scanner {
    /// Runs on any processor.
    pub const PORTABLE: Self = Self(scan::survey::<backend::Portable>);

    /// The fastest that this processor can run.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(survey) = avx2::detect() {
            return Self(survey);
        }
        Self::PORTABLE
    }
}

/// Reads a sheet and writes how many squares of -1, of 0 and of 1 are kept.
pub fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    for count in survey(input, Scanner::detect(), |_| {})?.kept() {
        writeln!(output, "{count}");
    }
    Ok(())
}

/// Reads a sheet and counts its uniform squares. `watch` sees each row of squares on the way.
pub fn survey(
    input: &mut Reader,
    scanner: Scanner,
    mut watch: impl FnMut(&Band),
) -> Result<Census> {
    let wanted = format!("N, a power of 3 from 1 to {LARGEST_SIDE}");
    // The powers of 3 up to 3⁹ are exactly its divisors.
    let side = input.read_if(wanted, |side| LARGEST_SIDE.checked_rem(side) == Some(0))?;
    scanner.0(input, side, &mut watch)
}
