//! First results: the small cases on the quick build, while the checked bundle is being made.
//!
//! They are no verdicts. They come sooner, and they find an overflow that the bundle lets pass.

use super::options::SolverTest;
use crate::judge::cases::{Case, Expected};
use crate::judge::{Fault, Judge, Outcome, Verdict};
use crate::problem::Problem;
use crate::programs::debug_build::{self, DebugBuild, Flavour};
use crate::programs::panic::Panic;
use crate::programs::{diagnosis, rules};
use crate::system::ui;
use anyhow::Result;
use std::collections::HashMap;
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const LARGEST_INPUT: u64 = 256 << 10;
/// A case that takes longer unoptimised is left to the bundle.
const TIME_FOR_ONE: Duration = Duration::from_millis(250);
/// No further case is begun after this much, once the bundle is waiting.
const TIME_FOR_ALL: Duration = Duration::from_millis(300);
/// What it costs to start a case.
const LEAST_TIME: Duration = Duration::from_millis(5);

/// Of a build with checks, by the name of the case.
pub type Panics = HashMap<String, Panic>;

impl SolverTest<'_> {
    /// An error here comes again on the way to the verdicts, and is reported there.
    pub fn show_first_results(
        self,
        problem: &Problem,
        cases: &[Case],
        bundle_is_ready: &AtomicBool,
    ) -> Result<Panics> {
        let Self { solver, report, .. } = self;
        let right_of_way = self.tester.builder.right_of_way.write();
        let DebugBuild { program, warnings } = self.build(Flavour::for_first_results(solver))?;
        drop(right_of_way);
        if !warnings.is_empty() {
            report.send(move |_| ui::eprint(&warnings));
        }
        // A solver for a score runs for as long as it may.
        if problem.is_scored() {
            return Ok(Panics::new());
        }
        let judge = rules::judge(solver, problem, program.clone())?;
        let mut judge = diagnosis::with_checks(&judge, program);
        judge.limits.time = TIME_FOR_ONE;

        let (mut panics, mut spent) = (Panics::new(), Duration::ZERO);
        for case in cases.iter().filter(|case| is_small(case)) {
            if spent >= TIME_FOR_ALL && bundle_is_ready.load(Ordering::Relaxed) {
                break;
            }
            let outcome = judge.run_case(case)?;
            let panic = Panic::in_run(&outcome.run, self.solver);
            spent += outcome.run.time.max(LEAST_TIME);
            if !bundle_is_ready.load(Ordering::Relaxed) {
                let (case, panic) = (case.clone(), panic.clone());
                report.send(move |_| show(&case, outcome, panic));
            }
            panics.extend(panic.map(|panic| (case.name.clone(), panic)));
        }
        Ok(panics)
    }

    /// Warns of each case that the bundle has passed, and that panicked among the first results.
    pub fn warn_of_panics(self, passed: &[Case], panics: &Panics) {
        for Case { name, .. } in passed {
            if let Some(panic) = panics.get(name) {
                self.report
                    .warn(format!("{name} passes only because a judge has no checks: {panic}"));
            }
        }
    }

    /// A case with no answer can show an overflow only as a panic of a build with checks. That is
    /// what `stress` saved it for, so it counts as a crash.
    pub fn overflow_on(self, judge: &Judge, case: &Case) -> Result<Option<Fault>> {
        let checked = diagnosis::with_checks(judge, self.build(Flavour::Optimised)?.program);
        let panic = Panic::in_run(&checked.run_case(case)?.run, self.solver);
        Ok(panic.map(|panic| Fault {
            verdict: Verdict::RuntimeError,
            details: format!("with overflow checks it panics at {panic}"),
        }))
    }

    fn build(self, flavour: Flavour) -> Result<DebugBuild> {
        let features = &self.tester.arguments.style.features;
        debug_build::build(self.tester.workspace, self.solver, flavour, features)
    }
}

fn is_small(case: &Case) -> bool {
    case.expected != Expected::Refusal
        && fs::metadata(&case.input).is_ok_and(|input| input.len() <= LARGEST_INPUT)
}

fn show(case: &Case, outcome: Outcome, panic: Option<Panic>) {
    let has_answer = case.expected != Expected::Missing || outcome.dialogue.is_some();
    let (finding, details) = match (panic, outcome.fault) {
        (Some(panic), _) => ("panics", Some(panic.to_string())),
        (None, None) if has_answer => ("passes", None),
        (None, None) => ("has no answer to compare with", None),
        (None, Some(fault)) => match fault.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => ("is left to the optimised bundle", None),
            Verdict::WrongAnswer => ("differs", Some(fault.details)),
            Verdict::RuntimeError | Verdict::OutputLimit => ("stops", Some(fault.details)),
        },
    };
    let style = if details.is_some() { ui::UNSURE } else { ui::LABEL };
    ui::result(style, "First", format!("{} {finding}", case.name));
    ui::details(&details.unwrap_or_default());
}
