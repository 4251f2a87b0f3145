//! `cargo xtask list`: the solvers, and how each last did.

use crate::submission::last_verdict;
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::listed::Listed;
use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

/// List the solvers, with their judges, their links and what `test` last said of their code.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Solvers or contests [default: all]
    #[arg(value_name = "SOLVER")]
    solvers: Vec<String>,
    /// Print a JSON array of objects with `solver`, `judge`, `url`, `verdict` and `unsolved`
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::open(None)?;
    let solvers = match &arguments.solvers[..] {
        [] => workspace.solvers(),
        patterns => workspace.choose(patterns)?,
    };
    let entries = solvers.into_iter().map(|listed| Row::of(&workspace, listed)).collect_vec();
    if arguments.json {
        ui::print(serde_json::to_string_pretty(&entries)?);
    } else {
        let headings = ["solver", "judge", "last verdict", "link"].map(String::from);
        let rows = entries.into_iter().map(Row::into_cells);
        ui::table(&std::iter::once(headings).chain(rows).collect_vec());
    }
    Ok(())
}

#[derive(Debug, Serialize)]
struct Row {
    solver: String,
    judge: Option<String>,
    url: Option<String>,
    verdict: Option<String>,
    unsolved: bool,
}

impl Row {
    /// One solver's broken metadata does not hide the others.
    fn of(workspace: &Workspace, listed: Listed) -> Self {
        let solver = workspace.solver(listed);
        let solver = solver.inspect_err(|error| ui::warn(format!("{error:#}")));
        let settings = solver.map(|solver| solver.settings).unwrap_or_default();
        Self {
            solver: listed.name.into(),
            judge: settings.judge,
            url: settings.url,
            verdict: last_verdict::read(workspace, listed.name),
            unsolved: settings.unsolved,
        }
    }

    fn into_cells(self) -> [String; 4] {
        let cell = |text: Option<String>| text.unwrap_or("-".into()).replace(char::is_control, " ");
        let mark = if self.unsolved { " (unsolved)" } else { "" };
        [self.solver, cell(self.judge), cell(self.verdict) + mark, cell(self.url)]
    }
}
