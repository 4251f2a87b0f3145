//! `cargo xtask add`: a template for a checker or an interactor.

use crate::judge::Protocol;
use crate::project::solver::Solver;
use crate::project::workspace::Workspace;
use crate::{files, ui};
use anyhow::{Result, ensure};

/// Give a solver a template for a checker or an interactor, and name it in the metadata.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// What to add
    helper: Template,
    /// A package name, or part of one [default: the solver whose folder you are in]
    solver: Option<String>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Template {
    /// For a problem with more than one right answer
    Checker,
    /// For an interactive problem
    Interactor,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let solver = workspace.choose_one(arguments.solver.as_deref())?;
    let (key, file, text) = match arguments.helper {
        Template::Checker => ("checker", "check.rs", include_str!("../../templates/checker.rs")),
        Template::Interactor => {
            ("interactor", "interact.rs", include_str!("../../templates/interactor.rs"))
        }
    };
    let path = solver.folder().join(file);
    ensure!(path.symlink_metadata().is_err(), "{} exists already", ui::path(&path));
    let manifest = manifest_with(&solver, key, file)?;

    files::save(&path, text.as_bytes())?;
    files::save(solver.package.manifest_path.as_ref(), manifest.as_bytes())?;
    ui::result(ui::GOOD, "Created", format!("{}, the {key} of {}", ui::path(&path), solver.name()));
    Ok(())
}

/// The solver's manifest, with one more line in its table.
fn manifest_with(solver: &Solver, key: &str, file: &str) -> Result<String> {
    let mut table = solver.package.metadata["solver"].clone();
    ensure!(table.get(key).is_none(), "{} names its `{key}` already", solver.name());
    table[key] = file.into();
    let settings = crate::project::settings::Settings::parse(&table)?;
    ensure!(
        settings.protocol == Protocol::Testlib,
        "the template follows the testlib protocol, so remove `protocol` first"
    );
    solver.manifest_with(&format!("{key} = \"{file}\""))
}
