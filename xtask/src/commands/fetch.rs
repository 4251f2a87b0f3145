//! `cargo xtask fetch`: has the user's own program bring a problem's cases.

use crate::judge::cases;
use crate::problem::numbered_cases::{CaseText, save_samples};
use crate::scaffold::Blueprint;
use crate::submission::site_command::{FETCH, SiteCommand};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, ensure};

/// Bring problems' cases, with the judge's `fetch` command.
///
/// They are added to the fixtures as sample-1, sample-2 and so on. No file there is changed.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Solvers or contests [default: the solver whose folder you are in]
    #[arg(value_name = "SOLVER")]
    solvers: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let packages = match &arguments.solvers[..] {
        [] => vec![workspace.choose_one(None)?.listed()],
        patterns => workspace.choose(patterns)?,
    };
    // The first failure ends it, since the cause is mostly a login that all of them need.
    for package in packages {
        fetch(&workspace.solver(package)?)
            .with_context(|| format!("cannot fetch the cases of {}", package.name))?;
    }
    Ok(())
}

/// For solvers that have just been made, and stay whatever becomes of this.
pub(super) fn for_new_solvers(blueprints: &[Blueprint]) -> Result<()> {
    let workspace = Workspace::open(None)?;
    for Blueprint { name, .. } in blueprints {
        let solver = workspace.choose_one(Some(name))?;
        if solver.settings.url.is_some()
            && solver.profile.fetch.is_some()
            && let Err(error) = fetch(&solver)
        {
            let again = format!("{} fetch {name}", ui::xtask());
            ui::warn(format!("{name} has no cases yet: {error:#}; `{again}` tries again"));
        }
    }
    Ok(())
}

/// The command gets an empty folder, so it can do no harm to the fixtures.
fn fetch(solver: &Solver) -> Result<()> {
    let words = solver.profile.fetch.with_context(|| advice(solver))?;
    let command = SiteCommand::new(FETCH, words, solver, solver.workspace.root())?;
    let folder = solver.workspace.temporary_folder()?;
    command.run(&folder)?;
    let mut fetched = Vec::new();
    for case in cases::find(&folder)?.cases {
        fetched.push(CaseText { input: case.read_input()?, answer: case.read_answer()? });
    }
    ensure!(!fetched.is_empty(), "the `fetch` command left no case, such as 1.in, in {{dir}}");

    save_samples(solver.workspace, &solver.own_fixtures(), fetched)
}

/// Tells the user which lines to add.
fn advice(solver: &Solver) -> String {
    let (manifest, example) =
        (ui::path(&solver.workspace.root().join("Cargo.toml")), FETCH.example);
    let (first_step, judge) = match &solver.settings.judge {
        Some(_) => (String::new(), solver.profile.name),
        None => (format!("give {} a `judge`, and ", solver.name()), "NAME"),
    };
    // The user may have set one under a name that is not this judge's.
    let mut tables =
        solver.workspace.metadata.workspace_metadata["judges"].as_object().into_iter().flatten();
    let other = tables.find(|(_, table)| table.get("fetch").is_some());
    let other = other.map(|(name, _)| format!(" (there is one for `{name}`)")).unwrap_or_default();
    format!(
        "no `fetch` command is set{other}; {first_step}name a program that talks to the judge \
         in {manifest}, such as:\n\n[workspace.metadata.judges.{judge}]\nfetch = {example}"
    )
}
