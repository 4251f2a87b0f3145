//! Finds the generator and the reference. A flag comes before the solver's metadata, and that
//! before its kit.

use crate::judge::NamedFiles;
use crate::problem::Problem;
use crate::programs::helper::{Helper, HelperBuilder, Role};
use crate::programs::kit::{BuildProfile, Kit};
use crate::stress::{Generator, Reference};
use crate::system::process::Limits;
use crate::system::ui;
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

#[derive(Debug)]
pub struct Helpers {
    generator: Option<Helper>,
    reference: Option<Helper>,
    /// Built only if it is needed.
    kit: Option<Kit>,
}

impl Helpers {
    pub fn prepare(solver: &Solver, problem: &Problem, flags: &HelperFlags) -> Result<Self> {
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
        let needs_kit = generator.is_none() || reference.is_none() && needs_answers(problem);
        let kit = if needs_kit { Kit::build(solver, BuildProfile::Checked)? } else { None };
        Ok(Self { generator, reference, kit })
    }

    pub fn generator(&self, solver: &Solver) -> Result<Generator<'_>> {
        let outside = self.generator.clone().map(Generator::Outside);
        outside.or(self.kit.as_ref().map(Generator::Kit)).with_context(|| {
            format!(
                "{0} has no generator and no kit; name one with --generator, or write one after `{1} add kit {0}`",
                solver.name(), ui::xtask()
            )
        })
    }

    pub fn reference(&self, problem: &Problem, solver_limits: Limits) -> Option<Reference> {
        let (helper, files) = match &self.reference {
            Some(helper) => (helper.clone(), problem.settings.files()),
            None => {
                let program =
                    self.kit.as_ref().filter(|_| needs_answers(problem))?.reference_program();
                (Helper { program, folder: ".".into() }, NamedFiles::default())
            }
        };
        let limits = Limits { time: solver_limits.time.max(REFERENCE_TIME), ..Limits::HELPER };
        Some(Reference {
            helper,
            files,
            is_in_kit: self.reference.is_none(),
            limits,
            ceiling: u64::MAX,
        })
    }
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
