//! Reads rows of cells: a window at a time where the text is plain, and else a cell at a time.

use crate::band::Band;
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

    /// Fills `cells` to a row, and perhaps a little past it. `remaining` counts the cells
    /// from the start of this row to the end of the sheet.
    pub(crate) fn read_row(
        self,
        input: &mut Reader,
        cells: &mut Band,
        remaining: usize,
    ) -> Result<()> {
        // A window must not swallow what follows the sheet.
        let goal = cells.across.min(remaining.saturating_sub(MOST_CELLS));
        while cells.len < cells.across {
            let (bytes, line_ends) = self.0(input.buffered(), cells, goal);
            input.skip(bytes, line_ends);
            // If the scanner stopped short, get past whatever stopped it.
            for _ in 0..cells.across.saturating_sub(cells.len).min(4) {
                let cell =
                    input.read_if("a cell from -1 to 1", |cell: i8| matches!(cell, -1..=1))?;
                cells.push(u64::from(cell != 0) * 2 + u64::from(cell < 0), 1);
            }
        }
        Ok(())
    }
}
