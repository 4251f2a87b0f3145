//! Programmers 12902: count the ways to tile a 3 × n board with dominoes.
//!
//! After an even number of rows of three, the edge of a tiling is *flat*, or *notched*: two
//! neighbouring dominoes stick out. Two more rows take one kind to the other in fixed ways:
//!
//! ```text
//! flat'    = 3 × flat + 2 × notched      rows       0  2   4   6    8
//! notched' =     flat +     notched      flat       1  3  11  41  153
//!                                        notched    0  1   4  15   56   (on each side)
//! ```
//!
//! That step is a 2 × 2 matrix, and squaring gives its n/2-th power in O(log n). Nothing is
//! subtracted, so no remainder is negative.

#![warn(missing_docs)]

use itertools::Itertools;
use judge_io::{Reader, Result, Writer};

const MODULUS: u64 = 1_000_000_007;

type Matrix = [[u64; 2]; 2];

const TWO_ROWS: Matrix = [[3, 2], [1, 1]];

/// Reads n and writes the number of tilings.
pub fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    writeln!(output, "{}", tilings(read(input)?));
    Ok(())
}

/// Reads n.
pub fn read(input: &mut Reader) -> Result<u64> {
    input.read_in("n", 1..=10_u64.pow(18))
}

/// [`tilings`] in the judge's shape. A negative length has none.
pub fn solution(n: i32) -> i32 {
    u64::try_from(n).map_or(0, |n| tilings(n) as i32)
}

/// The number of tilings of a 3 × `n` board, modulo 1,000,000,007.
///
/// ```
/// assert_eq!(programmers_12902_tiling::tilings(6), 41);
/// ```
pub fn tilings(n: u64) -> u64 {
    if n % 2 == 1 {
        return 0;
    }
    let (mut power, mut square, mut steps) = ([[1, 0], [0, 1]], TWO_ROWS, n / 2);
    while steps > 0 {
        if steps % 2 == 1 {
            power = multiply(power, square);
        }
        square = multiply(square, square);
        steps /= 2;
    }
    power[0][0]
}

/// Entries are below 2³⁰, so a sum of two products is below 2⁶¹.
fn multiply(left: Matrix, right: Matrix) -> Matrix {
    let mut product = [[0; 2]; 2];
    for (row, column) in (0..2).cartesian_product(0..2) {
        let sum = left[row][0] * right[0][column] + left[row][1] * right[1][column];
        product[row][column] = sum % MODULUS;
    }
    product
}
