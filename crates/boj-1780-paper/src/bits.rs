//! A row of bits.

/// Bits packed into words, first bit lowest. Every bit past `len` is zero.
#[derive(Clone)]
pub struct Bits {
    pub words: Vec<u64>,
    pub len: usize,
}

impl Bits {
    /// An empty row with room for `capacity` bits and a word more.
    pub fn with_room(capacity: usize) -> Self {
        Self { words: vec![0; capacity / 64 + 3], len: 0 }
    }

    /// Appends the low `count` bits of `bits`, whose other bits must be zero.
    #[inline(always)]
    pub fn push(&mut self, bits: u64, count: usize) {
        let (index, shift) = (self.len / 64, self.len % 64);
        let pair = &mut self.words[index..index + 2];
        pair[0] |= bits << shift;
        pair[1] = bits >> 1 >> (63 - shift);
        self.len += count;
    }

    /// The 64 bits from position `start` on.
    #[inline(always)]
    pub fn word_at(&self, start: usize) -> u64 {
        let (index, shift) = (start / 64, start % 64);
        (self.words[index] >> shift) | (self.words[index + 1] << 1 << (63 - shift))
    }

    /// Keeps the first `len` bits.
    pub fn truncate(&mut self, len: usize) {
        self.words[len / 64] &= (1 << (len % 64)) - 1;
        self.words[len / 64 + 1..].fill(0);
        self.len = len;
    }

    /// Drops the first `count` bits, which must leave at most 64.
    pub fn drop_front(&mut self, count: usize) {
        let (rest, len) = (self.word_at(count), self.len - count);
        self.truncate(0);
        self.push(rest, len);
    }

    pub fn count_ones(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
