//! The user's own programs that talk to a judge's site. xtask logs in nowhere and scrapes nothing.

use crate::programs::helper;
use crate::system::process::{Job, Limits, Program};
use crate::system::ui;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::path::Path;

const URL_PLACEHOLDER: &str = "{url}";

#[derive(Clone, Copy, Debug)]
pub struct SiteAction {
    /// In a judge's table.
    key: &'static str,
    path_placeholder: &'static str,
    pub example: &'static str,
}

pub const SUBMIT: SiteAction = SiteAction {
    key: "submit",
    path_placeholder: "{file}",
    example: r#"["submitter", "{url}", "Rust", "{file}"]"#,
};

pub const FETCH: SiteAction = SiteAction {
    key: "fetch",
    path_placeholder: "{dir}",
    example: r#"["oj", "download", "{url}", "--directory", "{dir}"]"#,
};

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
    /// `words` are the value of the action's key, and `folder` is the workspace's root.
    pub fn new(
        action: SiteAction,
        words: &[&str],
        solver: &'a Solver,
        folder: &'a Path,
    ) -> Result<Self> {
        let subject = format!("the `{}` command of {}", action.key, solver.profile.name);
        let uses = |placeholder| words[1..].iter().any(|word| word.contains(placeholder));
        let path = action.path_placeholder;
        ensure!(uses(path), "{subject} lacks {path}; write it as in {}", action.example);

        let url = solver.settings.url.as_deref().unwrap_or_default();
        if uses(URL_PLACEHOLDER) {
            let manifest = ui::path(solver.package.manifest_path.as_ref());
            ensure!(!url.is_empty(), "{subject} needs the problem's link; set `url` in {manifest}");
            ensure!(!url.starts_with('-'), "the `url` in {manifest} would be taken for a flag");
        }
        let program = helper::command(words, folder).context(subject)?;
        Ok(Self { action, program, url, folder })
    }

    /// On the user's terminal, where it may ask for a password.
    pub fn run(&self, path: &Path) -> Result<()> {
        let program = self.program.fill_in(&[
            (URL_PLACEHOLDER, self.url.as_ref()),
            (self.action.path_placeholder, path.as_os_str()),
        ]);
        let arguments = program.arguments.iter().map(|word| word.to_string_lossy().into_owned());
        let words = std::iter::once(ui::path(&program.path)).chain(arguments);
        ui::status("Running", words.map(|word| ui::shell_word(&word)).join(" "));
        // It may open a browser, or put the source on the clipboard.
        let job = Job::new(&program, Limits::ATTENDED).folder(self.folder).sparing_orphans();
        let run = job.run_attached()?;
        ensure!(run.succeeded(), "the `{}` command ended with {}", self.action.key, run.exit);
        Ok(())
    }
}
