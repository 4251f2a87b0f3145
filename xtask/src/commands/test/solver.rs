//! The one loop that judges a solver of any kind: each of its submissions, on each case.

use super::options::Tester;
use super::report::{Event, Failure, Report};
use super::{calls, cases, range};
use crate::judge::cases::Case;
use crate::problem::{self, Problem};
use crate::programs::{function, kit, named_case};
use crate::submission::{Entry, Language, Submission};
use crate::system::{tracker, ui};
use crate::workspace::listed::Listed;
use crate::workspace::solver::Solver;
use anyhow::Result;

pub fn test(tester: &Tester, listed: Listed, report: &Report) {
    let mark = if listed.is_unsolved() { " (unsolved)" } else { "" };
    report.send(Event::Heading(format!("{}{mark}", listed.name)));
    let (judged, inputs) = tracker::track(|| {
        // A build that fails does not tell what it read.
        tracker::depend_on_files_below(listed.code(), ".rs");
        tracker::depend_on_file(&listed.package.manifest_path);
        Submission::remove_outdated(tester.workspace, listed)?;
        judge_entries(tester, &tester.workspace.solver(listed)?, report)
    });
    if let Err(error) = judged {
        report.error(listed.name, &error);
        report.send(Event::FailedToBuild);
    }
    report.send(Event::Read(inputs));
}

fn judge_entries(tester: &Tester, solver: &Solver, report: &Report) -> Result<()> {
    let Tester { workspace, machine, arguments, .. } = tester;
    let mut languages = Language::all_of(solver).into_iter();
    let mut next_entry =
        || languages.next().map(|language| build(tester, solver, language, report));
    let Some(Some(first)) = next_entry() else { return Ok(()) };

    let problem = problem::chosen(workspace, solver, arguments.fixtures.as_deref())?;
    if problem.lacks_interactor() {
        report.skip("the cases: this interactive problem names no `interactor`");
        return Ok(());
    }
    if let Some(summary) = problem.summary(solver) {
        report.section("using", summary);
    }
    let mut all_cases = stored_cases(tester, solver, &problem, report)?;
    let (mut judged, mut function_calls) = (Vec::new(), None);
    for entry in std::iter::once(first).chain(std::iter::from_fn(next_entry).flatten()) {
        let judge = machine.beside_others(|| entry.judge(workspace, solver, &problem))?;
        let Some(judge) = judge.map(|judge| arguments.time_limit.applied_to(judge)) else {
            continue;
        };
        let judge_on =
            |cases: &[Case]| cases::judge_all(tester, solver, &entry, &judge, cases, report);
        let cases = match entry.language {
            Language::Rust => &all_cases,
            _ => {
                let signature = function::signature(workspace, solver)?;
                let cases = function_calls
                    .get_or_insert_with(|| calls::among(&all_cases, solver, &signature, report));
                announce(&entry, cases, &signature.name, report);
                if entry.language == Language::JavaScript && !entry.is_stand_in() {
                    calls::warn_of_big_integers(cases, &signature, report);
                }
                cases
            }
        };
        judge_on(cases)?;
        // The kit takes long to build, so its cases come after the first verdicts.
        if judged.is_empty() && !arguments.picks_cases() {
            let generated = machine.beside_others(|| kit::judged_cases(workspace, solver))?;
            judge_on(&generated)?;
            function_calls.as_mut().unwrap_or(&mut all_cases).extend(generated);
        }
        judged.push((entry, judge));
    }
    if arguments.picks_cases() {
        return Ok(());
    }
    machine.beside_others(|| range::check(tester, solver, &judged, report))
}

/// `None` if it does not compile.
fn build(tester: &Tester, solver: &Solver, language: Language, report: &Report) -> Option<Entry> {
    let entry = match tester.machine.beside_others(|| tester.builder.entry(solver, language)) {
        Ok(entry) => entry,
        Err(error) if language == Language::Cpp => {
            report.fail(Failure::CompileError, "the C++ port", format!("{error:#}"));
            return None;
        }
        Err(error) => {
            report.fail(Failure::CompileError, solver.name(), format!("{error:#}"));
            report.send(Event::FailedToBuild);
            return None;
        }
    };
    if let Some(submission) = &entry.submission {
        report.send(Event::Judging(submission.clone()));
    }
    if let Some(bundle) = &entry.bundle {
        bundle.warnings().for_each(|warning| report.warn(warning));
        bundle.skipped_check(&solver.profile).into_iter().for_each(|reason| report.skip(reason));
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

fn announce(entry: &Entry, cases: &[Case], function: &str, report: &Report) {
    let file = entry.submission.as_ref().map(Submission::shown_path).unwrap_or_default();
    let heading = match entry.language {
        _ if entry.is_stand_in() => format!("`{function}` on this machine, in place of the .js"),
        Language::JavaScript => format!("{file} under Node"),
        _ => file,
    };
    if !cases.is_empty() {
        report.send(Event::Heading(heading));
    }
}

/// The case of `--case`, or else all that the problem has.
fn stored_cases(
    tester: &Tester,
    solver: &Solver,
    problem: &Problem,
    report: &Report,
) -> Result<Vec<Case>> {
    let folder = tester.arguments.fixtures.as_deref();
    if let Some(name) = &tester.arguments.case {
        return Ok(vec![named_case::find(tester.workspace, solver, folder, name)?]);
    }
    problem.warnings.iter().for_each(|warning| report.warn(warning));
    if problem.cases.is_empty() {
        let own_folder = problem::fixtures(tester.workspace, solver);
        let advice = if problem.is_interactive() {
            "add NAME.in, which the interactor reads"
        } else {
            "add NAME.in with its answer in NAME.out"
        };
        let folder = ui::path(folder.unwrap_or(&own_folder));
        report.fail(Failure::Missing, format!("no cases in {folder}"), advice);
    }
    Ok(problem.cases.clone())
}
