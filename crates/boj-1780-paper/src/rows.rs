//! Reads rows of cells: a window at a time where the text is plain, and else a cell at a time.

use crate::bits::Bits;
use crate::window::{Scan, MOST_CELLS};
use judge_io::{Reader, Result};

/// A way to scan plain text. All give the same answers and the same errors.
#[derive(Clone, Copy)]
pub struct Scanner(Scan);

impl Scanner {
    /// Runs on any processor.
    pub const PORTABLE: Self = Self(crate::portable::scan);

    /// The fastest that this processor can run, unless the variable `PAPER_PORTABLE` is set.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let (Some(scan), None) = (crate::avx2::detect(), std::env::var_os("PAPER_PORTABLE")) {
            return Self(scan);
        }
        Self::PORTABLE
    }
}

/// Cells as two rows of bits.
pub struct Cells {
    pub nonzero: Bits,
    pub negative: Bits,
}

pub struct Rows {
    scanner: Scanner,
    side: usize,
    /// Cells from the start of this row to the end of the sheet.
    remaining: usize,
    cells: Cells,
}

impl Rows {
    pub fn new(side: usize, scanner: Scanner) -> Self {
        let cells = Cells { nonzero: Bits::with_room(side), negative: Bits::with_room(side) };
        Self { scanner, side, remaining: side * side, cells }
    }

    /// The next row. The first cells of the row after it may follow.
    pub fn read(&mut self, input: &mut Reader) -> Result<&Cells> {
        let cells = &mut self.cells;
        if cells.nonzero.len > 0 {
            cells.nonzero.drop_front(self.side);
            cells.negative.drop_front(self.side);
        }
        // A window must not swallow what follows the sheet.
        let goal = self.side.min(self.remaining.saturating_sub(MOST_CELLS));
        while cells.nonzero.len < self.side {
            let (bytes, line_ends) = (self.scanner.0)(input.buffered(), cells, goal);
            input.skip(bytes, line_ends);
            // The scanner has stopped short, so get past whatever stopped it.
            for _ in 0..self.side.saturating_sub(cells.nonzero.len).min(8) {
                let cell =
                    input.read_if("a cell from -1 to 1", |cell: i8| matches!(cell, -1..=1))?;
                cells.nonzero.push(u64::from(cell != 0), 1);
                cells.negative.push(u64::from(cell < 0), 1);
            }
        }
        self.remaining -= self.side;
        Ok(cells)
    }
}
