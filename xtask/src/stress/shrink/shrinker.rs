//! Holds the simplest failing choices so far, and tries what the passes propose.

use crate::programs::kit::{Generated, Replay};
use crate::system::tracker::fingerprint;
use std::collections::HashSet;

pub trait Oracle {
    /// Runs the generator. `None` if it fails on these choices.
    fn replay(&mut self, replay: Replay) -> Result<Option<Generated>, Stop>;
    /// Whether the solver fails on `input`. If it does, that is the best input so far.
    fn fails(&mut self, input: &[u8]) -> Result<bool, Stop>;
}

/// Why shrinking ended early.
#[derive(Debug)]
pub enum Stop {
    OutOfTime,
    Error(anyhow::Error),
}

pub struct Shrinker<'a> {
    best: Generated,
    oracle: &'a mut dyn Oracle,
    improvements: usize,
    /// Hashes, since the lists themselves could fill the memory.
    tried_choices: HashSet<String>,
    passing_inputs: HashSet<String>,
}

impl<'a> Shrinker<'a> {
    pub fn new(best: Generated, oracle: &'a mut dyn Oracle) -> Self {
        let (tried_choices, passing_inputs) = (HashSet::new(), HashSet::new());
        Self { best, oracle, improvements: 0, tried_choices, passing_inputs }
    }

    pub fn choices(&self) -> &[u64] {
        &self.best.choices
    }

    pub fn len(&self) -> usize {
        self.best.choices.len()
    }

    /// 0 past the end, since any attempt may shorten the list.
    pub fn choice(&self, index: usize) -> u64 {
        self.best.choices.get(index).copied().unwrap_or(0)
    }

    pub fn improvements(&self) -> usize {
        self.improvements
    }

    /// Returns whether `choices` are the new best.
    pub fn attempt(&mut self, choices: Vec<u64>) -> Result<bool, Stop> {
        self.attempt_with_rest(&choices, None)
    }

    pub fn attempt_edit(&mut self, edit: impl FnOnce(&mut Vec<u64>)) -> Result<bool, Stop> {
        let mut choices = self.best.choices.clone();
        edit(&mut choices);
        self.attempt(choices)
    }

    /// With a `seed`, the generator gets random choices once it has used up these.
    pub fn attempt_with_rest(&mut self, choices: &[u64], seed: Option<u64>) -> Result<bool, Stop> {
        if choices == self.best.choices || !self.tried_choices.insert(fingerprint((choices, seed)))
        {
            return Ok(false);
        }
        let Some(candidate) = self.replay(choices, seed)? else { return Ok(false) };
        if complexity(&candidate) >= complexity(&self.best) || !self.fails(&candidate.input)? {
            return Ok(false);
        }
        self.best = candidate;
        self.improvements += 1;
        Ok(true)
    }

    /// The generator is stopped when it wants more choices than the best list has. That ends a
    /// loop which draws until it gets a new value, and would now get zeros for ever.
    pub fn replay(
        &mut self,
        choices: &[u64],
        seed: Option<u64>,
    ) -> Result<Option<Generated>, Stop> {
        self.oracle.replay(Replay { choices, seed, most_choices: self.len() })
    }

    fn fails(&mut self, input: &[u8]) -> Result<bool, Stop> {
        if input == self.best.input {
            return Ok(true);
        }
        if self.passing_inputs.contains(&fingerprint(input)) {
            return Ok(false);
        }
        let fails = self.oracle.fails(input)?;
        if !fails {
            self.passing_inputs.insert(fingerprint(input));
        }
        Ok(fails)
    }
}

/// Simpler means fewer words of input, then fewer choices, then smaller choices earlier.
///
/// Words come first because one choice may stand for any amount of input, as a seed does.
fn complexity(generated: &Generated) -> (usize, usize, &[u64]) {
    (count_words(&generated.input), generated.choices.len(), &generated.choices)
}

fn count_words(input: &[u8]) -> usize {
    input.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count()
}
