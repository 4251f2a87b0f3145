//! Helpers: the user's checkers, interactors, references and generators, in any language.

mod cpp;
mod layout;
mod role;
mod rust;

pub use layout::Layout;
pub use role::Role;

use super::settings::HelperName;
use super::solver::Solver;
use super::workspace::Workspace;
use crate::process::{self, Job, Limits, Program};
use crate::tool::{Tool, find_program};
use crate::{platform, tracker, ui};
use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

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
    let files = words.iter().map(|word| folder.join(word.as_ref())).filter(|file| file.is_file());
    files.for_each(|file| depend_on_program(&file));
    Ok(arguments.iter().fold(Program::new(path), Program::argument))
}

fn from_file(workspace: &Workspace, solver: &Solver, role: Role, file: &Path) -> Result<Program> {
    depend_on_program(file);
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
    // `-B` leaves no __pycache__ among the user's files.
    Ok(Tool::python()?.program.argument("-B").argument(script))
}

/// Python does not tell what a script imports, which may be any module beside it.
fn depend_on_program(file: &Path) {
    tracker::depend_on_file(file);
    if file.extension().is_some_and(|ending| ending == "py") {
        tracker::depend_on_files_below(file.parent().unwrap_or(file), ".py");
    }
}

fn run_compiler(command: &Command) -> Result<()> {
    let run = process::output(command)?;
    ensure!(run.succeeded(), "it does not compile:\n{}", run.stderr_text().trim_end());
    Ok(())
}
