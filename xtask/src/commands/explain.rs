//! `cargo xtask explain`: a picture of how a solver reaches its answer.

use crate::programs::kit::Kit;
use crate::system::{files, ui};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail};
use std::io::Read;
use std::path::{Path, PathBuf};

/// The first line of every picture that `judge-kit` draws.
const MARK: &str = "<!-- Drawn by `cargo xtask explain`. -->";

/// Draw how a solver reaches its answer, as an SVG picture.
#[derive(clap::Args)]
pub struct Arguments {
    /// A package name, or part of one
    solver: String,
    /// A file with the solver's input, or - for stdin
    input: PathBuf,
    /// Where to write the picture [default: target/pictures/SOLVER.svg]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let solver = workspace.choose_one(Some(&arguments.solver))?;
    let path = arguments
        .output
        .clone()
        .unwrap_or(workspace.output("pictures").join(format!("{}.svg", solver.name())));
    files::check_replaceable(&path, MARK)?;
    let input = read_input(&arguments.input)?;
    let kit = Kit::require(&workspace, &solver)?;
    ui::status("Drawing", solver.name());
    let output = kit.explain(&input)?;
    let message = String::from_utf8_lossy(&output.stderr);
    if !output.succeeded() {
        bail!("{}", message.trim().trim_start_matches("error: "));
    }
    message.lines().for_each(|line| ui::warn(line.trim_start_matches("warning: ")));
    files::save(&path, &output.stdout)?;
    ui::result(
        ui::GOOD,
        "Drew",
        format!("{} ({} bytes)", ui::path(&path), ui::number(output.stdout.len())),
    );
    Ok(())
}

fn read_input(path: &Path) -> Result<Vec<u8>> {
    if path.as_os_str() != "-" {
        return std::fs::read(path).with_context(|| {
            format!("cannot read {}; INPUT is a file, or - for stdin", path.display())
        });
    }
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input).context("cannot read stdin")?;
    Ok(input)
}
