//! The steps of judging one solver.

use super::cases;
use super::function::FunctionTest;
use super::options::Tester;
use super::report::{Event, Failure, Report};
use crate::judge::cases::Case;
use crate::problem::{self, Problem};
use crate::programs::{kit, rules};
use crate::submission::last_verdict;
use crate::submission::{Language, Submission};
use crate::system::process::Program;
use crate::system::ui;
use crate::workspace::solver::Solver;
use anyhow::Result;
use cargo_metadata::Package;
use std::path::Path;

pub fn test(tester: &Tester, package: &Package, report: &Report) {
    let mark = if Solver::is_unsolved(package) { " (unsolved)" } else { "" };
    report.send(Event::Heading(format!("{}{mark}", package.name)));
    if let Err(error) = judge_solver(tester, package, report) {
        report.error(&package.name, &error);
        report.send(Event::FailedToBuild(package.id.clone()));
    }
    if !tester.arguments.picks_cases()
        && let Err(error) = last_verdict::save(tester.workspace, &package.name, &report.verdict())
    {
        report.warn(format!("{error:#}"));
    }
}

/// The verdicts of a named solver come from a draft of its bundle, so that they
/// need not wait for its check.
fn judge_solver(tester: &Tester, package: &Package, report: &Report) -> Result<()> {
    Submission::remove_outdated(tester.workspace, package)?;
    let (solver, Tester { builder, machine, .. }) =
        (Solver::new(tester.workspace, package)?, tester);
    if !solver.has_bundle() {
        return judge_function(tester, &solver, report);
    }
    let report_compile_error = |error: &anyhow::Error| report.compile_error(&solver, error);
    let first = || {
        if tester.takes_drafts { builder.draft(&solver) } else { builder.checked(&solver) }
    };
    let Ok(mut judged) = machine.beside_others(first).inspect_err(report_compile_error) else {
        return Ok(());
    };
    report.send(Event::Judging(judged.submission.clone()));
    judge_program(tester, &solver, &judged.program, report)?;

    // A failure might be the bundler's doing. A pass is true of the saved file in any case.
    if judged.bundle.is_draft && report.has_failure() {
        let checked = machine.beside_others(|| builder.checked(&solver));
        let Ok(checked) = checked.inspect_err(report_compile_error) else { return Ok(()) };
        if checked.bundle.contents.mends_draft {
            report.send(Event::BundleChanged);
            judge_program(tester, &solver, &checked.program, report)?;
        }
        judged = checked;
    }
    judged.bundle.warnings().for_each(|warning| report.warn(warning));
    if let Some(reason) = judged.bundle.skipped_check(&solver.profile) {
        report.skip(reason);
    }
    if judged.bundle.is_draft {
        let advice = format!(
            "`{} bundle {}` checks the bundle before you submit",
            ui::xtask(),
            solver.name()
        );
        report.section("next", advice);
    }
    Ok(())
}

fn judge_program(tester: &Tester, solver: &Solver, program: &Path, report: &Report) -> Result<()> {
    let problem = chosen_problem(tester, solver)?;
    if solver.settings.lacks_interactor() && !problem.is_interactive() {
        report.skip("the cases: this interactive problem names no `interactor`");
        return Ok(());
    }
    if let Some(summary) = problem.summary(solver) {
        report.section("using", summary);
    }
    let judge = || rules::judge(tester.workspace, solver, &problem, Program::new(program));
    let judge = tester.machine.beside_others(judge)?;

    let mut cases = chosen_cases(tester, solver, problem, report)?;
    cases::judge_all(tester, solver, &judge, Language::Rust, &cases, report)?;
    let generated = generated_cases(tester, solver)?;
    cases::judge_all(tester, solver, &judge, Language::Rust, &generated, report)?;

    let Some(mut function) = FunctionTest::new(tester, solver, report)? else { return Ok(()) };
    cases.extend(generated);
    function.build_and_judge(&cases)?;
    function.check_range(Some(&judge))
}

/// For a solver with no binary, and so no bundle.
fn judge_function(tester: &Tester, solver: &Solver, report: &Report) -> Result<()> {
    let Some(mut function) = FunctionTest::new(tester, solver, report)? else { return Ok(()) };
    let problem = chosen_problem(tester, solver)?;
    function.build_and_judge(&chosen_cases(tester, solver, problem, report)?)?;
    if function.has_compiled() {
        function.judge_more(&generated_cases(tester, solver)?)?;
        function.check_range(None)?;
    }
    Ok(())
}

fn chosen_problem(tester: &Tester, solver: &Solver) -> Result<Problem> {
    problem::chosen(tester.workspace, solver, tester.arguments.fixtures.as_deref())
}

fn chosen_cases(
    tester: &Tester,
    solver: &Solver,
    problem: Problem,
    report: &Report,
) -> Result<Vec<Case>> {
    match &tester.arguments.case {
        Some(name) => Ok(vec![named_case(tester, solver, name)?]),
        None => Ok(fixtures(tester, solver, problem, report)),
    }
}

fn generated_cases(tester: &Tester, solver: &Solver) -> Result<Vec<Case>> {
    if tester.arguments.picks_cases() {
        return Ok(Vec::new());
    }
    tester.machine.beside_others(|| kit::judged_cases(tester.workspace, solver))
}

fn named_case(tester: &Tester, solver: &Solver, name: &str) -> Result<Case> {
    let folder = tester.arguments.fixtures.as_deref();
    crate::programs::named_case::find(tester.workspace, solver, folder, name)
}

fn fixtures(tester: &Tester, solver: &Solver, problem: Problem, report: &Report) -> Vec<Case> {
    problem.warnings.iter().for_each(|warning| report.warn(warning));
    if problem.cases.is_empty() {
        let own_folder = problem::fixtures(tester.workspace, solver);
        let folder = tester.arguments.fixtures.as_ref().unwrap_or(&own_folder);
        let advice = if problem.is_interactive() {
            "add NAME.in, which the interactor reads"
        } else {
            "add NAME.in with its answer in NAME.out"
        };
        report.fail(Failure::Missing, format!("no cases in {}", ui::path(folder)), advice);
    }
    problem.cases
}
