//! The cases that `--cases` picks.

use crate::judge::cases::number_in;
use anyhow::{Context, Result, ensure};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Of the numbers in cases' names, such as 7 for `0007`.
#[derive(Clone, Debug)]
pub struct CaseRange(RangeInclusive<u64>);

impl CaseRange {
    pub fn holds(&self, case_name: &str) -> bool {
        number_in(case_name).is_some_and(|number| self.0.contains(&number))
    }
}

impl FromStr for CaseRange {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let ends = first.trim().parse().ok().zip(last.trim().parse().ok());
        let (first, last) =
            ends.context("give a case's number, or the first and last, as in 0-9")?;
        ensure!(first <= last, "the first case comes after the last");
        Ok(Self(first..=last))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_are_held() {
        let range: CaseRange = "2-10".parse().unwrap();
        let names = ["0001", "0002", "set1/seed-10", "set2/0011", "sample"];
        assert_eq!(names.map(|name| range.holds(name)), [false, true, true, false, false]);
        assert!("9-2".parse::<CaseRange>().is_err() && "0..9".parse::<CaseRange>().is_err());
    }
}
