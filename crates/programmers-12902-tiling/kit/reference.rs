//! The row-profile DP, for any width up to 12.
//!
//! A mask has a set bit for each domino that sticks out of a row into the next.

use judge_io::{Reader, Result, Writer};

pub const MODULUS: u64 = 1_000_000_007;

pub fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let rows = input.read()?;
    output.line(tilings(3, rows));
    Ok(())
}

pub fn tilings(width: u32, rows: usize) -> u64 {
    table(width).nth(rows).expect("the table has no end")[0]
}

/// For 0 rows, 1 row and so on, the number of ways to fill them and leave each mask.
pub fn table(width: u32) -> impl Iterator<Item = Vec<u64>> {
    assert!(width <= 12, "the reference takes widths up to 12");
    let steps: Vec<Vec<usize>> = (0..1 << width).map(|above| next_masks(width, above)).collect();
    let mut empty = vec![0; 1 << width];
    empty[0] = 1;
    std::iter::successors(Some(empty), move |ways| {
        let mut next = vec![0; ways.len()];
        for (above, masks) in steps.iter().enumerate() {
            for &mask in masks {
                next[mask] = (next[mask] + ways[above]) % MODULUS;
            }
        }
        Some(next)
    })
}

/// The masks that a row can leave when `above` sticks into it.
pub fn next_masks(width: u32, above: usize) -> Vec<usize> {
    let full = (1 << width) - 1;
    (0..=full).filter(|mask| mask & above == 0 && pairs_up(full & !(mask | above))).collect()
}

/// Whether dominoes that lie flat can cover exactly these cells.
fn pairs_up(cells: usize) -> bool {
    cells == 0 || {
        let pair = 3 << cells.trailing_zeros();
        cells & pair == pair && pairs_up(cells ^ pair)
    }
}
