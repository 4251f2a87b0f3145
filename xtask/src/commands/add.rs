//! `cargo xtask add`: a template for a checker, an interactor or a kit.

use crate::judge::Protocol;
use crate::scaffold::repository::{self, Files};
use crate::scaffold::{INTERACTOR_FILE, kit};
use crate::system::{transaction, ui};
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Result, ensure};

const CHECKER: &str = include_str!("../../templates/checker.rs");
const INTERACTOR: &str = include_str!("../../templates/interactor.rs");

/// Give a solver a template for a checker, an interactor or a kit, and name it in the manifest.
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
    /// A reference and a generator, for `stress`
    Kit,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let solver = workspace.choose_one(arguments.solver.as_deref())?;
    repository::warn_if_outdated(&workspace);
    let validator =
        |key, file, text| anyhow::Ok((key, file, validator_files(&solver, key, file, text)?));
    let (role, file, files) = match arguments.helper {
        Template::Checker => validator("checker", "check.rs", CHECKER)?,
        Template::Interactor => validator("interactor", INTERACTOR_FILE, INTERACTOR)?,
        Template::Kit => ("kit", kit::FILE, kit::files(&workspace, &solver)?),
    };
    let path = solver.folder().join(file);
    ensure!(path.symlink_metadata().is_err(), "{} exists already", ui::path(&path));
    transaction::all_or_nothing(workspace.root(), || {
        files.iter().try_for_each(|(path, text)| transaction::save(path, text.as_bytes()))?;
        // A kit brings dependencies, which `Cargo.lock` must list.
        if matches!(arguments.helper, Template::Kit) {
            Workspace::open_resolved(None)?;
        }
        Ok(())
    })?;
    ui::result(
        ui::GOOD,
        "Created",
        format!("{}, the {role} of {}", ui::path(&path), solver.name()),
    );
    Ok(())
}

fn validator_files(solver: &Solver, key: &str, file: &str, text: &str) -> Result<Files> {
    let manifest = (solver.package.manifest_path.clone().into(), manifest_with(solver, key, file)?);
    Ok(vec![(solver.folder().join(file), text.to_owned()), manifest])
}

/// The solver's manifest, with one more line in its table.
fn manifest_with(solver: &Solver, key: &str, file: &str) -> Result<String> {
    let mut table = solver.package.metadata["solver"].clone();
    ensure!(table.get(key).is_none(), "{} names its `{key}` already", solver.name());
    table[key] = file.into();
    let settings = crate::workspace::settings::Settings::parse(&table)?;
    ensure!(
        settings.protocol == Protocol::Testlib,
        "the template follows the testlib protocol, so remove `protocol` first"
    );
    solver.manifest_with(&format!("{key} = \"{file}\""))
}
