//! What each cell scores. A region is measured once, when the die first lands in it.

use crate::board::Board;

use std::ops::Range;

pub struct Regions<'a> {
    board: &'a Board,
    /// Zero until the cell's region is measured. At most 9 × 2000², which fits.
    points: Vec<u32>,
    /// The runs of cells, each within a row, that make up the region being measured.
    runs: Vec<Range<u32>>,
}

impl<'a> Regions<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, points: vec![0; board.cells.len()], runs: Vec::new() }
    }

    /// The cell's value times the size of its region.
    #[inline]
    pub fn points(&mut self, cell: usize) -> u32 {
        if self.points[cell] == 0 {
            self.measure(cell);
        }
        self.points[cell]
    }

    /// A breadth-first search that takes a whole run at a time, with `runs` as its queue.
    fn measure(&mut self, start: usize) {
        let Board { cells, stride } = self.board;
        let value = cells[start];
        self.runs.clear();
        self.claim_run(start);
        let (mut next, mut size) = (0, 0);
        while let Some(run) = self.runs.get(next).cloned() {
            next += 1;
            size += run.end - run.start;
            for cell in run.start as usize..run.end as usize {
                for neighbour in [cell - stride, cell + stride] {
                    if cells[neighbour] == value && self.points[neighbour] == 0 {
                        self.claim_run(neighbour);
                    }
                }
            }
        }
        for run in &self.runs {
            self.points[run.start as usize..run.end as usize].fill(size * u32::from(value));
        }
    }

    /// Queues the run that holds `cell`, and marks it as found.
    fn claim_run(&mut self, cell: usize) {
        let cells = &self.board.cells;
        let same = |other: &&u8| **other == cells[cell];
        let start = cell - cells[..cell].iter().rev().take_while(same).count();
        let end = cell + cells[cell..].iter().take_while(same).count();
        self.points[start..end].fill(1);
        self.runs.push(start as u32..end as u32);
    }
}
