//! The trusted solution, which is asked only for inputs that are not too much for it.

use super::generator::SmallInput;
use crate::judge::{NamedFiles, require_success};
use crate::programs::kit;
use crate::system::process::{Job, Limits, Program, Run, temporary};
use crate::system::ui;
use anyhow::Result;

#[derive(Clone, Debug)]
pub struct Reference {
    /// It reads stdin and prints the answer, like a solver, or uses the problem's named files.
    pub program: Program,
    pub files: NamedFiles,
    pub is_in_kit: bool,
    pub limits: Limits,
    /// It is asked for the inputs below this [scale](SmallInput::scale).
    pub ceiling: u64,
}

impl Reference {
    pub fn is_asked_for(&self, input: &SmallInput) -> bool {
        input.scale < self.ceiling
    }

    /// `None` if each run needs a folder of its own.
    pub fn repeatable_job(&self) -> Option<Job> {
        (self.files == NamedFiles::default())
            .then(|| Job::new(&self.program, self.limits).watched_loosely())
    }

    /// `ready` is its run on this input, if that has been made already. A crash on a tiny input is
    /// an error. Any other failure means that the input is too much, as for `1 << n`.
    pub fn answer(&mut self, input: &SmallInput, ready: Option<Run>) -> Result<Option<Vec<u8>>> {
        if !self.is_asked_for(input) {
            return Ok(None);
        }
        let run = ready.map_or_else(|| self.run(&input.text, self.limits), Ok)?;
        let Err(failure) = require_success("the reference", &run) else {
            return Ok(Some(run.stdout));
        };
        if self.is_in_kit && kit::lacks_part(&run) {
            self.ceiling = 0;
        } else if input.is_tiny && run.is_within_limits() {
            return Err(failure);
        } else {
            // Those just below would take nearly as long.
            self.ceiling = input.scale * 3 / 4;
            let case = input.case;
            ui::warn(format!("inputs as large as case {case} are not compared, since {failure}"));
        }
        Ok(None)
    }

    /// For an input that is simply left unanswered if the reference fails on it.
    pub fn try_answer(&self, input: &[u8], limits: Limits) -> Option<Vec<u8>> {
        self.run(input, limits).ok().filter(Run::succeeded).map(|run| run.stdout)
    }

    fn run(&self, input: &[u8], limits: Limits) -> Result<Run> {
        let input = temporary::file(input)?;
        let folder = self.files.folder_for(input.path(), None)?;
        let mut job = Job::new(&self.program, limits).input(input.path());
        if self.files != NamedFiles::default() {
            job = job.moved_to(folder.path());
        }
        let mut run = job.run()?;
        folder.take_output(&mut run)?;
        Ok(run)
    }
}
