//! `cargo xtask explain`: a picture of how a solver reaches its answer.

use crate::judge::cases::plain_text;
use crate::problem;
use crate::programs::kit::{self, Kit};
use crate::programs::{named_case, rules, scoring};
use crate::scaffold::repository;
use crate::submission::{Builder, Style};
use crate::system::{files, ui};
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// The first line of every picture that `judge-kit` draws.
const MARK: &str = "<!-- Drawn by `cargo xtask explain`. -->";

/// Draw how a solver reaches its answer: by its kit, or by a heuristic contest's visualiser.
#[derive(clap::Args)]
pub struct Arguments {
    /// A package name, or part of one
    solver: String,
    /// The name of a case, a file with the solver's input, or - for stdin
    input: PathBuf,
    /// Where to write the picture [default: in target/pictures]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let solver = workspace.choose_one(Some(&arguments.solver))?;
    let input = plain_text(named_case::input(&solver, &arguments.input)?.read_input()?);
    let is_scored = solver.settings.objective.is_some();
    let (path, picture) = if is_scored && !kit::mentions(solver.package, ".picture(") {
        visualise(&solver, arguments, &input)?
    } else {
        draw_with_kit(&solver, arguments, &input)?
    };
    files::save(&path, &picture)?;
    let bytes = ui::number(picture.len());
    ui::result(ui::GOOD, "Drew", format!("{} ({bytes} bytes)", ui::path(&path)));
    Ok(())
}

fn draw_with_kit(
    solver: &Solver,
    arguments: &Arguments,
    input: &[u8],
) -> Result<(PathBuf, Vec<u8>)> {
    let usual_path = solver.workspace.output("pictures").join(format!("{}.svg", solver.name()));
    let path = arguments.output.clone().unwrap_or(usual_path);
    files::check_replaceable(&path, MARK)?;
    repository::warn_if_outdated(solver.workspace);
    let kit = Kit::require(solver)?;
    ui::status("Drawing", solver.name());
    Ok((path, kit.explain(input)?))
}

/// An illegal output is drawn too, since the picture may show what is wrong with it.
fn visualise(solver: &Solver, arguments: &Arguments, input: &[u8]) -> Result<(PathBuf, Vec<u8>)> {
    if let Some(path) = &arguments.output {
        ensure!(!path.exists(), "{} exists; remove it, or choose another name", path.display());
    }
    let problem = problem::of(solver)?;
    let visualiser = scoring::visualiser(solver)?;
    let program = Builder::new(solver.workspace, &Style::default())?.program(solver)?;
    let case = arguments.input.file_stem().unwrap_or_default().display();
    let outcome = rules::judge(solver, &problem, program)?.run(input, None)?;
    if let Some(score) = &outcome.score {
        ui::result(ui::GOOD, "AC", format!("{case}, score {score}"));
    } else if let Some(fault) = &outcome.fault {
        ui::result(ui::BAD, &fault.verdict.to_string(), &case);
        ui::details(&fault.details);
    }
    let (file_name, picture) = visualiser.draw(input, &outcome.run.stdout)?;
    let usual_path =
        solver.workspace.output("pictures").join(format!("{}-{case}-{file_name}", solver.name()));
    Ok((arguments.output.clone().unwrap_or(usual_path), picture))
}
