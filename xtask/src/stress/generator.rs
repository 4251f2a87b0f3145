//! The generator, which is a part of the solver's kit or a program of its own.

use crate::judge::{cases, require_success};
use crate::programs::helper::Helper;
use crate::programs::kit::{Kit, Request};
use crate::system::process::{Job, Limits, Run};
use anyhow::Result;

/// A kit's inputs start tiny again after this many cases,
const CASES_PER_CYCLE: u64 = 100;
/// and stop growing after this many.
pub const GROWING_CASES: u64 = 70;
/// No brute force is excused for crashing on so short an input, if its sizes are low too.
const TINY_BYTES: usize = 1000;

#[derive(Debug)]
pub enum Generator<'a> {
    Kit(&'a Kit),
    /// It gets a seed as its last argument, and prints an input.
    Outside(Helper),
}

#[derive(Debug)]
pub struct SmallInput {
    /// From 1.
    pub case: u64,
    pub text: Vec<u8>,
    /// Only a kit tells which choices made it.
    pub choices: Vec<u64>,
    /// How large it is beside this generator's other inputs.
    pub scale: u64,
    pub is_tiny: bool,
}

impl Generator<'_> {
    /// It lacks the [arguments](Self::arguments) of a case.
    pub fn job(&self, limits: Limits) -> Job {
        match self {
            Self::Kit(kit) => kit.job(limits),
            Self::Outside(helper) => helper.job(limits),
        }
    }

    pub fn arguments(&self, seed: u64, case: u64) -> Vec<String> {
        match self {
            Self::Kit(_) => request(seed, case).arguments,
            // It fits a C `int`, and runs with neighbouring seeds share no case.
            Self::Outside(_) => {
                vec![(seed.wrapping_mul(1_000_003).wrapping_add(case) % (1 << 31)).to_string()]
            }
        }
    }

    /// `ready` is the generator's run for this case, if that has been made already.
    pub fn generate(
        &self,
        seed: u64,
        case: u64,
        limits: Limits,
        ready: Option<Run>,
    ) -> Result<SmallInput> {
        let run_now = || self.job(limits).arguments(self.arguments(seed, case)).run();
        let run = ready.map_or_else(run_now, Ok)?;
        let (text, choices, step) = match self {
            Self::Kit(kit) => {
                let generated = kit.generated(&request(seed, case), &run)?;
                (generated.input, generated.choices, Some(step(case)))
            }
            Self::Outside(_) => {
                require_success("the generator", &run)?;
                // On Windows it may print CRLF, which a fixture would lose.
                (cases::plain_text(run.stdout), Vec::new(), None)
            }
        };
        let is_tiny = text.len() <= TINY_BYTES && step.is_none_or(|step| step <= GROWING_CASES / 2);
        Ok(SmallInput { case, scale: step.unwrap_or(text.len() as u64), is_tiny, text, choices })
    }
}

fn step(case: u64) -> u64 {
    ((case - 1) % CASES_PER_CYCLE + 1).min(GROWING_CASES)
}

fn request(seed: u64, case: u64) -> Request {
    let growth = step(case) as f64 / GROWING_CASES as f64;
    Request::generate(seed.rotate_left(32) ^ case, growth)
}
