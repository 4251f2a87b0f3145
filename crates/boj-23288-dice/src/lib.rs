//! BOJ 23288: a die rolls over a board, scores the region it lands in, and turns by its bottom face.
//!
//! The next move depends only on the cell, the heading and the way the die lies. There are finitely
//! many such states, so the walk runs into a cycle, and whole laps of it are a multiplication:
//!
//! ```text
//! start --tail--> S --lap--> S --lap--> S ... S --part of a lap--> move K
//! ```
//!
//! A move can be undone in only one way, unless the die has a wall at its back: then it may have
//! bounced or not. The tail can join the cycle only there, and the die starts like that too. So
//! the first state to repeat has a wall at its back, and no other state need be remembered.

#![warn(missing_docs)]

mod board;
mod die;
mod regions;
mod walk;

pub use board::Board;
pub use walk::{Cycle, Move, Outcome, Walk};

use judge_io::{Reader, Result, Writer};

/// Reads a board and writes the total score.
pub fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let (board, moves) = read(input)?;
    writeln!(output, "{}", Walk::new(&board).play(moves).total);
    Ok(())
}

/// Reads the board and the number of moves.
pub fn read(input: &mut Reader) -> Result<(Board, u64)> {
    let rows = input.read_in("N", 2..=2000)?;
    let columns = input.read_in("M", 2..=2000)?;
    let moves = input.read_in("K", 1..=10_u64.pow(18))?;
    Ok((Board::read(input, rows, columns)?, moves))
}
