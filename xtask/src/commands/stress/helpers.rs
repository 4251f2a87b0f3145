//! Finds the generator and the reference. A flag comes before the solver's metadata, and that
//! before its kit.

use crate::judge::NamedFiles;
use crate::problem::Problem;
use crate::programs::helper::{HelperBuilder, Role};
use crate::programs::kit::{BuildProfile, Kit};
use crate::stress::{Generator, Reference};
use crate::system::process::Limits;
use crate::workspace::settings::HelperName;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result};
use std::path::Path;
use std::time::Duration;

/// An input is too much for the reference after this long, or the solver's limit if that is longer.
const REFERENCE_TIME: Duration = Duration::from_secs(2);

#[derive(Debug, clap::Args)]
pub struct HelperFlags {
    /// A trusted solution: a .rs, .cpp or .py file, an executable or a command [default: the kit's]
    #[arg(long, value_name = "FILE")]
    pub reference: Option<String>,
    /// A program that prints an input for the seed in its last argument [default: the kit's]
    #[arg(long, value_name = "FILE")]
    pub generator: Option<String>,
}

/// `time_limit` is the solver's. The kit is built only if it is needed.
pub fn prepare(
    solver: &Solver,
    problem: &Problem,
    flags: &HelperFlags,
    time_limit: Duration,
) -> Result<(Generator, Option<Reference>)> {
    let prepare = |role, flag: &Option<String>, key: &Option<HelperName>| {
        let (name, folder) = match (flag, key) {
            (Some(flag), _) => (&HelperName::File(flag.clone()), folder_of(flag, solver)),
            (None, Some(key)) => (key, solver.folder()),
            (None, None) => return Ok(None),
        };
        HelperBuilder { solver, role }.prepare(name, folder, None).map(Some)
    };
    let generator = prepare(Role::Generator, &flags.generator, &solver.settings.generator)?;
    let reference = prepare(Role::Reference, &flags.reference, &solver.settings.reference)?;
    let is_in_kit = reference.is_none() && needs_answers(problem);
    let needs_kit = generator.is_none() || is_in_kit;
    let kit = if needs_kit { Kit::build(solver, BuildProfile::Checked)? } else { None };

    let reference = reference.or(kit.as_ref().filter(|_| is_in_kit).map(Kit::reference_program));
    let reference = reference.map(|program| Reference {
        program,
        files: if is_in_kit { NamedFiles::default() } else { problem.settings.files() },
        is_in_kit,
        limits: Limits { time: time_limit.max(REFERENCE_TIME), ..Limits::HELPER },
        ceiling: u64::MAX,
    });
    let generator = generator.map(Generator::Outside).or(kit.map(Generator::Kit));
    let (name, advice) = (solver.name(), solver.advice_to_add("kit"));
    let lack = format!("{name} has no generator, which --generator names, and no kit{advice}");
    Ok((generator.context(lack)?, reference))
}

pub fn needs_answers(problem: &Problem) -> bool {
    !problem.is_interactive() && !problem.is_scored()
}

/// The current folder, unless the file, or one in the command, is only beside the solver.
fn folder_of<'a>(flag: &str, solver: &Solver<'a>) -> &'a Path {
    let is_in = |folder: &Path| {
        folder.join(flag).exists()
            || flag
                .split_whitespace()
                .any(|word| folder.join(word).is_file() && Path::new(word).is_relative())
    };
    let here = Path::new(".");
    if !is_in(here) && is_in(solver.folder()) { solver.folder() } else { here }
}
