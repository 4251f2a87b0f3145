//! Scored problems: a contest's own program says how good an output is.

pub(super) mod score;
mod scorer;

pub use score::{Objective, Score};
pub use scorer::{INPUT_PLACEHOLDER, OUTPUT_PLACEHOLDER, Scorer, ScorerKind};
