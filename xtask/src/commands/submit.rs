//! `cargo xtask submit`: judges the checked bundle, and hands it to the user's own program.

use super::test;
use crate::project::site_command::{Errand, SiteCommand};
use crate::project::solver::Solver;
use crate::project::submission::{Language, Style, Submission};
use crate::project::workspace::Workspace;
use crate::ui;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::PathBuf;

/// Judge the checked bundle, and then run the judge's `submit` command on it.
///
/// xtask logs in nowhere. You name a program that does, such as oj; without one, this shows how.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A package name, or part of one [default: the solver whose folder you are in]
    solver: Option<String>,
    /// Submit even if a case fails
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    style: Style,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(!arguments.style.keep_unused, "a bundle with --keep-unused is not for submitting");
    let workspace = Workspace::open(None)?;
    let solver = workspace.choose_one(arguments.solver.as_deref())?;
    let command = SiteCommand::find(&workspace, &solver, Errand::Submit).map_err(|error| {
        let copy = format!("{} bundle {} --copy", ui::xtask(), solver.name());
        anyhow!("{error:#}\n\nTo paste it yourself, `{copy}` puts it on the clipboard.")
    })?;

    let judged = test::judge_checked(&workspace, solver.package, &arguments.style);
    let file = file_to_submit(&workspace, &solver).context("nothing was submitted")?;
    match judged {
        Ok(()) => {}
        Err(failure) if arguments.force => ui::warn(format!("{failure:#}; submitting anyway")),
        Err(failure) => bail!("{failure:#}; nothing was submitted, which --force overrides"),
    }
    command.run(&file)?;
    ui::result(ui::GOOD, "Submitted", ui::path(&file));
    Ok(())
}

/// Judging has saved each file that it could make.
fn file_to_submit(workspace: &Workspace, solver: &Solver) -> Result<PathBuf> {
    let path = |language: Language| language.path(workspace, solver.name());
    let languages: &[Language] = match solver.profile.takes_rust {
        true => &[Language::Rust],
        false => &[Language::Cpp, Language::JavaScript],
    };
    let file = languages.iter().copied().map(path).find(|file| file.exists());
    let file =
        file.with_context(|| format!("there is no file that {} takes", solver.profile.name))?;
    Submission::remove_outdated(workspace, solver.package)?;
    ensure!(file.exists(), "the sources of {} changed while it was judged", solver.name());
    Ok(file)
}
