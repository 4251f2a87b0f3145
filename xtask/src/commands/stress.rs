//! `cargo xtask stress`: looks for an input on which a solver fails, and saves a small one.

use crate::judge::excerpt;
use crate::problem::{self, Problem};
use crate::programs::diagnosis::Diagnoser;
use crate::programs::helper::{self, Helper, Role};
use crate::programs::kit::{BuildProfile, Kit};
use crate::stress::{
    self, Ending, Failure, Finding, Generator, Reference, Search, Smallest, Trial,
};
use crate::submission::{Builder, Style, Submission};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::settings::HelperName;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, bail, ensure};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

/// Look for an input on which the solver and its reference differ.
///
/// The first wrong answer, crash or time-out is saved as a new fixture with the reference's answer,
/// and then shrunk for up to a minute. An interactor takes the place of the reference.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A package name, or part of one [default: the solver whose folder you are in]
    solver: Option<String>,
    /// A trusted solution: a .rs, .cpp or .py file, an executable or a command [default: the kit's]
    #[arg(long, value_name = "FILE")]
    reference: Option<String>,
    /// A program that prints an input for the seed in its last argument [default: the kit's]
    #[arg(long, value_name = "FILE")]
    generator: Option<String>,
    /// Repeat the run that had this seed [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let solver = workspace.choose_one(arguments.solver.as_deref())?;
    let problem = problem::of(&workspace, &solver)?;
    ensure!(
        !problem.lacks_interactor(),
        "this interactive problem has no interactor; `{} add interactor {}` starts one",
        ui::xtask(),
        solver.name()
    );
    Submission::remove_outdated(&workspace, solver.listed())?;
    let helpers = Helpers::prepare(&workspace, &solver, &problem, arguments)?;
    let (generator, reference) =
        (helpers.generator(&solver)?, helpers.reference(&solver, &problem)?);
    let entries = Builder::new(&workspace, &Style::default())?.submitted(&solver)?;
    let judge = entries[0].judge(&workspace, &solver, &problem)?.context("nothing to run")?;

    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let search = Search {
        generator,
        trial: Trial { judge: &judge, reference },
        seed,
        cases: arguments.cases,
        command: command_line(&solver, arguments, seed),
    };
    ui::status("Stressing", format!("{} with seed {seed}", solver.name()));
    let first = match search.run()? {
        Finding::Failure(first) => *first,
        Finding::Agreement { different_inputs } => {
            report_agreement(&search, different_inputs);
            return Ok(());
        }
    };
    let replay_command = search.replay_command(first.case);
    let smallest = stress::minimise(&search, first, &workspace.fixtures(solver.name()))?;
    report_failure(
        &smallest.failure,
        &Diagnoser::new(&workspace, &solver, &judge, &Default::default()),
    );
    report_saved(&smallest);
    ui::result(ui::GOOD, "Replay", replay_command);
    bail!("{} fails on this input", solver.name())
}

/// A flag comes before the solver's metadata, and that before its kit.
#[derive(Debug)]
struct Helpers {
    generator: Option<Helper>,
    reference: Option<Helper>,
    /// Built only if it is needed.
    kit: Option<Kit>,
}

impl Helpers {
    fn prepare(
        workspace: &Workspace,
        solver: &Solver,
        problem: &Problem,
        arguments: &Arguments,
    ) -> Result<Self> {
        let prepare = |role, flag: &Option<String>, key: &Option<HelperName>| {
            let (name, folder) = match (flag, key) {
                (Some(flag), _) => (&HelperName::File(flag.clone()), Path::new(".")),
                (None, Some(key)) => (key, solver.folder()),
                (None, None) => return Ok(None),
            };
            helper::prepare(workspace, solver, role, name, folder).map(Some)
        };
        let settings = &solver.settings;
        let generator = prepare(Role::Generator, &arguments.generator, &settings.generator)?;
        let reference = prepare(Role::Reference, &arguments.reference, &settings.reference)?;
        let needs_kit = generator.is_none() || reference.is_none() && !problem.is_interactive();
        let kit =
            if needs_kit { Kit::build(workspace, solver, BuildProfile::Checked)? } else { None };
        Ok(Self { generator, reference, kit })
    }

    fn generator(&self, solver: &Solver) -> Result<Generator<'_>> {
        match &self.generator {
            Some(helper) => Ok(Generator::Outside(helper.clone())),
            None => self.kit_for(Role::Generator, solver).map(Generator::Kit),
        }
    }

    fn reference(&self, solver: &Solver, problem: &Problem) -> Result<Reference<'_>> {
        match &self.reference {
            Some(helper) => Ok(Reference::Outside(helper.clone(), problem.settings.files())),
            None if problem.is_interactive() => Ok(Reference::None),
            None => self.kit_for(Role::Reference, solver).map(Reference::Kit),
        }
    }

    fn kit_for(&self, role: Role, solver: &Solver) -> Result<&Kit> {
        self.kit.as_ref().with_context(|| {
            format!(
                "{0} has no {role} and no kit; name one with --{role}, or write one after `{1} add kit {0}`",
                solver.name(), ui::xtask()
            )
        })
    }
}

fn command_line(solver: &Solver, arguments: &Arguments, seed: u64) -> String {
    let mut command = format!("{} stress {}", ui::xtask(), solver.name());
    for (flag, file) in [("reference", &arguments.reference), ("generator", &arguments.generator)] {
        if let Some(file) = file {
            command += &format!(" --{flag} {}", ui::shell_word(file));
        }
    }
    format!("{command} --seed {seed}")
}

fn report_agreement(Search { cases, seed, .. }: &Search, different_inputs: u64) {
    if different_inputs < cases / 10 {
        ui::warn(format!(
            "the generator keeps giving the same inputs: only {different_inputs} were different"
        ));
    }
    let summary = format!("on {cases} cases ({different_inputs} different inputs), seed {seed}");
    ui::result(ui::GOOD, "Agreed", summary);
}

fn report_failure(Failure { case, outcome }: &Failure, diagnoser: &Diagnoser) {
    let Some(fault) = &outcome.fault else { return };
    ui::result(ui::BAD, &fault.verdict.to_string(), "on this input");
    ui::details(&excerpt::start(&case.input));
    match &outcome.dialogue {
        Some(dialogue) => ui::section("dialogue", &dialogue.to_string()),
        None => {
            report_output("Reference", case.answer.as_deref().unwrap_or_default());
            report_output("Solver", &outcome.run.stdout);
        }
    }
    ui::section("fault", &fault.details);
    let diagnosis =
        diagnoser.diagnose(&case.input, case.answer.as_deref(), &Default::default(), outcome);
    if !diagnosis.stderr.is_empty() {
        ui::section("stderr", &diagnosis.stderr);
    }
    if let Some(panic) = diagnosis.panic {
        ui::section("with checks", &excerpt::escape(panic.to_string().as_bytes()));
    }
}

fn report_output(program: &str, output: &[u8]) {
    ui::result(ui::UNSURE, program, if output.is_empty() { "prints nothing" } else { "prints" });
    ui::details(&excerpt::start(output));
}

fn report_saved(Smallest { saved, ending, .. }: &Smallest) {
    if *ending == Ending::OutOfTime {
        let seconds = stress::TIME_TO_MINIMISE.as_secs();
        ui::warn(format!("stopped shrinking after {seconds} s, so a smaller input may fail too"));
    }
    let remark = if saved.is_new { "" } else { " (it was there already)" };
    ui::result(ui::GOOD, "Saved", format!("{}{remark}", ui::path(&saved.input_file)));
}
