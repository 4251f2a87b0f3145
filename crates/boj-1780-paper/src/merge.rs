//! Rows of cells become rows of 3 × 3 squares, those become rows of 9 × 9 squares, and so on.

use crate::band::{agree, Band, LOW};

/// All that is kept about the squares of one side.
struct Level {
    newest: Band,
    /// What the bands that wait for their third agree on.
    stacked: Band,
    bands: usize,
}

/// How many squares of each side are uniform.
pub struct Census {
    levels: Vec<Level>,
}

impl Census {
    pub(crate) fn new(side: usize) -> Self {
        let level = |square| {
            let empty = Band::new(square, side / square);
            Level { newest: empty.clone(), stacked: empty, bands: 0 }
        };
        Self { levels: (0..=side.ilog(3)).map(|power| level(3_usize.pow(power))).collect() }
    }

    /// How many squares of -1, of 0 and of 1 are kept.
    pub fn kept(&self) -> [u64; 3] {
        [0, 1, 2].map(|value| self.kept_by_side().map(|(_, kept)| kept[value]).sum())
    }

    /// The same counts for each side, from single cells up to the whole sheet.
    pub fn kept_by_side(&self) -> impl Iterator<Item = (usize, [u64; 3])> + '_ {
        self.levels.iter().enumerate().map(|(index, Level { newest, .. })| {
            let around = self.levels.get(index + 1).map_or([0; 3], |next| next.newest.uniform());
            (newest.side, [0, 1, 2].map(|value| newest.uniform()[value] - 9 * around[value]))
        })
    }

    /// Where the next row of cells goes.
    pub(crate) fn cells(&mut self) -> &mut Band {
        &mut self.levels[0].newest
    }

    /// Takes that row, and each band that it completes, up the levels.
    pub(crate) fn merge(&mut self, watch: &mut impl FnMut(&Band)) {
        let mut levels = &mut self.levels[..];
        while let [Level { newest, stacked, bands }, above @ ..] = levels {
            watch(newest);
            if *bands % 3 == 0 {
                stacked.words.clone_from(&newest.words);
            } else {
                for (old, &new) in stacked.words.iter_mut().zip(&newest.words) {
                    *old = agree(*old, new);
                }
            }
            newest.next_row();
            *bands += 1;
            if *bands % 3 != 0 {
                break;
            }
            // Only the whole sheet has no level above it, and it is a single band.
            join_columns(stacked, &mut above[0].newest);
            levels = above;
        }
    }
}

/// Gives `wholes` one square for each three of `parts`, and so one word for each three.
fn join_columns(parts: &Band, wholes: &mut Band) {
    for three in parts.words.chunks_exact(3).take(wholes.across.div_ceil(32)) {
        let (a, b, c) = (three[0], three[1], three[2]);
        let quarters = [a, (a >> 48) | (b << 16), (b >> 32) | (c << 32), c >> 16].map(join_threes);
        let codes = quarters.iter().rev().fold(0, |codes, eight| (codes << 16) | eight);
        let count = 32.min(wholes.across - wholes.len);
        let codes = codes & (u64::MAX >> (64 - 2 * count));
        wholes.push(codes, count);
        wholes.mixed += u64::from((codes & !(codes >> 1) & LOW).count_ones());
    }
}

/// Eight codes from the first 24.
fn join_threes(parts: u64) -> u64 {
    let mut codes = agree(agree(parts, parts >> 2), parts >> 4) & 0x0c30_c30c_30c3;
    // Close the gaps, in groups that double.
    codes = (codes | (codes >> 4)) & 0x00f0_0f00_f00f;
    codes = (codes | (codes >> 8)) & 0x0000_ff00_00ff;
    (codes | (codes >> 16)) & 0xffff
}
