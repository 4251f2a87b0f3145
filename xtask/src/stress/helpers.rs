//! The generator and the reference. Each is a part of the solver's kit, or a program of its own.

use crate::judge::{NamedFiles, cases, require_success};
use crate::programs::helper::Helper;
use crate::programs::kit::Kit;
use crate::system::process::{Limits, temporary};
use anyhow::Result;

/// A kit's inputs start small again after this many cases,
const CASES_PER_CYCLE: u64 = 100;
/// and reach their full size after this many.
const CASES_TO_FULL_SIZE: f64 = 70.0;

#[derive(Debug)]
pub enum Generator<'a> {
    Kit(&'a Kit),
    /// It gets a seed as its last argument, and prints an input.
    Outside(Helper),
}

#[derive(Debug)]
pub struct Input {
    pub text: Vec<u8>,
    /// Only a kit tells which choices made it.
    pub choices: Vec<u64>,
}

impl Generator<'_> {
    /// The input of case number `case`, from 1, in the run that has `seed`.
    pub fn generate(&self, seed: u64, case: u64, limits: Limits) -> Result<Input> {
        match self {
            Self::Kit(kit) => {
                let growth = ((case - 1) % CASES_PER_CYCLE + 1) as f64 / CASES_TO_FULL_SIZE;
                let generated =
                    kit.generate(seed.rotate_left(32) ^ case, growth.min(1.0), limits)?;
                Ok(Input { text: generated.input, choices: generated.choices })
            }
            Self::Outside(helper) => {
                let run =
                    helper.job(limits).arguments([outside_seed(seed, case).to_string()]).run()?;
                require_success("the generator", &run)?;
                // On Windows it may print CRLF, which a fixture would lose.
                Ok(Input { text: cases::plain_text(run.stdout), choices: Vec::new() })
            }
        }
    }
}

/// It fits a C `int`, and runs with neighbouring seeds share no case.
fn outside_seed(seed: u64, case: u64) -> u64 {
    seed.wrapping_mul(1_000_003).wrapping_add(case) % (1 << 31)
}

#[derive(Debug)]
pub enum Reference<'a> {
    Kit(&'a Kit),
    /// It reads stdin and prints the answer, like a solver, or uses the problem's named files.
    Outside(Helper, NamedFiles),
    /// An interactor needs no answer.
    None,
}

impl Reference<'_> {
    pub fn answer(&self, input: &[u8], limits: Limits) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Kit(kit) => kit.reference(input, limits).map(Some),
            Self::Outside(helper, files) => {
                let input = temporary::file(input)?;
                let folder = files.folder_for(input.path(), None)?;
                let mut job = helper.job(limits).input(input.path());
                if *files != NamedFiles::default() {
                    job = job.moved_to(folder.path());
                }
                let mut run = job.run()?;
                folder.take_output(&mut run)?;
                require_success("the reference", &run)?;
                Ok(Some(run.stdout))
            }
            Self::None => Ok(None),
        }
    }
}
