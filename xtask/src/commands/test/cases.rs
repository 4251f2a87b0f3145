//! Judges a list of cases, several at once where that cannot change a verdict.

use super::failure::Explainer;
use super::options::Tester;
use super::report::{Event, Failure, Report};
use crate::judge::cases::{Case, Expected};
use crate::judge::{Judge, Outcome, Verdict};
use crate::submission::Entry;
use crate::system::{parallel, ui};
use crate::workspace::solver::Solver;
use anyhow::Result;
use std::sync::atomic::{AtomicBool, Ordering};

/// The cases that run at once may take this much between them.
const MEMORY_FOR_ALL: u64 = 2 << 30;

/// Gives those that passed.
pub fn judge_all<'a>(
    tester: &Tester,
    solver: &Solver,
    entry: &Entry,
    judge: &Judge,
    cases: &'a [Case],
    report: &Report,
) -> Result<Vec<&'a Case>> {
    let fitting_in_memory = (MEMORY_FOR_ALL / judge.limits.memory.unwrap_or(1)) as usize;
    // Several solvers keep the cores busy already.
    let side_by_side = tester.is_one_solver && judge.can_run_in_parallel();
    let workers = if side_by_side { parallel::cores().min(fitting_in_memory) } else { 1 };
    let runner = Runner { tester, judge, has_timed_out: AtomicBool::new(false) };
    let explainer = Explainer::new(tester, solver, judge, entry);
    let cases: Vec<&Case> = cases.iter().collect();
    let mut passed = Vec::new();
    parallel::in_order(
        &cases,
        workers,
        |case, results| drop(results.send((*case, runner.run_fairly(case)))),
        |(case, result)| match result {
            Ok(outcome) => {
                report_outcome(case, &outcome, &explainer, report);
                passed.extend(outcome.fault.is_none().then_some(case));
            }
            Err(error) => report.error(&case.name, &error),
        },
    )?;
    Ok(passed)
}

struct Runner<'a> {
    tester: &'a Tester<'a>,
    judge: &'a Judge,
    /// After one TLE more are likely, so the other cases run alone from the start.
    has_timed_out: AtomicBool,
}

impl Runner<'_> {
    fn run_fairly(&self, case: &Case) -> Result<Outcome> {
        let machine = &self.tester.machine;
        if !self.has_timed_out.load(Ordering::Relaxed) {
            let (outcome, overlap) = machine.measuring_overlap(|| self.run(case));
            let outcome = outcome?;
            let timed_out =
                outcome.fault.as_ref().is_some_and(|fault| fault.verdict == Verdict::TimeLimit);
            self.has_timed_out.fetch_or(timed_out, Ordering::Relaxed);
            if !timed_out || overlap < self.judge.limits.time / 20 {
                return Ok(outcome);
            }
        }
        machine.alone(|| self.run(case))
    }

    fn run(&self, case: &Case) -> Result<Outcome> {
        ui::progress("Running", &case.name);
        let input = case.read_input()?;
        match case.expected {
            Expected::Refusal => self.judge.run_refused(&case.input),
            _ => self.judge.for_case(&case.rules).run(&input, case.read_answer()?.as_deref()),
        }
    }
}

fn report_outcome(case: &Case, outcome: &Outcome, explainer: &Explainer, report: &Report) {
    let usage = outcome.run.usage;
    let time = ui::time(usage.cpu);
    let subject = format!("{:<38} {time:>8} {:>11}", case.name, ui::memory(usage.peak_bytes));
    let subject = match &outcome.score {
        Some(score) => format!("{subject}  score {score}"),
        None => subject,
    };
    let needs_answer = outcome.dialogue.is_none() && outcome.score.is_none();
    let is_unjudged = case.expected == Expected::Missing && needs_answer;
    match &outcome.fault {
        Some(fault) => report.fail(Failure::Verdict(fault.verdict), subject, &fault.details),
        None if is_unjudged => {
            let details =
                format!("no answer file, such as NAME.out, goes with {}", ui::path(&case.input));
            report.fail(Failure::Missing, subject, details);
        }
        None => {
            let message = &outcome.message;
            report.send(Event::Accepted(format!("{subject}  {message}").trim_end().into()));
        }
    }
    if outcome.fault.is_some() || is_unjudged {
        explainer.explain(case, outcome, report);
    }
    for doubt in &outcome.doubts {
        report.warn(format!("{}: {doubt}", case.name));
    }
}
