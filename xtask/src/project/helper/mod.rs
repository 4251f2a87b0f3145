//! Helpers: the user's checkers, interactors, references and generators, in any language.

mod compiled;
pub mod cpp;
mod layout;
mod role;
mod rust;

pub use layout::Layout;
pub use role::Role;

use super::settings::HelperName;
use super::solver::Solver;
use super::workspace::Workspace;
use crate::process::{Job, Limits, Program};
use crate::{platform, ui};
use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Helper {
    pub program: Program,
    /// Where it runs, so that a command can name files beside it.
    pub folder: PathBuf,
}

impl Helper {
    pub fn job(&self, limits: Limits) -> Job {
        Job::new(&self.program, limits).folder(&self.folder)
    }
}

/// Compiles the helper if it needs that. Paths in `name` start from `folder`: the solver's own for
/// its metadata, and the current one for the command line.
pub fn prepare(
    workspace: &Workspace,
    solver: &Solver,
    role: Role,
    name: &HelperName,
    folder: &Path,
) -> Result<Helper> {
    let folder = std::path::absolute(folder)?;
    let program = match name {
        HelperName::Command(words) => command(words, &folder),
        HelperName::File(text) if is_command(text, &folder) => {
            command(&text.split_whitespace().collect::<Vec<_>>(), &folder)
        }
        HelperName::File(file) => from_file(workspace, solver, role, &folder.join(file)),
    };
    let program = program.with_context(|| format!("the {role} of {}", solver.name()))?;
    Ok(Helper { program, folder })
}

/// Such as `python3 brute.py` or `cat`, but not the mistyped name of a file.
fn is_command(text: &str, folder: &Path) -> bool {
    let program = text.split_whitespace().next().unwrap_or_default();
    !folder.join(text).exists() && find_program(program.as_ref(), folder).is_some()
}

pub fn command(words: &[impl AsRef<OsStr>], folder: &Path) -> Result<Program> {
    let (name, arguments) = words.split_first().context("the command is empty")?;
    let name = Path::new(name);
    let path = find_program(name, folder)
        .with_context(|| format!("{} was not found; is it installed?", name.display()))?;
    Ok(arguments.iter().fold(Program::new(path), Program::argument))
}

fn from_file(workspace: &Workspace, solver: &Solver, role: Role, file: &Path) -> Result<Program> {
    ensure!(file.exists(), "there is no file {}", ui::path(file));
    ensure!(file.is_file(), "{} is a folder; name the source file in it", ui::path(file));
    match file.extension().and_then(OsStr::to_str) {
        Some("rs") => rust::compile(workspace, solver, role, file).map(Program::new),
        Some("cpp" | "cc" | "cxx" | "c++" | "C") => {
            cpp::compile(workspace, solver, role, file).map(Program::new)
        }
        Some("py") if !names_its_interpreter(file) => python(file),
        _ => {
            ensure!(
                platform::is_executable(file),
                "{} is not executable, and is no .rs, .cpp or .py file",
                ui::path(file)
            );
            Ok(Program::new(file))
        }
    }
}

fn names_its_interpreter(script: &Path) -> bool {
    cfg!(unix)
        && platform::is_executable(script)
        && std::fs::read(script).is_ok_and(|text| text.starts_with(b"#!"))
}

fn python(script: &Path) -> Result<Program> {
    let name = std::env::var_os("PYTHON").unwrap_or(platform::PYTHON.into());
    let interpreter =
        find_program(name.as_ref(), &std::env::current_dir()?).with_context(|| {
            format!("{} was not found; install Python 3, or set PYTHON", name.display())
        })?;
    // `-B` leaves no __pycache__ among the user's files.
    Ok(Program::new(interpreter).argument("-B").argument(script))
}

/// Looks for a bare name in `PATH`, and for any other from `folder`.
fn find_program(name: &Path, folder: &Path) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = if name.components().count() > 1 {
        vec![folder.to_owned()]
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?).collect()
    };
    let with_suffix = format!("{}{}", name.display(), std::env::consts::EXE_SUFFIX);
    let mut candidates =
        folders.iter().flat_map(|folder| [folder.join(&with_suffix), folder.join(name)]);
    candidates.find(|path| path.is_file() && platform::is_executable(path))
}
