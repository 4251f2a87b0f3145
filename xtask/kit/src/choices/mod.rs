//! Random choices that can be recorded, made simpler and replayed.

mod graphs;
mod largest;
mod sequences;
mod source;

use judge_io::Integer;
use largest::{Largest, Values};
use source::{Growth, Source};
use std::ops::RangeInclusive;
use std::panic::Location;

/// The only source of randomness for a generator.
///
/// Each choice is recorded as a number, with 0 for the simplest. `cargo xtask stress` shrinks that
/// record and runs the generator on it again, so a shrunk input is as valid as any other.
///
/// Give each call the statement's own bounds. `stress` first keeps every [`size`](Self::size)
/// small, for the reference. Then it puts each at its upper bound, with the other values random,
/// all at the top, and all at the bottom.
///
/// ```
/// let mut choices = judge_kit::Choices::from_seed(7);
/// let length = choices.size(1..=50);
/// let values: Vec<i32> = (0..length).map(|_| choices.int(-9..=9)).collect();
/// assert!(values.iter().all(|value| value.abs() <= 9));
/// ```
#[derive(Debug)]
pub struct Choices {
    source: Source,
    largest: Option<Largest>,
}

impl Choices {
    /// The same seed gives the same choices on every platform.
    pub fn from_seed(seed: u64) -> Self {
        Self { source: Source::unrecorded(seed), largest: None }
    }

    /// For xtask. `growth`, from 0 to 1, is how large a small `size` may be.
    #[doc(hidden)]
    pub fn recording(seed: u64, growth: f64) -> Self {
        Self { source: Source::recording(seed, growth), largest: None }
    }

    /// For xtask. Gives the choices of `record`, then random ones from `seed`, or else zeros.
    /// It panics when it is asked for more than `most_choices`.
    #[doc(hidden)]
    pub fn replaying(record: Vec<u64>, seed: Option<u64>, most_choices: usize) -> Self {
        Self { source: Source::replaying(record, seed, most_choices), largest: None }
    }

    /// The choices of one of the largest inputs. `None` past the last `number`.
    pub(crate) fn largest(seed: u64, number: usize, halvings: u32) -> Option<Self> {
        Some(Self { largest: Some(Largest::numbered(number, halvings)?), ..Self::from_seed(seed) })
    }

    /// What sets this largest input apart. `None` if it is of no use.
    pub(crate) fn describe_largest(&self) -> Option<String> {
        self.largest.as_ref()?.description()
    }

    /// For xtask. The choices that were made.
    #[doc(hidden)]
    pub fn into_record(self) -> Vec<u64> {
        self.source.into_record()
    }

    /// Any integer of `range`. It shrinks towards zero. Under `stress`, the ends of a wide range
    /// come up more often than their share.
    ///
    /// # Panics
    /// If the range is empty or does not fit in 64 bits.
    #[inline]
    #[track_caller]
    pub fn int<T: Integer + TryInto<i128>>(&mut self, range: RangeInclusive<T>) -> T {
        self.integer(range, Growth::WholeRange)
    }

    /// A length, or any other number that a brute force takes longer for. Under `stress` it is
    /// within about 100 of its lower bound, until the largest inputs have it at its upper bound.
    #[track_caller]
    pub fn size<T: Integer + TryInto<i128>>(&mut self, range: RangeInclusive<T>) -> T {
        self.integer(range, Growth::SmallAtFirst)
    }

    /// One of `options`. It shrinks towards the first.
    #[inline]
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "there is nothing to pick from");
        options[self.int(0..=options.len() - 1)].clone()
    }

    /// True about once in `times`. It shrinks to false, and stays random in the largest inputs.
    #[track_caller]
    pub fn one_in(&mut self, times: u32) -> bool {
        let (low, high) = checked_bounds(&(1..=times));
        self.between(low, high, Growth::WholeRange) == high
    }

    fn values(&self) -> Values {
        self.largest.as_ref().map_or(Values::Random, |largest| largest.values)
    }

    #[inline]
    #[track_caller]
    fn integer<T>(&mut self, range: RangeInclusive<T>, growth: Growth) -> T
    where
        T: Integer + TryInto<i128>,
    {
        let (low, high) = checked_bounds(&range);
        let call = Location::caller();
        let extreme = self.largest.as_mut().and_then(|input| input.value(low, high, growth, call));
        let value = match extreme {
            Some(value) => value,
            None => self.between(low, high, growth),
        };
        T::try_from(value).unwrap_or(*range.start())
    }

    /// The choice is the distance from the value nearest to zero. A range with both signs takes
    /// two choices: first the sign, then the distance.
    #[inline]
    #[track_caller]
    fn between(&mut self, low: i128, high: i128, growth: Growth) -> i128 {
        let (nearest, direction, farthest) = if low >= 0 {
            (low, 1, high)
        } else if high <= 0 {
            (high, -1, low)
        } else if self.source.up_to(1, Growth::WholeRange) == 0 {
            (0, 1, high)
        } else {
            (-1, -1, low)
        };
        let distance = self.source.up_to(farthest.abs_diff(nearest) as u64, growth);
        nearest + direction * i128::from(distance)
    }
}

#[inline]
#[track_caller]
fn checked_bounds<T: Integer + TryInto<i128>>(range: &RangeInclusive<T>) -> (i128, i128) {
    let (start, end) = (*range.start(), *range.end());
    let widen = |value: T| value.try_into().unwrap_or(i128::MAX);
    let (low, high) = (widen(start), widen(end));
    assert!(low <= high, "the range {start}..={end} is empty");
    let fits = low >= i64::MIN.into() && high <= u64::MAX.into();
    assert!(fits, "the range {start}..={end} does not fit in 64 bits");
    (low, high)
}

/// Choices of every origin, for tests of what must hold whatever the record is.
#[cfg(test)]
fn of_every_origin() -> impl Iterator<Item = Choices> {
    let replay = |choice| Choices::replaying(vec![choice; 10_000], None, usize::MAX);
    let random =
        (0..100).flat_map(|seed| [Choices::from_seed(seed), Choices::recording(seed, 0.3)]);
    let largest = (0..).map_while(|number| Choices::largest(1, number, 0));
    [0, 1, u64::MAX].map(replay).into_iter().chain(random).chain(largest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    fn sample(choices: &mut Choices) -> (i64, u64, i8, usize) {
        (
            choices.int(i64::MIN..=i64::MAX),
            choices.int(0..=u64::MAX),
            choices.int(-9..=-3),
            choices.size(2..=99),
        )
    }

    fn replaying(record: Vec<u64>) -> Choices {
        Choices::replaying(record, None, 1000)
    }

    #[test]
    fn every_value_of_a_range_comes_up_and_no_other() {
        let mut choices = Choices::from_seed(1);
        let seen: BTreeSet<i32> = (0..500).map(|_| choices.int(-3..=4)).collect();
        assert_eq!(seen, (-3..=4).collect());
    }

    /// Users' tests and saved `--seed` commands depend on these. The values are from version 0.1.0.
    #[test]
    fn seeds_keep_their_values() {
        let checksum = |choices: fn(u64) -> Choices| {
            let samples = (0..1000).map(|seed| sample(&mut choices(seed)));
            samples.fold(0_u64, |sum, (a, b, c, d)| {
                sum.rotate_left(7) ^ a as u64 ^ b ^ ((c as u64) << 8) ^ d as u64
            })
        };
        assert_eq!(checksum(Choices::from_seed), 0xf0777aa80b1cb64b);
        assert_eq!(
            checksum(|seed| Choices::recording(seed, (seed % 11) as f64 / 10.0)),
            0xa253a9c625f2c26c
        );
    }

    #[test]
    fn a_record_replays_the_same_values() {
        let generate = |choices: &mut Choices| {
            let sequences = (choices.permutation(5), choices.distinct(4, -3..=3));
            (sample(choices), sequences, choices.connected_graph(7, 0..=12))
        };
        for seed in 0..200 {
            let mut choices = Choices::recording(seed, 0.5);
            let values = generate(&mut choices);
            assert_eq!(generate(&mut replaying(choices.into_record())), values);
        }
    }

    #[test]
    fn any_record_gives_valid_values() {
        assert_eq!(sample(&mut replaying(vec![])), (0, 0, -3, 2));
        assert_eq!(sample(&mut replaying(vec![u64::MAX; 9])), (i64::MIN, u64::MAX, -9, 99));
    }

    #[test]
    fn recorded_inputs_are_small_whatever_the_bounds() {
        for seed in 0..50 {
            let mut choices = Choices::recording(seed, 1.0);
            assert!((1000..=1101).contains(&choices.size(1000..=u64::MAX)));
            for _test_case in 0..choices.size(1..=10_000) {
                let cells = choices.size(1..=2000) * choices.size(1..=2000);
                choices.string(cells, ".#");
            }
            assert!(choices.into_record().len() < 20_000);
        }
    }

    #[test]
    fn a_loop_that_waits_for_new_sizes_ends() {
        let mut choices = Choices::recording(1, 0.01);
        let mut seen = BTreeSet::new();
        while seen.len() < 10 {
            seen.insert(choices.size(1..=100));
        }
        assert!(seen.last() > Some(&9));
    }

    #[test]
    #[should_panic(expected = "out of choices")]
    fn a_replay_that_would_loop_for_ever_is_stopped() {
        let mut choices = replaying(vec![5]);
        while choices.int(0..=9) != 7 {}
    }
}
