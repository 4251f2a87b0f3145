//! Where each choice comes from: a record that is replayed, or a random number generator.

/// A generator that makes more choices than this is taken to be in an endless loop.
pub const MOST_CHOICES: usize = 1 << 25;
/// In a small input, a size is at most about this far above its lower bound: a cubic reference
/// then takes a million steps.
const SMALL_SIZE: u64 = 100;
/// Sizes multiply, as in many test cases of one grid each. So after this many choices,
const MANY_CHOICES: usize = 1000;
/// a size stays within this.
const TINY_SIZE: u64 = 10;
/// A loop may draw sizes until it gets a new one. After this many, the whole range comes up.
const MOST_SMALL_SIZES: u32 = 100_000;
/// Under `stress`, each end of a range wider than this comes up once in so many draws.
const ENDS_ONCE_IN: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    WholeRange,
    SmallAtFirst,
}

#[derive(Debug)]
pub struct Source {
    /// These come first.
    replayed: std::vec::IntoIter<u64>,
    /// With none, every further choice is 0.
    random: Option<SplitMix64>,
    /// From 0 to 1: a size may reach the largest small one to this power.
    size_exponent: f64,
    small_sizes_left: u32,
    /// Only the small inputs of `stress` have one.
    record: Option<Vec<u64>>,
    most_choices: usize,
}

impl Source {
    pub fn unrecorded(seed: u64) -> Self {
        Self { record: None, ..Self::recording(seed, 1.0) }
    }

    pub fn recording(seed: u64, size_exponent: f64) -> Self {
        Self { size_exponent, ..Self::replaying(Vec::new(), Some(seed), MOST_CHOICES) }
    }

    pub fn replaying(choices: Vec<u64>, seed: Option<u64>, most_choices: usize) -> Self {
        Self {
            replayed: choices.into_iter(),
            random: seed.map(SplitMix64),
            size_exponent: 1.0,
            small_sizes_left: MOST_SMALL_SIZES,
            record: Some(Vec::new()),
            most_choices,
        }
    }

    pub fn into_record(self) -> Vec<u64> {
        self.record.unwrap_or_default()
    }

    /// A choice from 0 to `most`.
    #[inline]
    #[track_caller]
    pub fn up_to(&mut self, most: u64, growth: Growth) -> u64 {
        let reach = if growth == Growth::SmallAtFirst { self.largest_size(most) } else { most };
        let favours_ends = self.record.is_some() && reach > ENDS_ONCE_IN;
        self.choose(most, |random| {
            let bits = random.next();
            match bits % ENDS_ONCE_IN {
                0 if favours_ends => 0,
                1 if favours_ends => reach,
                _ => scale(bits, reach),
            }
        })
    }

    /// A choice from 0 to `most`, which `distribution` makes unless it is replayed.
    #[inline]
    #[track_caller]
    pub fn choose(&mut self, most: u64, distribution: impl FnOnce(&mut SplitMix64) -> u64) -> u64 {
        let choice = match self.replayed.next() {
            Some(choice) => choice.min(most),
            None => self.random.as_mut().map_or(0, distribution),
        };
        if let Some(record) = &mut self.record {
            if record.len() == self.most_choices {
                stop_generator(record.len());
            }
            record.push(choice);
        }
        choice
    }

    /// A random number that is not recorded. It may shape a distribution, and nothing else.
    pub fn unrecorded_up_to(&mut self, most: u64) -> u64 {
        self.random.as_mut().map_or(0, |random| random.up_to(most))
    }

    fn largest_size(&mut self, most: u64) -> u64 {
        let Some(record) = self.record.as_ref().filter(|_| self.small_sizes_left > 0) else {
            return most;
        };
        self.small_sizes_left -= 1;
        let small = most.min(if record.len() < MANY_CHOICES { SMALL_SIZE } else { TINY_SIZE });
        most.min(1 + (small as f64).powf(self.size_exponent) as u64)
    }
}

#[cold]
#[track_caller]
fn stop_generator(choices_made: usize) -> ! {
    assert!(
        choices_made < MOST_CHOICES,
        "the generator made {choices_made} choices; does it wait for a value that cannot come?"
    );
    // Shrinking often goes past a replay's limit, so that prints no message and no backtrace.
    std::panic::resume_unwind(Box::new("the replay is out of choices"))
}

/// A random number generator that is good from any seed, neighbouring ones included.
#[derive(Debug)]
pub struct SplitMix64(u64);

impl SplitMix64 {
    pub fn up_to(&mut self, most: u64) -> u64 {
        scale(self.next(), most)
    }

    #[inline]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
}

/// Spreads 64 random bits evenly over `0..=most`.
#[inline]
fn scale(bits: u64, most: u64) -> u64 {
    ((u128::from(bits) * (u128::from(most) + 1)) >> 64) as u64
}
