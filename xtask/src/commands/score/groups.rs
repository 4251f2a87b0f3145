//! `--by`: the cases in groups, by one of the numbers in their inputs.

use super::summary::percent;
use crate::judge::cases::Case;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::collections::HashMap;
use std::num::NonZeroUsize;

/// Up to so many different values, each is a group.
const MOST_VALUES: usize = 10;
/// More are put into so many ranges, with about as many cases in each.
const RANGES: usize = 5;

/// The number at `place` in each case's input, by the case's name.
pub fn numbers_at(cases: &[Case], place: NonZeroUsize) -> Result<HashMap<String, f64>> {
    let mut numbers = HashMap::new();
    for case in cases {
        let number = number_at(&case.read_input()?, place).with_context(|| {
            format!("the input of {} has fewer than {place} numbers", case.name)
        })?;
        numbers.insert(case.name.clone(), number);
    }
    Ok(numbers)
}

/// Words that are no numbers, such as a grid's rows, are not counted.
fn number_at(input: &[u8], place: NonZeroUsize) -> Option<f64> {
    let words = input.split(u8::is_ascii_whitespace);
    let numbers = words.filter_map(|word| str::from_utf8(word).ok()?.parse::<f64>().ok());
    numbers.filter(|number| number.is_finite()).nth(place.get() - 1)
}

/// A line for each group. Each case is its number and its ratio to the best.
pub fn means(mut cases: Vec<(f64, f64)>) -> Vec<String> {
    cases.sort_by(|one, other| one.0.total_cmp(&other.0));
    let values = cases.iter().map(|case| case.0).dedup().count();
    let group_size = if values <= MOST_VALUES { 1 } else { cases.len().div_ceil(RANGES) };

    let (mut lines, mut rest) = (Vec::new(), &cases[..]);
    while let Some(&(lowest, _)) = rest.first() {
        let (highest, _) = rest[group_size.min(rest.len()) - 1];
        let group;
        (group, rest) = rest.split_at(rest.partition_point(|case| case.0 <= highest));
        let name = [lowest, highest].iter().dedup().join(" to ");
        let mean = percent(group.iter().map(|case| case.1).sum::<f64>() / group.len() as f64);
        let cases = if group.len() == 1 { "case" } else { "cases" };
        lines.push(format!("{name:<16} {mean:>8} of best, in {} {cases}", group.len()));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(cases: impl IntoIterator<Item = (f64, f64)>) -> Vec<String> {
        means(Vec::from_iter(cases)).iter().map(|line| line.split_whitespace().join(" ")).collect()
    }

    #[test]
    fn few_values_are_groups_and_many_are_ranges() {
        assert_eq!(
            shown([(10.0, 1.0), (0.5, 0.0), (10.0, 0.5)]),
            ["0.5 0.00% of best, in 1 case", "10 75.00% of best, in 2 cases"]
        );
        let many = shown((0..99).map(|case| (f64::from(case / 3), 1.0)));
        assert_eq!(many.len(), RANGES);
        assert_eq!(many[0], "0 to 6 100.00% of best, in 21 cases");
        assert_eq!(many[4], "28 to 32 100.00% of best, in 15 cases");
    }

    #[test]
    fn only_numbers_are_counted() {
        let at = |place| number_at(b"3 #.# nan\r\n-0.25\n", NonZeroUsize::new(place).unwrap());
        assert_eq!([1, 2, 3].map(at), [Some(3.0), Some(-0.25), None]);
    }
}
