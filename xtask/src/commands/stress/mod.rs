//! `cargo xtask stress`: looks for an input on which a solver fails, and saves a small one.

mod findings;
mod helpers;

use super::failure::{self, Explainer};
use super::flags::TimeLimit;
use crate::function::parse_arguments;
use crate::judge::Judge;
use crate::problem;
use crate::programs::debug_build::{self, Flavour};
use crate::programs::diagnosis::checked_limits;
use crate::programs::function;
use crate::scaffold::repository;
use crate::stress::{Best, Counterexample, Coverage, Examiner, FailingInput, Generator, Search};
use crate::submission::{Builder, Entry, Language, Style, Submission};
use crate::system::process::Limits;
use crate::system::{parallel, ui};
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, bail, ensure};
use helpers::HelperFlags;
use std::hash::{BuildHasher, RandomState};

/// Look for an input on which the solver is wrong, crashes, overflows or breaks a limit.
///
/// Many small inputs are held against the reference, if there is one. Then a few of the largest
/// must keep the limits, and must not panic with overflow checks on. The first failure is shown and
/// saved as a new fixture, and then shrunk for up to a minute.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A package name, or part of one [default: the solver whose folder you are in]
    solver: Option<String>,
    #[command(flatten)]
    helpers: HelperFlags,
    /// Repeat the run that had this seed [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many small inputs to try [default: 1000, or as many as fit in a minute]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    #[command(flatten)]
    time_limit: TimeLimit,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = &Workspace::open(None)?;
    let solver = &workspace.choose_one(arguments.solver.as_deref())?;
    let problem = &problem::of(solver)?;
    let advice = solver.advice_to_add("interactor");
    ensure!(!problem.lacks_interactor(), "this interactive problem has no interactor{advice}");
    Submission::remove_outdated(workspace, solver.listed())?;
    repository::warn_if_outdated(workspace);
    let time_limit = arguments.time_limit.or(problem.limits(solver).time);
    let (generator, reference) =
        &helpers::prepare(solver, problem, &arguments.helpers, time_limit)?;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let features = &Default::default();
    let (entries, checked_build) = parallel::join(
        || entries(solver, generator, seed),
        || debug_build::build(workspace, solver, Flavour::Optimised, features),
    )?;
    let (entries, checked_build) = (entries?, checked_build?);

    for entry in entries {
        let judge = entry.judge(solver, problem)?.context("there is nothing to run")?;
        let judge = arguments.time_limit.applied_to(judge);
        let (program, limits) = (checked_build.program.clone(), checked_limits(judge.limits));
        let checked = Judge { program, limits, ..judge.clone() };
        let mut search = Search {
            generator,
            reference: reference.clone(),
            examiner: Examiner { judge: judge.clone(), checked },
            seed,
            command: command_line(solver, arguments, seed),
            coverage: Coverage::default(),
        };
        let subject = if entry.is_stand_in() { "the function" } else { entry.subject() };
        ui::status("Stressing", format!("{subject} of {} with seed {seed}", solver.name()));
        let mut failure = search.try_small_inputs(arguments.cases)?;
        if failure.is_none() {
            findings::print_small_inputs_passed(&search, helpers::needs_answers(problem));
            failure = search.try_largest_inputs()?;
        }
        if let Some(failure) = failure {
            let explainer = Explainer { solver, features, entry: &entry, judge: &judge };
            show_and_shrink(&search, failure, explainer)?;
            bail!("{} fails on this input", solver.name());
        }
        findings::print_limits_kept(&search);
    }
    Ok(())
}

/// What is submitted, unless that is a function and the generator writes for the solver's `main`.
fn entries(solver: &Solver, generator: &Generator, seed: u64) -> Result<Vec<Entry>> {
    let style = Style::default();
    let builder = Builder::new(solver.workspace, &style)?;
    if solver.kind.has_main() && Language::taken_from(solver) != [Language::Rust] {
        let input = generator.generate(seed, 1, Limits::HELPER, None)?;
        let signature = function::signature(solver)?;
        if !solver.kind.has_function() || parse_arguments(&input.text, &signature).is_err() {
            ui::warn(format!(
                "only the binary is run, since the inputs are no calls of `{signature}`"
            ));
            return Ok(vec![builder.entry(solver, Language::Rust)?]);
        }
    }
    builder.submitted(solver)
}

fn show_and_shrink(
    search: &Search,
    (origin, first): (FailingInput, Counterexample),
    explainer: Explainer,
) -> Result<()> {
    let subject = match &origin {
        FailingInput::Case(input) => format!("on case {}", input.case),
        FailingInput::Largest { description, .. } => {
            format!("on the largest input, with {description}")
        }
    };
    let replay_command = search.replay_command(origin.last_case());
    let show = |Counterexample { case, fault, outcome }: &Counterexample, subject: &str| {
        ui::result(ui::BAD, &fault.verdict.to_string(), subject);
        ui::details(&failure::shown(&case.input));
        ui::section("fault", &fault.details);
        explainer.sections(case, outcome).iter().for_each(|(label, text)| ui::section(label, text));
    };
    let first_input = first.case.input.clone();
    let mut best = Best::save(search, first, &explainer.solver.own_fixtures())?;
    show(&best.counterexample, &subject);
    best.minimise(origin)?;
    if best.counterexample.case.input != first_input {
        show(&best.counterexample, "on this input");
    }
    let remark = if best.saved.is_new { "" } else { " (it was there already)" };
    ui::result(ui::GOOD, "Saved", format!("{}{remark}", ui::path(&best.saved.input_file)));
    ui::result(ui::GOOD, "Replay", replay_command);
    Ok(())
}

fn command_line(solver: &Solver, arguments: &Arguments, seed: u64) -> String {
    let HelperFlags { reference, generator } = &arguments.helpers;
    let time_limit = &arguments.time_limit.milliseconds.map(|limit| limit.to_string());
    let mut command = format!("{} stress {}", ui::xtask(), solver.name());
    for (flag, value) in
        [("reference", reference), ("generator", generator), ("time-limit", time_limit)]
    {
        if let Some(value) = value {
            command += &format!(" --{flag} {}", ui::shell_word(value));
        }
    }
    format!("{command} --seed {seed}")
}
