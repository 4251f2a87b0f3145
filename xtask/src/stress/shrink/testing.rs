//! For tests: runs the shrinker on a generator and a planted fault, with no other process.

use super::{Oracle, Stop, shrink};
use crate::programs::kit::{Generated, Replay};
use judge_kit::Choices;
use std::fmt::Debug;

const SEEDS: u64 = 3;
/// Each try starts up to three programs, so this many fit well into the minute that `stress` has.
const MOST_TRIES: usize = 1500;

/// The input is the value's `Debug` text, and the planted fault looks at the value itself.
struct Planted<T> {
    generate: fn(&mut Choices) -> T,
    is_faulty: fn(&T) -> bool,
    latest: Option<T>,
    best: Option<T>,
    tries: usize,
}

impl<T: Debug> Planted<T> {
    fn new(generate: fn(&mut Choices) -> T, is_faulty: fn(&T) -> bool) -> Self {
        Self { generate, is_faulty, latest: None, best: None, tries: 0 }
    }

    fn run_generator(&mut self, mut choices: Choices) -> Option<Generated> {
        let generate = std::panic::AssertUnwindSafe(|| (self.generate)(&mut choices));
        self.latest = std::panic::catch_unwind(generate).ok();
        let input = format!("{:?}", self.latest.as_ref()?).into_bytes();
        Some(Generated { choices: choices.into_record(), input })
    }

    fn first_failure(&mut self, seed: u64) -> Generated {
        for case in 0..10_000 {
            let generated = self.run_generator(Choices::recording(seed << 32 | case, 1.0)).unwrap();
            if self.fails(&generated.input).unwrap() {
                return generated;
            }
        }
        panic!("the planted fault never shows");
    }
}

impl<T: Debug> Oracle for Planted<T> {
    fn replay(
        &mut self,
        Replay { choices, seed, most_choices }: Replay,
    ) -> Result<Option<Generated>, Stop> {
        self.tries += 1;
        assert!(self.tries <= MOST_TRIES, "too many tries, and still at {:?}", self.best);
        Ok(self.run_generator(Choices::replaying(choices.to_vec(), seed, most_choices)))
    }

    fn fails(&mut self, _input: &[u8]) -> Result<bool, Stop> {
        let fails = self.latest.as_ref().is_some_and(self.is_faulty);
        if fails {
            self.best = self.latest.take();
        }
        Ok(fails)
    }
}

/// What is left of the first failure, for each of several seeds.
#[track_caller]
pub fn shrunk<T: Debug>(generate: fn(&mut Choices) -> T, is_faulty: fn(&T) -> bool) -> Vec<T> {
    let mut results = Vec::new();
    for seed in 0..SEEDS {
        let mut planted = Planted::new(generate, is_faulty);
        let failing = planted.first_failure(seed);
        shrink(failing, &mut planted).unwrap();
        results.extend(planted.best);
    }
    results
}

#[track_caller]
pub fn check<T: Debug>(generate: fn(&mut Choices) -> T, is_faulty: fn(&T) -> bool, smallest: &str) {
    for result in shrunk(generate, is_faulty) {
        assert_eq!(format!("{result:?}"), smallest);
    }
}
