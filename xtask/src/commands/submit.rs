//! `cargo xtask submit`: judges the checked bundle, and hands it to the user's own program.

use super::test;
use crate::submission::site_command::{SiteAction, SiteCommand};
use crate::submission::{Language, Style, Submission};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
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
    let command = SiteCommand::find(&workspace, &solver, SiteAction::Submit).map_err(|error| {
        let copy = format!("{} bundle {} --copy", ui::xtask(), solver.name());
        anyhow!("{error:#}\n\nTo paste it yourself, `{copy}` puts it on the clipboard.")
    })?;

    let mut judged = Vec::new();
    let verdict = test::judge_checked(&workspace, solver.package, &arguments.style, &mut judged);
    let file = file_to_submit(&workspace, &solver, &judged).context("nothing was submitted")?;
    match verdict {
        Ok(()) => {}
        Err(failure) if arguments.force => ui::warn(format!("{failure:#}; submitting anyway")),
        Err(failure) => bail!("{failure:#}; nothing was submitted, which --force overrides"),
    }
    command.run(&file)?;
    ui::result(ui::GOOD, "Submitted", ui::path(&file));
    Ok(())
}

fn file_to_submit(
    workspace: &Workspace,
    solver: &Solver,
    judged: &[Submission],
) -> Result<PathBuf> {
    let languages: &[Language] = if solver.profile.takes_rust {
        &[Language::Rust]
    } else {
        &[Language::Cpp, Language::JavaScript]
    };
    let written_in = |language: &Language| judged.iter().find(|file| file.language == *language);
    let submission = languages.iter().find_map(written_in);
    let submission = submission
        .with_context(|| format!("there is no file that {} takes", solver.profile.name))?;
    let name = solver.name();
    ensure!(submission.is_current(workspace)?, "the sources of {name} changed while it was judged");
    Ok(submission.language.path(workspace, name))
}
