//! One row of equal squares, at two bits a square.
//!
//! The bits are what a cell's text holds: the low one a minus sign, the high one the digit 1. That
//! leaves a code over, a minus with no 1, for a square that is mixed.

/// The low bit of each code in a word.
pub const LOW: u64 = u64::MAX / 3;

/// One row of equal squares.
#[derive(Clone)]
pub struct Band {
    pub(crate) side: usize,
    pub(crate) across: usize,
    /// A band of cells may run a little past `across`, into the next row.
    pub(crate) len: usize,
    pub(crate) words: Vec<u64>,
    /// Tallies over all the rows so far. Their types differ because the compiler would otherwise
    /// add them as one vector, which is slower.
    ones: u64,
    signs: u32,
    pub(crate) mixed: u64,
}

impl Band {
    pub(crate) fn new(side: usize, across: usize) -> Self {
        Self { side, across, len: 0, words: vec![0; across / 32 + 4], ones: 0, signs: 0, mixed: 0 }
    }

    /// The side of each square, in cells.
    pub fn side(&self) -> usize {
        self.side
    }

    /// From left to right, each square's one value, or `None` where it is mixed.
    pub fn squares(&self) -> impl Iterator<Item = Option<i8>> + '_ {
        let values = [Some(0), None, Some(1), Some(-1)];
        (0..self.across).map(move |column| values[self.codes_at(column) as usize % 4])
    }

    /// Appends `count` squares. The bits above theirs must be zero.
    #[inline(always)]
    pub(crate) fn push(&mut self, codes: u64, count: usize) {
        let (index, shift) = (self.len / 32, self.len % 32 * 2);
        self.words[index + 1] = codes >> 1 >> (63 - shift);
        self.words[index] |= codes << shift;
        self.len += count;
        self.ones += u64::from((codes & !LOW).count_ones());
        self.signs += (codes & LOW).count_ones();
    }

    /// How many squares of -1, of 0 and of 1 there were, once all rows are in.
    pub(crate) fn uniform(&self) -> [u64; 3] {
        let minus = u64::from(self.signs) - self.mixed;
        [minus, (self.across as u64).pow(2) - self.ones - self.mixed, self.ones - minus]
    }

    /// The 32 squares from `start` on.
    #[inline]
    pub(crate) fn codes_at(&self, start: usize) -> u64 {
        let (index, shift) = (start / 32, start % 32 * 2);
        (self.words[index] >> shift) | (self.words[index + 1] << 1 << (63 - shift))
    }

    /// Drops a whole row, and keeps the few squares past it.
    pub(crate) fn next_row(&mut self) {
        self.len -= self.across;
        self.words[0] = self.codes_at(self.across) & ((1 << (2 * self.len)) - 1);
    }
}

/// For each place in two words, the code that both have there, or else the code for mixed.
#[inline]
pub fn agree(first: u64, second: u64) -> u64 {
    let differences = first ^ second;
    let mixed = (differences | (differences >> 1)) & LOW;
    (first & !(mixed << 1)) | mixed
}
