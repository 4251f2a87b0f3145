//! Shuffles, permutations, distinct values and strings.
//!
//! Each element has choices of its own, next to each other. So the shrinker can cut one element
//! out of the record, and the others stay as they were.

use super::{checked_bounds, Choices, Growth, Largest, Values};
use judge_io::Integer;
use std::collections::HashMap;
use std::ops::RangeInclusive;

impl Choices {
    /// Puts `items` in a random order. It shrinks towards the order that they had.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // This sort is stable, and asks for each key only once.
        items.sort_by_cached_key(|_| self.sort_key());
    }

    /// The numbers from 1 to `length` in a random order. It shrinks towards `1, 2, 3, ..`.
    pub fn permutation(&mut self, length: usize) -> Vec<usize> {
        let keys: Vec<u64> = (0..length).map(|_| self.sort_key()).collect();
        ranks(&keys)
    }

    /// `count` different integers of `range`, in any order. They shrink towards zero.
    ///
    /// # Panics
    /// If the range has fewer than `count` integers, or does not fit in 64 bits.
    #[track_caller]
    pub fn distinct<T>(&mut self, count: usize, range: RangeInclusive<T>) -> Vec<T>
    where
        T: Integer + TryInto<i128>,
    {
        if count == 0 {
            return Vec::new();
        }
        let (low, high) = checked_bounds(&range);
        let width = high.abs_diff(low) + 1;
        assert!(count as u128 <= width, "{low}..={high} does not hold {count} different values");
        let mut slots = Slots::new(width);
        let mut values = Vec::with_capacity(count);
        for taken in 0..count as i128 {
            let wanted = match self.values() {
                Values::Random => self.between(low, high, Growth::WholeRange),
                Values::Top => high - taken,
                Values::Bottom => low + taken,
            };
            let value = low + slots.take_from(wanted.abs_diff(low)) as i128;
            values.push(T::try_from(value).unwrap_or(*range.start()));
        }
        values
    }

    /// `length` characters, each one of `alphabet`, such as `"abc"` or `".#"`. They shrink towards
    /// its first.
    #[track_caller]
    pub fn string(&mut self, length: usize, alphabet: &str) -> String {
        let alphabet: Vec<char> = alphabet.chars().collect();
        let mut string = String::new();
        for _ in 0..length {
            string.push(self.pick(&alphabet));
        }
        string
    }

    /// Sorting by these gives a random order, and by zeros the original one.
    pub(super) fn sort_key(&mut self) -> u64 {
        const LARGEST_KEY: u64 = u32::MAX as u64;
        let extreme = self.largest.as_mut().and_then(Largest::sort_key);
        extreme.unwrap_or_else(|| self.source.choose(LARGEST_KEY, |bits| bits.up_to(LARGEST_KEY)))
    }
}

/// Each key's place in sorted order, from 1. Equal keys keep their order.
pub(super) fn ranks(keys: &[u64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_by_key(|&index| keys[index]);
    let mut ranks = vec![0; keys.len()];
    for (rank, index) in (1..).zip(order) {
        ranks[index] = rank;
    }
    ranks
}

/// Slots numbered from 0, each of which can be taken once.
///
/// Moving on to the next free slot always ends. Drawing again would not, on a record of zeros.
#[derive(Debug)]
pub(super) struct Slots {
    count: u128,
    /// For each taken slot, a later one with no free slot in between.
    skips: HashMap<u128, u128>,
}

impl Slots {
    pub fn new(count: u128) -> Self {
        Self { count, skips: HashMap::new() }
    }

    /// Takes `wanted`, or else the next free slot, going round. There must be one.
    pub fn take_from(&mut self, wanted: u128) -> u128 {
        let mut passed = Vec::new();
        let mut slot = wanted;
        while let Some(&later) = self.skips.get(&slot) {
            passed.push(slot);
            slot = later;
        }
        for taken in passed.into_iter().chain([slot]) {
            self.skips.insert(taken, (slot + 1) % self.count);
        }
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::super::of_every_origin;
    use super::*;
    use std::collections::{BTreeMap, BTreeSet};

    fn sorted<T: Ord>(mut values: Vec<T>) -> Vec<T> {
        values.sort();
        values
    }

    #[test]
    fn any_record_gives_valid_sequences() {
        for mut choices in of_every_origin() {
            assert_eq!(sorted(choices.permutation(6)), [1, 2, 3, 4, 5, 6]);
            assert_eq!(sorted(choices.distinct(5, -2..=2_i8)), [-2, -1, 0, 1, 2]);
            assert_eq!(BTreeSet::from_iter(choices.distinct(9, 0..=u64::MAX)).len(), 9);
            assert_eq!(choices.string(3, "가나").replace('나', "가"), "가가가");
        }
    }

    #[test]
    fn every_order_is_as_likely() {
        let mut choices = Choices::from_seed(1);
        let mut counts: BTreeMap<Vec<usize>, u32> = BTreeMap::new();
        for _ in 0..3000 {
            let mut items = vec![4, 5, 6];
            choices.shuffle(&mut items);
            *counts.entry(items).or_default() += 1;
            *counts.entry(choices.permutation(3)).or_default() += 1;
        }
        assert_eq!(counts.len(), 12);
        assert!(counts.values().all(|count| (420..580).contains(count)), "{counts:?}");
    }

    #[test]
    fn zeros_give_the_simplest() {
        let mut zeros = Choices::replaying(Vec::new(), None, usize::MAX);
        let mut items = ['z', 'a', 'm'];
        zeros.shuffle(&mut items);
        assert_eq!(items, ['z', 'a', 'm']);
        assert_eq!(zeros.permutation(3), [1, 2, 3]);
        assert_eq!(zeros.distinct(50_000, 1..=1_000_000), Vec::from_iter(1..=50_000));
    }
}
