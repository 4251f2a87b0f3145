//! Holds a port and a `.js` equal to the Rust for every n from the port's `from` to its `to`.

use super::report::{Event, Failure, Report};
use crate::function::{MANY_CALLS_FLAG, Signature, Type};
use crate::judge::{Judge, Verdict, excerpt, range};
use crate::programs::function;
use crate::system::cargo_build::Features;
use crate::system::process::{self, Program};
use crate::system::tracker::Key;
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::fs;
use std::ops::RangeInclusive;

#[derive(Debug)]
pub struct RangeCheck<'a> {
    pub workspace: &'a Workspace,
    pub features: &'a Features,
    pub solver: &'a Solver<'a>,
    pub range: RangeInclusive<i64>,
}

/// A submission that must give the Rust's answers.
#[derive(Debug)]
pub struct Contender<'a> {
    pub file: String,
    /// What a sentence calls it.
    pub name: &'static str,
    pub judge: &'a Judge,
}

impl RangeCheck<'_> {
    pub fn run(
        &self,
        signature: &Signature,
        binary: Option<&Judge>,
        contenders: &[Contender],
        report: &Report,
    ) -> Result<()> {
        ensure!(
            matches!(signature.parameter_types().collect_vec()[..], [Type::I32 | Type::I64]),
            "the port's `from` and `to` need a function of one integer, not `{signature}`"
        );
        let Some(first) = contenders.first() else { return Ok(()) };
        let expected = self.rust_answers(binary, first.judge)?;
        for Contender { file, name, judge } in contenders {
            let (from, to) = (self.range.start(), self.range.end());
            let subject = format!("{file} against the Rust, n = {from} to {to}");
            ui::progress("Comparing", &subject);
            match range::first_failure(judge, self.range.clone(), &expected)? {
                None => report.send(Event::Accepted(subject)),
                Some(range::Failure::Differs { n, actual, expected }) => {
                    let [actual, expected] =
                        [actual, expected].map(|text| excerpt::start(text.as_bytes()));
                    let details =
                        format!("for n = {n} {name} gives {actual}, and the Rust {expected}");
                    report.fail(Failure::Verdict(Verdict::WrongAnswer), subject, details);
                }
                Some(range::Failure::Fails { n, fault }) => {
                    let details = format!("for n = {n}: {}", fault.details);
                    report.fail(Failure::Verdict(fault.verdict), subject, details);
                }
            }
        }
        Ok(())
    }

    /// Those of the bundle, if there is one: it is a submission too. It reads a single n and must
    /// start afresh for each, so the answers are kept for as long as the program is the same.
    fn rust_answers(&self, binary: Option<&Judge>, model: &Judge) -> Result<Vec<String>> {
        let (executable, program) = match binary {
            Some(Judge { program, .. }) => {
                (program.path.clone(), process::once_for_each_line(&program.path)?)
            }
            None => {
                let executable =
                    function::native_program(self.workspace, self.solver, self.features)?;
                (executable.clone(), Program::new(executable).argument(MANY_CALLS_FLAG))
            }
        };
        let rust = Judge { program, ..model.clone() };
        let inputs = (fs::read(executable)?, &self.range, rust.limits);
        let key = Key::new((self.solver.name(), "answers"), inputs);
        self.workspace.store().value(&key, || {
            ui::progress("Running", format!("{} for every n", self.solver.name()));
            range::answers(&rust, self.range.clone())
        })
    }
}
