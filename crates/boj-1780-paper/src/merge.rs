//! Rows of cells become rows of 3 × 3 squares, those become rows of 9 × 9 squares, and so on.

use crate::bits::Bits;
use crate::rows::Cells;

/// One row of equal squares.
pub struct Band {
    side: usize,
    /// For each of -1, 0 and 1, a bit for each square that holds nothing else.
    uniform: [Bits; 3],
}

impl Band {
    /// The side of each square, in cells.
    pub fn side(&self) -> usize {
        self.side
    }

    /// From left to right, each square's one value, or `None` where it is mixed.
    pub fn squares(&self) -> impl Iterator<Item = Option<i8>> + '_ {
        (0..self.uniform[0].len).map(|column| {
            let value = self.uniform.iter().position(|bits| bits.word_at(column) & 1 == 1)?;
            Some(value as i8 - 1)
        })
    }
}

/// All that is known about the squares of one side.
struct Level {
    newest: Band,
    /// The AND of the bands that wait for their third.
    stacked: [Bits; 3],
    bands: usize,
    uniform: [u64; 3],
}

/// How many squares of each side are uniform.
pub struct Census {
    levels: Vec<Level>,
    side: usize,
}

impl Census {
    pub(crate) fn new(side: usize) -> Self {
        let level = |power| {
            let square = 3_usize.pow(power);
            let empty = [(); 3].map(|()| Bits::with_room(side / square));
            let newest = Band { side: square, uniform: empty.clone() };
            Level { newest, stacked: empty, bands: 0, uniform: [0; 3] }
        };
        Self { levels: (0..=side.ilog(3)).map(level).collect(), side }
    }

    /// How many squares of -1, of 0 and of 1 are kept.
    pub fn kept(&self) -> [u64; 3] {
        [0, 1, 2].map(|value| self.kept_by_side().map(|(_, kept)| kept[value]).sum())
    }

    /// The same counts for each side, from single cells up to the whole sheet.
    pub fn kept_by_side(&self) -> impl Iterator<Item = (usize, [u64; 3])> + '_ {
        self.levels.iter().enumerate().map(|(index, level)| {
            let around = self.levels.get(index + 1).map_or([0; 3], |next| next.uniform);
            (level.newest.side, [0, 1, 2].map(|value| level.uniform[value] - 9 * around[value]))
        })
    }

    pub(crate) fn add_row(&mut self, cells: &Cells, watch: &mut impl FnMut(&Band)) {
        let [minus, zero, plus] = &mut self.levels[0].newest.uniform;
        combine(minus, &cells.negative, |_, negative| negative);
        combine(zero, &cells.nonzero, |_, nonzero| !nonzero);
        combine(plus, &cells.nonzero, |_, nonzero| nonzero);
        combine(plus, &cells.negative, |nonzero, negative| nonzero ^ negative);
        for bits in [minus, zero, plus] {
            bits.truncate(self.side);
        }
        let mut levels = &mut self.levels[..];
        while let [level, above @ ..] = levels {
            watch(&level.newest);
            level.stack();
            if level.bands % 3 != 0 {
                break;
            }
            // Only the whole sheet has no level above it, and it is a single band.
            for (parts, wholes) in level.stacked.iter().zip(&mut above[0].newest.uniform) {
                join_columns(parts, wholes);
            }
            levels = above;
        }
    }
}

impl Level {
    fn stack(&mut self) {
        let start = if self.bands % 3 == 0 { u64::MAX } else { 0 };
        for (value, bits) in self.newest.uniform.iter().enumerate() {
            self.uniform[value] += bits.count_ones();
            combine(&mut self.stacked[value], bits, |above, new| (above | start) & new);
        }
        self.bands += 1;
    }
}

fn combine(target: &mut Bits, source: &Bits, operation: impl Fn(u64, u64) -> u64) {
    for (word, &other) in target.words.iter_mut().zip(&source.words) {
        *word = operation(*word, other);
    }
    target.len = source.len;
}

/// Gives `wholes` one bit for each three of `parts`, set if all three are.
fn join_columns(parts: &Bits, wholes: &mut Bits) {
    wholes.truncate(0);
    for start in (0..parts.len).step_by(63) {
        let word = parts.word_at(start);
        let mut bits = word & (word >> 1) & (word >> 2) & 0x1249_2492_4924_9249;
        // Close the gaps between these 21 bits, in groups that double.
        bits = (bits | (bits >> 2)) & 0x10c3_0c30_c30c_30c3;
        bits = (bits | (bits >> 4)) & 0x100f_00f0_0f00_f00f;
        bits = (bits | (bits >> 8)) & 0x001f_0000_ff00_00ff;
        bits = (bits | (bits >> 16)) & 0x001f_0000_0000_ffff;
        wholes.push((bits | (bits >> 32)) & 0x001f_ffff, 21);
    }
    wholes.len = parts.len / 3;
}
