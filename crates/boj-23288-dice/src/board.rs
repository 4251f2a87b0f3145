//! The board and how it is read.

use judge_io::{Reader, Result};

/// What lies around the board. No cell has this value.
pub(crate) const WALL: u8 = 0;

/// Cells from 1 to 9.
#[derive(Debug)]
pub struct Board {
    /// Row after row, inside a frame of walls.
    pub(crate) cells: Vec<u8>,
    /// The distance from a cell to the one below it.
    pub(crate) stride: usize,
}

impl Board {
    pub(crate) fn read(input: &mut Reader, rows: usize, columns: usize) -> Result<Self> {
        let stride = columns + 2;
        let mut cells = vec![WALL; (rows + 2) * stride];
        for row in cells.chunks_exact_mut(stride).skip(1).take(rows) {
            let mut unread = &mut row[1..=columns];
            while let [cell, rest @ ..] = unread {
                *cell = input.read_in("a cell", 1..=9)?;
                let taken = take_plain_cells(input, rest);
                unread = &mut rest[taken..];
            }
        }
        Ok(Self { cells, stride })
    }

    /// The number of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        (self.cells.len() / self.stride - 2, self.stride - 2)
    }

    /// The value of a cell, counting rows and columns from 0.
    pub fn value(&self, row: usize, column: usize) -> u8 {
        self.cells[self.index(row, column)]
    }

    pub(crate) fn index(&self, row: usize, column: usize) -> usize {
        (row + 1) * self.stride + column + 1
    }
}

/// Takes cells sixteen at a time while each is one digit between single spaces. Returns how many.
fn take_plain_cells(input: &mut Reader, cells: &mut [u8]) -> usize {
    if cells.len() < 16 {
        return 0;
    }
    let mut unread = input.buffered();
    let mut taken = 0;
    for group in cells.chunks_exact_mut(16) {
        // Sixteen times a space and a digit, and a blank to end the last.
        let Some([text @ .., b' ' | b'\r' | b'\n']) = unread.get(..33) else { break };
        let mut is_plain = true;
        for (cell, pair) in group.iter_mut().zip(text.chunks_exact(2)) {
            *cell = pair[1].wrapping_sub(b'0');
            is_plain &= (pair[0] == b' ') & (1..=9).contains(cell);
        }
        if !is_plain {
            break;
        }
        unread = &unread[32..];
        taken += 16;
    }
    input.skip(2 * taken, 0);
    taken
}
