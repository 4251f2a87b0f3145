//! Holds a port and a `.js` equal to the Rust for every n from the port's `from` to its `to`.

use super::options::SolverTest;
use crate::function::{MANY_CALLS_FLAG, Type};
use crate::judge::{Judge, range};
use crate::programs::function;
use crate::submission::{Entry, Language};
use crate::system::tracker::Key;
use crate::system::ui;
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::ops::RangeInclusive;

impl SolverTest<'_> {
    /// Does nothing for a solver whose port has no range.
    pub fn check_range(self, judged: &[(Entry, Judge)]) -> Result<()> {
        let Self { solver, report, .. } = self;
        let Some(port) = &solver.settings.port else { return Ok(()) };
        let Some(range) = port.range() else { return Ok(()) };
        let signature = function::signature(solver)?;
        ensure!(
            matches!(signature.parameter_types().collect_vec()[..], [Type::I32 | Type::I64]),
            "the port's `from` and `to` need a function of one integer, not `{signature}`"
        );
        for (entry, judge) in judged.iter().filter(|(entry, _)| !entry.is_stand_in()) {
            let (file, name) = match entry.language {
                Language::Rust => continue,
                Language::JavaScript => (format!("{}.js", solver.name()), "the .js"),
                Language::Cpp => (port.source.clone(), "the C++"),
            };
            let expected = self.rust_answers(&range, judge)?;
            let subject =
                format!("{file} against the Rust, n = {} to {}", range.start(), range.end());
            ui::progress("Comparing", &subject);
            match range::first_fault(judge, name, range.clone(), &expected)? {
                None => report.accept(subject),
                Some(fault) => report.reject(subject, &fault),
            }
        }
        Ok(())
    }

    /// Those of the bundle, if there is one: it is a submission too. It reads a single n and must
    /// start afresh for each, so the answers are kept for as long as the program is the same.
    fn rust_answers(self, range: &RangeInclusive<i64>, model: &Judge) -> Result<Vec<String>> {
        let Self { tester, solver, .. } = self;
        let rust = tester.builder.program(solver)?;
        let key =
            Key::new((solver.name(), "answers"), (std::fs::read(&rust.path)?, range, model.limits));
        tester.workspace.store().value(&key, || {
            ui::progress("Running", format!("{} for every n", solver.name()));
            let has_main = solver.kind.has_main();
            let program = if has_main { rust } else { rust.argument(MANY_CALLS_FLAG) };
            range::answers(&Judge { program, ..model.clone() }, range.clone(), has_main)
        })
    }
}
