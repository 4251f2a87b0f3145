//! `cargo xtask submit`: a `test`, and then the file goes to the user's own program or clipboard.

use super::test::{self, Tested};
use crate::submission::Style;
use crate::submission::site_command::{SUBMIT, SiteCommand};
use crate::system::ui;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};

/// Test a solver, and then run the judge's `submit` command on its file.
///
/// xtask logs in nowhere. Unless you name a program that does, this puts the file on the clipboard
/// and prints the problem's link.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A package name, or part of one [default: the solver whose folder you are in]
    solver: Option<String>,
    /// Submit even if a case or a Cargo test fails
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    style: Style,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(!arguments.style.keep_unused, "a bundle with --keep-unused is not for submitting");
    let workspace = Workspace::open(None)?;
    let solver = workspace.choose_one(arguments.solver.as_deref())?;
    let find_command = |words| SiteCommand::new(SUBMIT, words, &solver, workspace.root());
    let command = solver.profile.submit.map(find_command).transpose()?;

    let Tested { verdict, file } = test::test_one(&solver, &arguments.style)?;
    let file = file.context("nothing was submitted")?;
    match verdict {
        Ok(()) => {}
        Err(failure) if arguments.force => ui::warn(format!("{failure:#}; submitting anyway")),
        Err(failure) => bail!("{failure:#}; nothing was submitted, which --force overrides"),
    }
    let Some(command) = command else {
        let copied = file.copy();
        let page = solver.settings.url.as_deref().unwrap_or("the problem's page");
        ui::result(ui::GOOD, "Paste", format!("as {} at {page}", file.language.name(&solver)));
        return copied;
    };
    command.run(&file.language.path(&workspace, solver.name()))?;
    ui::result(ui::GOOD, "Submitted", file.shown_path());
    Ok(())
}
