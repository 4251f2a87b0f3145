//! First results: the small cases on the quick build, while the checked bundle is being made.
//!
//! They are no verdicts. They come sooner, and they find an overflow that the bundle lets pass.

use super::options::Tester;
use super::report::{Event, Report};
use crate::judge::cases::{Case, Expected};
use crate::judge::{Judge, Outcome, Verdict};
use crate::problem::Problem;
use crate::programs::debug_build::{self, Flavour};
use crate::programs::panic::Panic;
use crate::programs::{diagnosis, rules};
use crate::workspace::solver::Solver;
use anyhow::Result;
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

pub struct FirstResults<'a> {
    pub tester: &'a Tester<'a>,
    pub solver: &'a Solver<'a>,
    pub report: &'a Report<'a>,
    pub bundle_is_ready: &'a AtomicBool,
}

/// A panic of a build with checks, on the case of this name.
pub type CasePanic = (String, Panic);

impl FirstResults<'_> {
    /// An error here comes again on the way to the verdicts, and is reported there.
    pub fn show(&self, problem: &Problem, cases: &[Case]) -> Result<Vec<CasePanic>> {
        let (workspace, solver) = (self.tester.workspace, self.solver);
        let features = &self.tester.arguments.style.features;
        let build =
            debug_build::build(workspace, solver, Flavour::for_first_results(solver), features)?;
        if !build.warnings.is_empty() {
            self.report.send(Event::CompilerWarnings(build.warnings));
        }
        // A solver for a score runs for as long as it may.
        if problem.is_scored() {
            return Ok(Vec::new());
        }
        let judge = rules::judge(workspace, solver, problem, build.program.clone())?;
        let mut judge = diagnosis::with_checks(&judge, build.program);
        judge.limits.time = TIME_FOR_ONE;

        let (mut panics, mut spent) = (Vec::new(), Duration::ZERO);
        for case in cases.iter().filter(|case| is_small(case)) {
            if spent >= TIME_FOR_ALL && self.bundle_is_ready.load(Ordering::Relaxed) {
                break;
            }
            let (outcome, panic) = run(self.tester, solver, &judge, case)?;
            spent += outcome.run.time.max(LEAST_TIME);
            if !self.bundle_is_ready.load(Ordering::Relaxed) {
                self.report.send(describe(case, outcome, panic.as_ref()));
            }
            panics.extend(panic.map(|panic| (case.name.clone(), panic)));
        }
        Ok(panics)
    }
}

/// Warns of each case that `judge` has passed, and on which a build with checks panics. `known` are
/// the panics among the first results.
pub fn warn_of_panics(
    tester: &Tester,
    solver: &Solver,
    judge: &Judge,
    passed: &[&Case],
    known: &[CasePanic],
    report: &Report,
) -> Result<()> {
    for case in passed {
        let mut panic = known.iter().find(|(name, _)| *name == case.name).map(|(_, it)| it.clone());
        // Such an input is too large for first results, and may be there for an overflow.
        if panic.is_none() && case.expected == Expected::WithinLimits {
            let features = &tester.arguments.style.features;
            let build = debug_build::build(tester.workspace, solver, Flavour::Optimised, features)?;
            (_, panic) = run(tester, solver, &diagnosis::with_checks(judge, build.program), case)?;
        }
        if let Some(panic) = panic {
            report
                .warn(format!("{} passes only because a judge has no checks: {panic}", case.name));
        }
    }
    Ok(())
}

fn is_small(case: &Case) -> bool {
    case.expected != Expected::Refusal
        && fs::metadata(&case.input).is_ok_and(|input| input.len() <= LARGEST_INPUT)
}

fn run(
    tester: &Tester,
    solver: &Solver,
    judge: &Judge,
    case: &Case,
) -> Result<(Outcome, Option<Panic>)> {
    let (input, answer) = (case.read_input()?, case.read_answer()?);
    let outcome = judge.for_case(&case.rules).run(&input, answer.as_deref())?;
    let panic = Panic::find(&outcome.run.stderr_text(), tester.workspace.root(), solver.folder());
    Ok((outcome, panic))
}

fn describe(case: &Case, outcome: Outcome, panic: Option<&Panic>) -> Event {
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
    Event::First { subject: format!("{} {finding}", case.name), details }
}
