//! BOJ 1780: cut a sheet into nine until each piece holds one value, and count the pieces.
//!
//! Work upwards instead. A square is *uniform* when its nine parts are uniform in one value, and
//! it is kept unless the square around it is uniform too. So for each value
//!
//! ```text
//! kept squares of a side = uniform squares of that side - 9 × uniform squares of the next side
//!
//! three rows     what they agree on    what each three agree on
//! 111 110 000
//! 111 111 000 -> 111 11? 000        -> 1 ? 0        (? is mixed)
//! 111 111 000
//! ```
//!
//! Rows merge as they arrive: O(N²) time, nearly all of it reading, and O(N) memory.

#![warn(missing_docs)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod band;
mod merge;
mod portable;
mod rows;
mod window;

pub use band::Band;
pub use merge::Census;
pub use rows::Scanner;

use judge_io::{Reader, Result, Writer};

/// 3⁹, where the judge stops at 3⁷.
const LARGEST_SIDE: usize = 19683;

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

    let mut census = Census::new(side);
    for rows_left in (1..=side).rev() {
        scanner.read_row(input, census.cells(), rows_left * side)?;
        census.merge(&mut watch);
    }
    Ok(census)
}
