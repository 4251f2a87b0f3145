//! Judges a list of cases, several at once where that cannot change a verdict.

use super::options::SolverTest;
use super::tally::Failure;
use crate::commands::failure::{self, Explainer};
use crate::judge::cases::{Case, Expected};
use crate::judge::{Judge, Outcome, Verdict};
use crate::problem::numbered_cases::CaseText;
use crate::submission::{Entry, Language};
use crate::system::{parallel, ui};
use anyhow::Result;
use std::sync::atomic::{AtomicBool, Ordering};

/// The cases that run at once may take this much between them.
const MEMORY_FOR_ALL: u64 = 2 << 30;

impl SolverTest<'_> {
    /// Gives those that passed.
    pub fn judge_all(self, entry: &Entry, judge: &Judge, cases: &[Case]) -> Result<Vec<Case>> {
        let fitting_in_memory = (MEMORY_FOR_ALL / judge.limits.memory.unwrap_or(1)) as usize;
        // Several solvers keep the cores busy already.
        let side_by_side = self.tester.is_one_solver && judge.can_run_in_parallel();
        let workers = if side_by_side { parallel::cores().min(fitting_in_memory) } else { 1 };
        // The workers' reads are not tracked, and a verdict holds only for these very cases.
        let generated = self.solver.workspace.scratch("");
        let fixtures = cases.iter().filter(|case| !case.input.starts_with(&generated));
        fixtures.for_each(Case::depend_on_files);
        let (timed_out, mut passed) = (AtomicBool::new(false), Vec::new());
        let run = |case: &Case| {
            let mut outcome = self.run_fairly(judge, case, &timed_out)?;
            let is_rust = entry.language != Language::Cpp;
            if outcome.fault.is_none() && case.expected == Expected::WithinLimits && is_rust {
                outcome.fault = self.overflow_on(judge, case)?;
            }
            Ok(outcome)
        };
        parallel::in_order(
            cases,
            workers,
            |case, results| drop(results.send((case, run(case)))),
            |(case, result)| match result {
                Ok(outcome) => {
                    self.report_outcome(entry, judge, case, &outcome);
                    passed.extend(outcome.fault.is_none().then(|| case.clone()));
                }
                Err(error) => self.report.error(&case.name, &error),
            },
        )?;
        Ok(passed)
    }

    /// After one TLE more are likely, so once `timed_out` is set, a case runs alone from the start.
    fn run_fairly(self, judge: &Judge, case: &Case, timed_out: &AtomicBool) -> Result<Outcome> {
        let run = || {
            ui::progress("Running", &case.name);
            judge.run_case(case)
        };
        if !timed_out.load(Ordering::Relaxed) {
            let (outcome, overlap) = self.tester.machine.measuring_overlap(run);
            let outcome = outcome?;
            let is_late = outcome.verdict() == Some(Verdict::TimeLimit);
            timed_out.fetch_or(is_late, Ordering::Relaxed);
            if !is_late || overlap < judge.limits.time / 20 {
                return Ok(outcome);
            }
        }
        self.tester.machine.alone(run)
    }

    fn report_outcome(self, entry: &Entry, judge: &Judge, case: &Case, outcome: &Outcome) {
        let (report, usage) = (self.report, outcome.run.usage);
        let time = ui::time(usage.cpu);
        let mut subject =
            format!("{:<38} {time:>8} {:>11}", case.name, ui::memory(usage.peak_bytes));
        subject.extend(outcome.score.as_ref().map(|score| format!("  score {score}")));
        let needs_answer = outcome.dialogue.is_none() && outcome.score.is_none();
        let is_unjudged = case.expected == Expected::Missing && needs_answer;
        match &outcome.fault {
            Some(fault) => report.reject(subject, fault),
            None if is_unjudged => {
                let details = format!(
                    "no answer file, such as NAME.out, goes with {}",
                    ui::path(&case.input)
                );
                report.fail(Failure::Missing, subject, details);
            }
            None => report.accept(format!("{subject}  {}", outcome.message)),
        }
        if outcome.fault.is_some() || is_unjudged {
            self.explain(entry, &judge.for_case(&case.rules), case, outcome);
        }
        for doubt in &outcome.doubts {
            report.warn(format!("{}: {doubt}", case.name));
        }
    }

    /// `judge` has the rules of this case.
    fn explain(self, entry: &Entry, judge: &Judge, case: &Case, outcome: &Outcome) {
        let Self { tester, solver, report } = self;
        let input = case.read_input().unwrap_or_default();
        report.section("input", failure::shown(&input));
        let text = CaseText { input, answer: case.read_answer().unwrap_or_default() };
        let explainer =
            Explainer { solver, features: &tester.arguments.style.features, entry, judge };
        for (label, text) in tester.machine.beside_others(|| explainer.sections(&text, outcome)) {
            report.section(label, text);
        }
        if entry.language != Language::Cpp {
            report.section("rerun", self.rerun_command(judge, case));
        }
    }

    fn rerun_command(self, judge: &Judge, case: &Case) -> String {
        let (xtask, name) = (ui::xtask(), self.solver.name());
        let has_other_interactor =
            judge.rules.interactor.is_some() && self.solver.settings.interactor.is_none();
        let input = match &self.tester.arguments.fixtures {
            // `run` knows neither the files of a zip nor the interactor of a package from elsewhere.
            Some(package) if package.is_file() || has_other_interactor => {
                let [package, case] =
                    [&ui::path(package), &case.name].map(|word| ui::shell_word(word));
                return format!("{xtask} test {name} --fixtures {package} --case={case}");
            }
            Some(_) => ui::path(&case.input),
            None => case.name.clone(),
        };
        let end_of_flags = if input.starts_with('-') { " --" } else { "" };
        format!("{xtask} run {name}{end_of_flags} {}", ui::shell_word(&input))
    }
}
