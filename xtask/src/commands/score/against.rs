//! `--against`: this run beside an earlier one, case by case.

use super::summary::percent;
use crate::judge::scoring::Objective;
use crate::problem::scores::CaseRecord;
use itertools::Itertools;
use std::collections::HashMap;

const MOST_LOSSES_SHOWN: usize = 5;

/// The counts on one line, then a line for each of the cases that lost most.
pub fn compare(cases: &[CaseRecord], earlier: &[CaseRecord], objective: Objective) -> Vec<String> {
    let by_input: HashMap<_, _> = earlier.iter().map(|case| (&case.input, case)).collect();
    let (mut better, mut same, mut unmatched, mut losses) = (0, 0, 0, Vec::new());
    for case in cases {
        match (by_input.get(&case.input).map(|then| &then.score), &case.score) {
            (None, _) => unmatched += 1,
            (Some(None), Some(_)) => better += 1,
            (Some(Some(then)), Some(now)) if objective.is_better(now, then) => better += 1,
            (Some(Some(then)), Some(now)) if objective.is_better(then, now) => {
                losses.push((objective.ratio(now, then), &case.case, format!("{then} to {now}")));
            }
            (Some(Some(then)), None) => {
                losses.push((0.0, &case.case, format!("{then} to {}", case.verdict)));
            }
            _ => same += 1,
        }
    }
    let mut counts = format!("{better} better, {} worse, {same} the same", losses.len());
    if unmatched > 0 {
        counts += &format!("; it did not score the other {unmatched}");
    }
    losses.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(other.1)));
    let worst = losses.iter().take(MOST_LOSSES_SHOWN).map(|(ratio, case, change)| {
        format!("{case} lost {}, from {change}", percent(1.0 - ratio))
    });
    std::iter::once(counts).chain(worst).collect_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A case is named after its input. A score of 0 stands for a failure.
    fn run(scores: &[u32]) -> Vec<CaseRecord> {
        let case = |(name, &score): (char, &u32)| {
            let (verdict, score) = if score > 0 { ("AC", Some(score)) } else { ("TLE", None) };
            let line = serde_json::json!({"case": name, "verdict": verdict, "score": score, "input": name});
            serde_json::from_value(line).unwrap()
        };
        ('a'..).zip(scores).map(case).collect()
    }

    #[test]
    fn a_failure_is_worse_than_any_score_in_both_directions() {
        let (then, now) = (run(&[10, 10, 10, 10, 0, 0]), run(&[8, 40, 10, 0, 5, 0, 7]));
        let counts = "2 better, 2 worse, 2 the same; it did not score the other 1";
        let failure = "d lost 100.00%, from 10 to TLE";
        let lines = |objective| compare(&now, &then, objective);
        assert_eq!(lines(Objective::Max), [counts, failure, "a lost 20.00%, from 10 to 8"]);
        assert_eq!(lines(Objective::Min), [counts, failure, "b lost 75.00%, from 10 to 40"]);
    }
}
