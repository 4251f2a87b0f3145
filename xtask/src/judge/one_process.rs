//! Makes a function's calls in one process, as LeetCode does, so that a `static` keeps its value.

use super::cases::Case;
use super::range::{fault_of, finished_lines, wrong_answer};
use super::trial::Judge;
use super::verdict::Fault;
use crate::function::MANY_CALLS_FLAG;
use crate::system::process::{Limits, temporary};
use anyhow::Result;
use itertools::Itertools;

impl Judge {
    /// The first of `cases` that fails, though each passes alone. The first one is run again at the
    /// end, so that each comes after some call.
    pub fn run_in_one_process<'a>(&self, cases: &[&'a Case]) -> Result<Option<(&'a Case, Fault)>> {
        let cases = cases.iter().chain(cases.first()).collect_vec();
        let inputs: Vec<_> = cases.iter().map(|case| case.read_input()).try_collect()?;
        // The driver holds all inputs and answers at once, so its memory says nothing.
        let time = self.limits.time * cases.len() as u32;
        let limits = Limits { time, memory: None, reserved_memory: None, ..self.limits };
        let program = self.program.clone().argument(MANY_CALLS_FLAG);
        let all_inputs = temporary::file(&inputs.join(&b'\n'))?;
        let run = Self { program, limits, ..self.clone() }.job().input(all_inputs.path()).run()?;

        let mut outputs = finished_lines(&run).into_iter();
        for (case, input) in cases.into_iter().zip(inputs) {
            let Some(output) = outputs.next() else { return Ok(Some((case, fault_of(&run)))) };
            let Some(answer) = case.read_answer()? else { continue };
            if let Some(fault) = wrong_answer(self, &input, &answer, &output)? {
                return Ok(Some((case, fault)));
            }
        }
        Ok(None)
    }
}
