//! A file to submit. Every command makes, saves and removes one through [`Submission`], so a file
//! under `target/submissions` is never left beside a newer source.

use super::language::Language;
use crate::system::tracker::{self, Key};
use crate::system::{files, platform, ui};
use crate::workspace::Workspace;
use crate::workspace::listed::Listed;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// A source that is saved while its submission is made has it made again, this often in all.
const ATTEMPTS: usize = 3;

#[derive(Clone, Debug)]
pub struct Submission {
    pub language: Language,
    pub text: String,
    /// `None` if it was not saved.
    pub path: Option<PathBuf>,
}

impl Submission {
    /// Saves the text that `work` gives at `path`, and hands on what else it gives. If the work
    /// fails, no old file is left to be taken for a new one.
    pub(super) fn make<T>(
        workspace: &Workspace,
        solver: &Solver,
        language: Language,
        path: Option<PathBuf>,
        work: impl Fn() -> Result<(String, T)>,
    ) -> Result<(Self, T)> {
        let work = || {
            tracker::depend_on_file(&solver.package.manifest_path);
            work()
        };
        let (mut made, mut inputs) = tracker::track(work);
        for _ in 1..ATTEMPTS {
            if made.is_ok() && !inputs.were_steady() {
                (made, inputs) = tracker::track(work);
            }
        }
        inputs.pass_on();
        match (&path, &made) {
            (Some(path), Ok((text, _))) => {
                workspace.store().remember(&key(workspace, path, text.as_bytes()), &inputs, &())?;
                files::save(path, text.as_bytes())?;
            }
            (Some(path), Err(_)) => withdraw(workspace, path)?,
            (None, _) => {}
        }
        if made.is_ok() && !inputs.were_steady() {
            ui::warn(format!("the sources of {} keep changing while it is built", solver.name()));
        }
        made.map(|(text, rest)| (Self { language, text, path }, rest))
    }

    /// Its path, for a message.
    pub fn shown_path(&self) -> String {
        self.path.as_deref().map(ui::path).unwrap_or_default()
    }

    /// Fails if nothing could be copied, since the user would paste something older.
    pub fn copy(&self) -> Result<()> {
        ensure!(
            platform::copy(&self.text),
            "no clipboard was found (on Linux: wl-copy, xclip or xsel); copy {} yourself",
            self.shown_path()
        );
        ui::result(ui::GOOD, "Copied", format!("{} to the clipboard", self.shown_path()));
        Ok(())
    }

    /// Whether the saved file is still this text, and its sources are unchanged.
    pub fn is_current(&self, workspace: &Workspace) -> Result<bool> {
        let Some(path) = &self.path else { return Ok(false) };
        let is_saved = fs::read(path).is_ok_and(|saved| saved == self.text.as_bytes());
        Ok(is_saved
            && workspace.store().find(&key(workspace, path, self.text.as_bytes()))?.is_some())
    }

    /// Removes each saved submission of the solver whose sources have changed. A command that
    /// works on a solver does this first, since it may fail early, or make only some of them.
    pub fn remove_outdated(workspace: &Workspace, solver: Listed) -> Result<()> {
        let targets = solver.package.targets.iter().filter(|_| solver.compete.is_none());
        let names = targets.map(|target| target.name.as_str()).chain([solver.name]).unique();
        for (name, language) in names.cartesian_product(Language::ALL) {
            let path = language.path(workspace, name);
            if let Ok(text) = fs::read(&path)
                && workspace.store().find(&key(workspace, &path, &text))?.is_none()
            {
                withdraw(workspace, &path)?;
            }
        }
        Ok(())
    }
}

/// Two checkouts may share a target folder.
fn key(workspace: &Workspace, path: &Path, text: &[u8]) -> Key {
    Key::new(path, (workspace.root(), text))
}

/// The file is put aside, so that the next one can be made in its style.
fn withdraw(workspace: &Workspace, path: &Path) -> Result<()> {
    fs::create_dir_all(workspace.scratch("withdrawn"))?;
    // One that `--output` wrote may be on another disk.
    match fs::rename(path, withdrawn(workspace, path)).or_else(|_| fs::remove_file(path)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot replace {}", path.display())),
    }
}

fn withdrawn(workspace: &Workspace, path: &Path) -> PathBuf {
    workspace.scratch("withdrawn").join(path.file_name().unwrap_or_default())
}

/// The text that was last saved at `path`, even if it has been removed since.
pub(super) fn latest_text(workspace: &Workspace, path: &Path) -> Option<String> {
    fs::read_to_string(path).or_else(|_| fs::read_to_string(withdrawn(workspace, path))).ok()
}
