//! The one loop that judges a solver of any kind: each of its submissions, on each case.

use super::calls;
use super::options::{SolverTest, Tester};
use super::report::Report;
use super::tally::Failure;
use crate::judge::cases::Case;
use crate::problem::{self, Problem};
use crate::programs::{function, kit, named_case};
use crate::submission::{Entry, Language, Submission};
use crate::system::{parallel, tracker, ui};
use crate::workspace::listed::Listed;
use anyhow::Result;
use std::sync::atomic::{AtomicBool, Ordering};

pub fn test(tester: &Tester, listed: Listed, report: &Report) {
    let mark = if listed.is_unsolved() { " (unsolved)" } else { "" };
    report.heading(format!("{}{mark}", listed.name));
    let (judged, inputs) = tracker::track(|| {
        // A build that fails does not tell what it read.
        tracker::depend_on_files_below(listed.code(), ".rs");
        tracker::depend_on_file(&listed.package.manifest_path);
        Submission::remove_outdated(tester.workspace, listed)?;
        SolverTest { tester, solver: &tester.workspace.solver(listed)?, report }.judge_entries()
    });
    if let Err(error) = judged {
        report.error(listed.name, &error);
        report.send(|standing| standing.failed_to_build = true);
    }
    report.send(|standing| standing.inputs = inputs);
}

impl SolverTest<'_> {
    fn judge_entries(self) -> Result<()> {
        let Self { tester, solver, report } = self;
        let Tester { machine, arguments, .. } = tester;
        let chosen = self.chosen_cases();
        let languages = Language::all_of(solver);
        let bundle_is_ready = &AtomicBool::new(false);
        let (first_entry, panics) = parallel::join(
            || {
                let entry = machine.beside_others(|| tester.builder.entry(solver, languages[0]));
                bundle_is_ready.store(true, Ordering::Relaxed);
                entry
            },
            || match &chosen {
                Ok((problem, cases)) if tester.is_one_solver => {
                    self.show_first_results(problem, cases, bundle_is_ready).unwrap_or_default()
                }
                _ => Default::default(),
            },
        )?;
        let Some(first_entry) = self.reported(first_entry, languages[0]) else { return Ok(()) };
        let later_entries = languages[1..].iter().filter_map(|&language| {
            self.reported(
                machine.beside_others(|| tester.builder.entry(solver, language)),
                language,
            )
        });

        let (problem, mut all_cases) = chosen?;
        if problem.lacks_interactor() {
            report.skip("the cases: this interactive problem names no `interactor`".into());
            return Ok(());
        }
        self.introduce(&problem);
        let (mut judged, mut function_calls) = (Vec::new(), None);
        for entry in std::iter::once(first_entry).chain(later_entries) {
            let judge = machine.beside_others(|| entry.judge(solver, &problem))?;
            let Some(judge) = judge.map(|judge| arguments.time_limit.applied_to(judge)) else {
                continue;
            };
            let cases = match entry.language {
                Language::Rust => &all_cases,
                _ => {
                    let signature = function::signature(solver)?;
                    let cases = function_calls.get_or_insert_with(|| {
                        calls::among(&all_cases, solver, &signature, report)
                    });
                    calls::announce(&entry, cases, &signature, report);
                    cases
                }
            };
            let passed = self.judge_all(&entry, &judge, cases)?;
            if judged.is_empty() {
                self.warn_of_panics(&passed, &panics);
            }
            if solver.kind.has_site_driver() {
                machine.beside_others(|| calls::judge_in_one_process(&judge, &passed, report))?;
            }
            // The kit takes long to build, so its cases come after the first verdicts.
            if judged.is_empty() && !arguments.picks_cases() {
                let generated = machine.beside_others(|| kit::judged_cases(solver))?;
                self.judge_all(&entry, &judge, &generated)?;
                function_calls.as_mut().unwrap_or(&mut all_cases).extend(generated);
            }
            judged.push((entry, judge));
        }
        if arguments.picks_cases() {
            return Ok(());
        }
        machine.beside_others(|| self.check_range(&judged))
    }

    /// Tells how the making of an entry went. `None` if it does not compile.
    fn reported(self, entry: Result<Entry>, language: Language) -> Option<Entry> {
        let Self { solver, report, .. } = self;
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if language == Language::Cpp => {
                report.fail(Failure::CompileError, "the C++ port", format!("{error:#}"));
                return None;
            }
            Err(error) => {
                report.fail(Failure::CompileError, solver.name(), format!("{error:#}"));
                report.send(|standing| standing.failed_to_build = true);
                return None;
            }
        };
        if let Some(file) = entry.submission.clone().filter(|_| entry.program.is_some()) {
            report.send(|standing| standing.submissions.push(file));
        }
        if let Some(bundle) = &entry.bundle {
            bundle.warnings().for_each(|warning| report.warn(warning));
            bundle
                .skipped_check(&solver.profile)
                .into_iter()
                .for_each(|reason| report.skip(reason));
        }
        if let Some(obstacle) = entry.obstacle() {
            let subject = entry.subject();
            if std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&&*value)) {
                let details = format!("in CI {subject} must be checked, but {obstacle}");
                report.fail(Failure::Error, subject, details);
            } else {
                report.skip(format!("{subject}: {obstacle}"));
            }
        }
        Some(entry)
    }

    /// The problem, with the case of `--case`, or else with all of its own.
    fn chosen_cases(self) -> Result<(Problem, Vec<Case>)> {
        let Self { tester, solver, .. } = self;
        let folder = tester.arguments.fixtures.as_deref();
        let problem = problem::chosen(solver, folder)?;
        let cases = match &tester.arguments.case {
            Some(name) => vec![named_case::find(solver, folder, name)?],
            None => problem.cases.clone(),
        };
        Ok((problem, cases))
    }

    fn introduce(self, problem: &Problem) {
        let Self { tester, solver, report } = self;
        if let Some(summary) = problem.summary(solver) {
            report.section("using", summary);
        }
        if tester.arguments.case.is_some() {
            return;
        }
        problem.warnings.iter().for_each(|warning| report.warn(warning.clone()));
        if problem.cases.is_empty() {
            let named = Some(problem::fixtures(solver)).filter(|path| path.exists());
            let own_folder = named.unwrap_or(solver.own_fixtures());
            let advice = if problem.is_interactive() {
                "add NAME.in, which the interactor reads"
            } else if own_folder.is_file() {
                "add one to its `cases`, with `in` and `out`"
            } else {
                "add NAME.in with its answer in NAME.out"
            };
            let folder = ui::path(tester.arguments.fixtures.as_ref().unwrap_or(&own_folder));
            report.fail(Failure::Missing, format!("no cases in {folder}"), advice);
        }
    }
}
