//! `cargo xtask score`: runs a scored solver on its cases, and holds it against its past runs.

mod against;
mod groups;
mod range;
mod runner;
mod scoreboard;
mod summary;

use super::failure::Explainer;
use super::flags::TimeLimit;
use crate::judge::Judge;
use crate::judge::cases::{Case, Expected};
use crate::problem::scores::{self, Bests, Recorder, RunHeading, RunRecord};
use crate::problem::{self, Problem};
use crate::submission::{Builder, Style};
use crate::system::{parallel, process, ui};
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, ensure};
use range::CaseRange;
use scoreboard::Scoreboard;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

/// Score a solver of a heuristic contest on all its cases, in parallel.
///
/// Each score is held against the best so far. The run and its submission are recorded in the
/// solver's scores/ folder, and the outputs are kept in target/scores.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A package name, or part of one [default: the solver whose folder you are in]
    solver: Option<String>,
    /// Only the cases with these numbers, such as 0-9 or 3,20-29
    #[arg(long, value_name = "RANGE", value_delimiter = ',')]
    cases: Vec<CaseRange>,
    /// Take the inputs from this folder
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// How many cases run at once [default: one for each processor]
    #[arg(long, short, value_name = "N", value_parser = from_one)]
    jobs: Option<NonZeroUsize>,
    /// Give the solver this variable; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_variable)]
    env: Vec<(String, String)>,
    /// Record this with the run
    #[arg(long, short = 'm', value_name = "TEXT", conflicts_with = "no_save")]
    comment: Option<String>,
    /// Do not record the run, so that the bests stay as they are
    #[arg(long)]
    no_save: bool,
    /// Print a line of JSON for each case, with `case`, `verdict` and `score`
    #[arg(long)]
    json: bool,
    /// Compare each case with the run that has this number in --list
    #[arg(long, value_name = "N", value_parser = from_one, conflicts_with = "list")]
    against: Option<NonZeroUsize>,
    /// Group the cases by the K-th number of their inputs, counted from 1
    #[arg(long, value_name = "K", value_parser = from_one, conflicts_with = "list")]
    by: Option<NonZeroUsize>,
    /// Run nothing, and show the past runs against today's bests
    #[arg(long, conflicts_with_all = ["cases", "fixtures", "jobs", "env", "comment", "no_save", "json"])]
    list: bool,
    #[command(flatten)]
    time_limit: TimeLimit,
    #[command(flatten)]
    style: Style,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let solver = workspace.choose_one(arguments.solver.as_deref())?;
    let objective = solver.settings.objective.with_context(|| {
        let advice =
            format!("; `{} new NAME --package TOOLS` makes a solver that does", ui::xtask());
        let advice = if solver.compete.is_some() { "" } else { &advice };
        format!("{} names no `scorer` or `tester`{advice}", solver.name())
    })?;
    let past_runs = scores::past_runs(&solver)?;
    let bests = Bests::of(&past_runs, objective);
    match (arguments.list, &past_runs[..]) {
        (false, _) => return score(&solver, arguments, &past_runs, &bests),
        (true, []) => ui::status("Found", format!("no run of {} yet", solver.name())),
        (true, runs) => summary::list(runs, &bests, &scores::folder(&solver)),
    }
    Ok(())
}

fn score(
    solver: &Solver,
    arguments: &Arguments,
    past_runs: &[RunRecord],
    bests: &Bests,
) -> Result<()> {
    if let Some(number) = arguments.against {
        ensure!(number.get() <= past_runs.len(), "there is no run {number}; --list shows the runs");
    }
    let problem = problem::chosen(solver, arguments.fixtures.as_deref())?;
    let folder = arguments.fixtures.clone().unwrap_or(problem::fixtures(solver));
    let cases = chosen_cases(&problem, &arguments.cases, &ui::path(&folder))?;
    let numbers = arguments.by.map(|place| groups::numbers_at(&cases, place)).transpose()?;
    let entry = Builder::new(solver.workspace, &arguments.style)?.submitted(solver)?.remove(0);
    let judge = entry.judge(solver, &problem)?.context("there is nothing to run")?;

    let judge =
        arguments.time_limit.applied_to(Judge { variables: arguments.env.clone(), ..judge });
    let outputs = solver.workspace.output("scores").join(solver.name());
    let mut heading = heading(solver, arguments, cases.len());
    let jobs = arguments.jobs.map_or(parallel::cores(), usize::from).min(cases.len());

    let features = &arguments.style.features;
    let mut board = Scoreboard::start(bests, cases.len(), arguments.json);
    // Started by the first case that ends, so that a wrong setup leaves no record.
    let mut recorder = None;
    parallel::as_they_end(
        &cases,
        jobs,
        |case| {
            runner::score_case(&judge, case, &outputs)
                .with_context(|| format!("cannot score {}", case.name))
        },
        |ended| {
            if recorder.is_none() && !arguments.no_save {
                let folder = scores::folder(solver);
                heading.submission = (entry.submission.as_ref())
                    .map(|submission| scores::keep_submission(&folder, &submission.text))
                    .transpose()?;
                recorder = Some(Recorder::start(&folder, &heading)?);
            }
            if let Some(recorder) = &mut recorder {
                recorder.add(&ended.record)?;
            }
            board.add(ended)
        },
    )?;
    board.explain_failures(Explainer { solver, features, entry: &entry, judge: &judge });
    board.print_fact("Outputs", &ui::path(&outputs.join("out")));
    if let Some(recorder) = recorder {
        let number = past_runs.len() + 1;
        board.print_fact("Recorded", &format!("run {number} in {}", ui::path(&recorder.path)));
    }
    board.print_summary(jobs);
    if let Some(number) = arguments.against {
        let earlier = &past_runs[number.get() - 1].cases;
        let lines = against::compare(&board.cases, earlier, bests.objective);
        board.print_fact("Against", &format!("run {number}: {}", lines.join("\n")));
    }
    if let Some(numbers) = numbers {
        let cases = board.cases.iter().map(|case| (numbers[&case.case], bests.ratio(case)));
        board.print_fact("Groups", &groups::means(cases.collect()).join("\n"));
    }
    board.require_no_failure()
}

fn chosen_cases(problem: &Problem, ranges: &[CaseRange], folder: &str) -> Result<Vec<Case>> {
    let mut cases = problem.cases.clone();
    cases.retain(|case| !matches!(case.expected, Expected::Refusal | Expected::WithinLimits));
    ensure!(!cases.is_empty(), "there are no cases in {folder}; add in/0000.txt and so on");
    if !ranges.is_empty() {
        cases.retain(|case| ranges.iter().any(|range| range.holds(&case.name)));
        let has_case = |range: &CaseRange| cases.iter().any(|case| range.holds(&case.name));
        ensure!(ranges.iter().all(has_case), "no case in {folder} has a number that --cases names");
    }
    Ok(cases)
}

fn heading(solver: &Solver, arguments: &Arguments, cases: usize) -> RunHeading {
    RunHeading {
        started: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
        cases,
        commit: if arguments.no_save { None } else { commit(solver) },
        comment: arguments.comment.clone(),
        env: arguments.env.iter().cloned().collect(),
        submission: None,
    }
}

/// It ends in `-dirty` if there are changes since. `None` outside git.
fn commit(solver: &Solver) -> Option<String> {
    let mut git = Command::new("git");
    git.args(["describe", "--always", "--dirty", "--exclude=*"]).current_dir(solver.folder());
    let run = process::output(&git).ok()?;
    run.succeeded().then(|| run.stdout_text().trim().to_owned())
}

fn from_one(text: &str) -> Result<NonZeroUsize> {
    text.parse().ok().context("give a whole number; counting starts from 1")
}

fn parse_variable(text: &str) -> Result<(String, String)> {
    let parts = text.split_once('=').filter(|(name, _)| !name.is_empty());
    let (name, value) = parts.context("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}
