//! The best score of each input.

use super::record::{CaseRecord, InputDigest, RunRecord};
use crate::judge::scoring::{Objective, Score};
use std::collections::HashMap;

#[derive(Debug)]
pub struct Bests<'a> {
    pub objective: Objective,
    scores: HashMap<&'a InputDigest, &'a Score>,
}

impl<'a> Bests<'a> {
    pub fn of(runs: &'a [RunRecord], objective: Objective) -> Self {
        let mut scores = HashMap::new();
        for case in runs.iter().flat_map(|run| &run.cases) {
            let Some(score) = &case.score else { continue };
            let best = scores.entry(&case.input).or_insert(score);
            if objective.is_better(score, best) {
                *best = score;
            }
        }
        Self { objective, scores }
    }

    /// 0 for a failure, and 1 for an input's first score.
    pub fn ratio(&self, case: &CaseRecord) -> f64 {
        let Some(score) = &case.score else { return 0.0 };
        self.objective.ratio(score, self.scores.get(&case.input).unwrap_or(&score))
    }

    pub fn is_beaten_by(&self, case: &CaseRecord) -> bool {
        let scores = case.score.as_ref().zip(self.scores.get(&case.input));
        scores.is_some_and(|(score, best)| self.objective.is_better(score, best))
    }
}
