//! The user's own programs that talk to a judge's site. xtask logs in nowhere and scrapes nothing.

use crate::programs::helper;
use crate::system::process::{Job, Limits, Program};
use crate::system::ui;
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::path::Path;

const URL_PLACEHOLDER: &str = "{url}";

#[derive(Clone, Copy, Debug)]
pub enum SiteAction {
    Submit,
    Fetch,
}

impl SiteAction {
    /// In a judge's table.
    fn key(self) -> &'static str {
        match self {
            Self::Submit => "submit",
            Self::Fetch => "fetch",
        }
    }

    fn path_placeholder(self) -> &'static str {
        match self {
            Self::Submit => "{file}",
            Self::Fetch => "{dir}",
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::Submit => r#"["submitter", "{url}", "Rust", "{file}"]"#,
            Self::Fetch => r#"["oj", "download", "{url}", "--directory", "{dir}"]"#,
        }
    }

    fn words(self, solver: &Solver) -> Option<&'static [&'static str]> {
        match self {
            Self::Submit => solver.profile.submit,
            Self::Fetch => solver.profile.fetch,
        }
    }

    /// Tells the user which lines to add.
    fn advice(self, workspace: &Workspace, solver: &Solver) -> String {
        let (key, example) = (self.key(), self.example());
        let manifest = ui::path(&workspace.root().join("Cargo.toml"));
        let (first_step, judge) = match &solver.settings.judge {
            Some(_) => (String::new(), solver.profile.name),
            None => (format!("give {} a `judge`, and ", solver.name()), "NAME"),
        };
        // The user may have set one under a name that is not this judge's.
        let tables =
            workspace.metadata.workspace_metadata["judges"].as_object().into_iter().flatten();
        let others = tables.filter(|(_, table)| table.get(key).is_some()).map(|(name, _)| name);
        let others = others.map(|name| format!(" (there is one for `{name}`)")).next();
        let others = others.unwrap_or_default();
        format!(
            "no `{key}` command is set{others}; {first_step}name a program that talks to the judge \
             in {manifest}, such as:\n\n[workspace.metadata.judges.{judge}]\n{key} = {example}"
        )
    }
}

/// One that is ready to run, so that a wrong setup shows before any other work is done.
#[derive(Debug)]
pub struct SiteCommand<'a> {
    action: SiteAction,
    program: Program,
    url: &'a str,
    /// Where it runs.
    folder: &'a Path,
}

impl<'a> SiteCommand<'a> {
    pub fn find(workspace: &'a Workspace, solver: &'a Solver, action: SiteAction) -> Result<Self> {
        let Some(words) = action.words(solver) else { bail!(action.advice(workspace, solver)) };
        let subject = format!("the `{}` command of {}", action.key(), solver.profile.name);
        let uses = |placeholder| words[1..].iter().any(|word| word.contains(placeholder));
        let path = action.path_placeholder();
        ensure!(uses(path), "{subject} lacks {path}; write it as in {}", action.example());

        let url = solver.settings.url.as_deref().unwrap_or_default();
        if uses(URL_PLACEHOLDER) {
            let manifest = ui::path(solver.package.manifest_path.as_ref());
            ensure!(!url.is_empty(), "{subject} needs the problem's link; set `url` in {manifest}");
            ensure!(!url.starts_with('-'), "the `url` in {manifest} would be taken for a flag");
        }
        let program = helper::command(words, workspace.root()).context(subject)?;
        Ok(Self { action, program, url, folder: workspace.root() })
    }

    /// On the user's terminal, where it may ask for a password.
    pub fn run(&self, path: &Path) -> Result<()> {
        let program = self.program.fill_in(&[
            (URL_PLACEHOLDER, self.url.as_ref()),
            (self.action.path_placeholder(), path.as_os_str()),
        ]);
        let arguments = program.arguments.iter().map(|word| word.to_string_lossy().into_owned());
        let words = std::iter::once(ui::path(&program.path)).chain(arguments);
        ui::status("Running", words.map(|word| ui::shell_word(&word)).join(" "));
        let run = Job::new(&program, Limits::ATTENDED).folder(self.folder).run_attached()?;
        ensure!(run.succeeded(), "the `{}` command ended with {}", self.action.key(), run.exit);
        Ok(())
    }
}
