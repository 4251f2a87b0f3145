//! `cargo xtask add`: a template for a checker, an interactor or a kit.

use crate::scaffold::{Addition, repository};
use crate::system::{transaction, ui};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};

/// Give a solver a template for a checker, an interactor or a kit, and name it in the manifest.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// What to add
    helper: Addition,
    /// A package name, or part of one [default: the solver whose folder you are in]
    solver: Option<String>,
}

pub fn run(Arguments { helper, solver }: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let solver = workspace.choose_one(solver.as_deref())?;
    ensure!(
        solver.compete.is_none(),
        "a cargo-compete contest has no place for it; name a `Checker` in the test suite, \
         or give `stress` a --reference and a --generator"
    );
    repository::warn_if_outdated(&workspace);
    let what = format!("the {} of {}", helper.name(), solver.name());
    transaction::all_or_nothing(workspace.root(), || helper.add_to(&solver))
        .with_context(|| format!("cannot add {what}"))?;
    let path = ui::path(&solver.folder().join(helper.file()));
    ui::result(ui::GOOD, "Created", format!("{path}, {what}"));
    Ok(())
}
