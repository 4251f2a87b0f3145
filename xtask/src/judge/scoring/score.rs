//! A case's score, and which of two is the better.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Number;
use std::cmp::Ordering;
use std::fmt;

/// Always above 0, since the contests' tools give 0 for a failure. A whole number stays exact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Number")]
pub struct Score(Number);

impl TryFrom<Number> for Score {
    type Error = &'static str;

    fn try_from(number: Number) -> Result<Self, Self::Error> {
        let is_positive = number.as_f64().is_some_and(|value| value > 0.0);
        is_positive.then_some(Self(number)).ok_or("a score must be above 0")
    }
}

impl Score {
    /// From what a scorer wrote to each of its streams. Of several scores the last counts, unless
    /// any tells of a failure. The error is what the scorer gives in place of a score.
    pub fn find(streams: &[&str]) -> Result<Self, String> {
        let lines = streams.iter().flat_map(|text| text.lines());
        let mut values = lines.filter_map(|line| value_named("Score", line)).collect_vec();
        if values.is_empty() {
            values.extend(streams.iter().find_map(|text| unusual_score(text)));
        }
        let mut last = Err("no `Score = N`".to_owned());
        for value in values {
            let number: Number = value.parse().map_err(|_| "a score that is no number")?;
            last = Ok(Self::try_from(number).map_err(|_| format!("a score of {value}"))?);
        }
        last
    }

    /// `None` for no scores.
    pub fn total<'a>(scores: impl Iterator<Item = &'a Self> + Clone) -> Option<Self> {
        let exact =
            scores.clone().try_fold(0, |sum: u64, score| sum.checked_add(score.0.as_u64()?));
        let sum = match exact {
            Some(sum) => Number::from(sum),
            None => Number::from_f64(scores.map(Self::value).sum())?,
        };
        sum.try_into().ok()
    }

    fn value(&self) -> f64 {
        self.0.as_f64().unwrap_or(f64::NAN)
    }

    fn compare(&self, other: &Self) -> Ordering {
        match self.0.as_u64().zip(other.0.as_u64()) {
            Some((own, other)) => own.cmp(&other),
            None => self.value().total_cmp(&other.value()),
        }
    }
}

fn value_named<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    let (own_name, value) = line.split_once('=')?;
    (own_name.trim() == name).then_some(value.trim())
}

/// A bare number, or `Total Cost = N`. Neither counts beside a message: AHC018's `vis` follows its
/// complaint with the cost so far, and a complaint may quote the solver's numbers.
fn unusual_score(text: &str) -> Option<&str> {
    let is_number = |word: &str| word.trim().parse::<Number>().is_ok();
    if is_number(text) {
        return Some(text.trim());
    }
    let mut lines = text.trim().lines();
    let is_figure = |line: &str| line.split_once('=').is_some_and(|(_, value)| is_number(value));
    let has_message = !lines.clone().all(is_figure);
    lines.find_map(|line| value_named("Total Cost", line)).filter(|_| !has_message)
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.0.to_string())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Max,
    Min,
}

impl Objective {
    pub fn is_better(self, score: &Score, other: &Score) -> bool {
        match self {
            Self::Max => score.compare(other).is_gt(),
            Self::Min => score.compare(other).is_lt(),
        }
    }

    /// Above 1 if `score` is better than `best`, in both directions.
    pub fn ratio(self, score: &Score, best: &Score) -> f64 {
        match self {
            Self::Max => score.value() / best.value(),
            Self::Min => best.value() / score.value(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(number: &str) -> Score {
        Score::find(&[&format!("Score = {number}")]).unwrap()
    }

    #[test]
    fn what_a_scorer_says() {
        for (text, wanted) in [
            ("Score = 12\r\n", Ok("12")),
            ("Score=1.5\nScore for ground truth = 9", Ok("1.5")),
            ("Score = 3\nScore = 18446744073709551615", Ok("18446744073709551615")),
            ("Score = 0\nillegal line:\nScore = 99", Err("a score of 0")),
            ("Score = -1", Err("a score of -1")),
            ("Score = NaN", Err("a score that is no number")),
            ("Illegal output: Score = 99", Err("no `Score = N`")),
            ("42\n", Ok("42")),
            ("0\n", Err("a score of 0")),
            ("Turns = 3\nTotal Cost = 42\n", Ok("42")),
            ("Total Cost = 42\nScore = 0", Err("a score of 0")),
            ("out of range: 77\nTotal Cost = 42", Err("no `Score = N`")),
            ("illegal line:\n77", Err("no `Score = N`")),
            ("Usage: vis <input> <output>", Err("no `Score = N`")),
        ] {
            let found = Score::find(&[text]).map(|score| score.to_string());
            assert_eq!(found.as_deref().map_err(String::as_str), wanted, "{text}");
        }
    }

    #[test]
    fn large_whole_numbers_stay_exact() {
        let (low, high) = (score("9007199254740992"), score("9007199254740993"));
        assert!(Objective::Max.is_better(&high, &low) && Objective::Min.is_better(&low, &high));
        assert_eq!(Score::total([low, high].iter()), Some(score("18014398509481985")));
        assert_eq!(Score::total([score("1"), score("0.5")].iter()), Some(score("1.5")));
    }

    #[test]
    fn a_worse_score_has_a_ratio_below_1_in_both_directions() {
        assert_eq!(Objective::Max.ratio(&score("10"), &score("40")), 0.25);
        assert_eq!(Objective::Min.ratio(&score("40"), &score("10")), 0.25);
    }
}
