//! The generator, which is a part of the solver's kit or a program of its own.

use crate::judge::{cases, require_success};
use crate::programs::kit::{Generated, Kit, generate_request};
use crate::system::process::{Job, Limits, Program};
use anyhow::Result;
use std::ops::Range;

/// A kit's inputs start tiny again after this many cases,
const CASES_PER_CYCLE: u64 = 100;
/// and stop growing after this many.
pub const GROWING_CASES: u64 = 70;
/// No brute force is excused for crashing on so short an input, if its sizes are low too.
const TINY_BYTES: usize = 1000;

#[derive(Debug)]
pub enum Generator {
    Kit(Kit),
    /// It gets a seed as its last argument, and prints an input.
    Outside(Program),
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

impl Generator {
    /// What it prints for these cases, as far as one batch gets.
    pub fn run_ahead(&self, seed: u64, cases: Range<u64>) -> Result<Vec<Vec<u8>>> {
        match self {
            Self::Kit(kit) => kit.generate_many(cases.map(|case| request(seed, case))),
            Self::Outside(program) => {
                let turns = cases.map(|case| (vec![outside_seed(seed, case)], &[][..]));
                let runs = Job::new(program, Limits::HELPER).watched_loosely().run_each(turns)?;
                Ok(runs.into_iter().map(|run| run.stdout).collect())
            }
        }
    }

    /// `ready` is what it has printed for this case, if it has been run ahead.
    pub fn generate(
        &self,
        seed: u64,
        case: u64,
        limits: Limits,
        ready: Option<Vec<u8>>,
    ) -> Result<SmallInput> {
        let reply = ready.map_or_else(|| self.run(seed, case, limits), Ok)?;
        let (text, choices, step) = match self {
            Self::Kit(_) => {
                let Generated { input, choices } = Generated::parse(&reply)?;
                (input, choices, Some(step(case)))
            }
            // On Windows it may print CRLF, which a fixture would lose.
            Self::Outside(_) => (cases::plain_text(reply), Vec::new(), None),
        };
        let is_tiny = text.len() <= TINY_BYTES && step.is_none_or(|step| step <= GROWING_CASES / 2);
        Ok(SmallInput { case, scale: step.unwrap_or(text.len() as u64), is_tiny, text, choices })
    }

    fn run(&self, seed: u64, case: u64, limits: Limits) -> Result<Vec<u8>> {
        match self {
            Self::Kit(kit) => kit.generate(&request(seed, case), limits),
            Self::Outside(program) => {
                let run = Job::new(program, limits).arguments([outside_seed(seed, case)]).run()?;
                require_success("the generator", &run)?;
                Ok(run.stdout)
            }
        }
    }
}

/// It fits a C `int`, and runs with neighbouring seeds share no case.
fn outside_seed(seed: u64, case: u64) -> String {
    (seed.wrapping_mul(1_000_003).wrapping_add(case) % (1 << 31)).to_string()
}

fn step(case: u64) -> u64 {
    ((case - 1) % CASES_PER_CYCLE + 1).min(GROWING_CASES)
}

fn request(seed: u64, case: u64) -> String {
    let growth = step(case) as f64 / GROWING_CASES as f64;
    generate_request(seed.rotate_left(32) ^ case, growth)
}
