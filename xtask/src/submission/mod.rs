//! A file to submit: a Rust bundle, the `.js` of a function, or a C++ port.
//!
//! Every command makes, saves and removes one through [`Submission`], so a file under
//! `target/submissions` is never left beside a newer source.
//!
//! `bundle` hands out only a checked bundle. A verdict should not wait for that check, so `test`
//! judges a draft first, which says so in its first line.

mod builder;
mod function;
pub mod last_verdict;
mod recipe;
mod rust;
pub mod site_command;
mod style;

pub use builder::Builder;
pub use function::CompiledPort;
pub use rust::RustBundle;
pub use style::Style;

use crate::system::tracker::{self, Key};
use crate::system::{files, ui};
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result};
use cargo_metadata::Package;
use itertools::Itertools;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// A source that is saved while its submission is made has it made again, this often in all.
const ATTEMPTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Rust,
    /// The Rust function, compiled to WebAssembly.
    JavaScript,
    Cpp,
}

impl Language {
    const ALL: [Self; 3] = [Self::Rust, Self::JavaScript, Self::Cpp];

    /// Where the submission of the solver, or of the binary, called `name` is saved.
    pub fn path(self, workspace: &Workspace, name: &str) -> PathBuf {
        let ending = match self {
            Self::Rust => "rs",
            Self::JavaScript => "js",
            Self::Cpp => "cpp",
        };
        workspace.output("submissions").join(format!("{name}.{ending}"))
    }

    /// What to choose on the judge's page.
    pub fn name(self, solver: &Solver) -> String {
        match self {
            Self::Rust => format!("Rust {}", solver.profile.edition),
            Self::JavaScript => "JavaScript".into(),
            Self::Cpp => "C++17".into(),
        }
    }
}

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
    fn make<T>(
        workspace: &Workspace,
        solver: &Solver,
        language: Language,
        path: Option<PathBuf>,
        work: impl Fn() -> Result<(String, T)>,
    ) -> Result<(Self, T)> {
        let attempt = || {
            tracker::track(|| {
                tracker::depend_on_file(&solver.package.manifest_path);
                work()
            })
        };
        let (mut made, mut inputs) = attempt();
        for _ in 1..ATTEMPTS {
            if made.is_ok() && !inputs.were_steady() {
                (made, inputs) = attempt();
            }
        }
        if let Some(path) = &path {
            match &made {
                Ok((text, _)) => {
                    workspace.store().remember(&key(path, text.as_bytes()), &inputs, &())?;
                    files::save(path, text.as_bytes())?;
                }
                Err(_) => withdraw(workspace, path)?,
            }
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

    /// Whether the saved file is still this text, and its sources are unchanged.
    pub fn is_current(&self, workspace: &Workspace) -> Result<bool> {
        let Some(path) = &self.path else { return Ok(false) };
        let is_saved = fs::read(path).is_ok_and(|saved| saved == self.text.as_bytes());
        Ok(is_saved && workspace.store().find(&key(path, self.text.as_bytes()))?.is_some())
    }

    /// Removes each saved submission of the package whose sources have changed. A command that
    /// works on a solver does this first, since it may fail early, or make only some of them.
    pub fn remove_outdated(workspace: &Workspace, package: &Package) -> Result<()> {
        let targets = package.targets.iter().map(|target| target.name.as_str());
        let names = targets.chain([package.name.as_str()]).unique();
        for (name, language) in names.cartesian_product(Language::ALL) {
            let path = language.path(workspace, name);
            if let Ok(text) = fs::read(&path)
                && workspace.store().find(&key(&path, &text))?.is_none()
            {
                withdraw(workspace, &path)?;
            }
        }
        Ok(())
    }
}

fn key(path: &Path, text: &[u8]) -> Key {
    Key::new(path, text)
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
fn latest_text(workspace: &Workspace, path: &Path) -> Option<String> {
    fs::read_to_string(path).or_else(|_| fs::read_to_string(withdrawn(workspace, path))).ok()
}
