//! Helpers: the user's checkers, interactors, references and generators, in any language.

mod cpp;
mod role;
mod rust;
mod scripts;

use crate::problem::layout::Layout;
pub use role::Role;

use crate::system::process::{self, Job, Limits, Program};
use crate::system::tool::{Tool, find_program};
use crate::system::{platform, tracker};
use crate::workspace::Workspace;
use crate::workspace::settings::HelperName;
use crate::workspace::solver::Solver;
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
    prepare_with_headers(workspace, solver, role, name, folder, &[])
}

/// `include` has folders of C++ headers, beside those in the solver's metadata.
pub fn prepare_with_headers(
    workspace: &Workspace,
    solver: &Solver,
    role: Role,
    name: &HelperName,
    folder: &Path,
    include: &[PathBuf],
) -> Result<Helper> {
    let folder = std::path::absolute(folder)?;
    let here = |program| Helper { program, folder: folder.clone() };
    let from_path = |path: PathBuf| {
        depend_on_program(&path);
        let program = match Layout::of(&path)? {
            Layout::Scripts(source) => return scripts::build(workspace, solver, role, &source),
            Layout::Rust(file) => Program::new(rust::compile(workspace, solver, role, &file)?),
            Layout::Native(files) => {
                Program::new(cpp::compile(workspace, solver, role, &files, include)?)
            }
            Layout::Python(file) if !names_its_interpreter(&file) => python(&file)?,
            Layout::Python(file) | Layout::Executable(file) => Program::new(file),
        };
        Ok(here(program))
    };
    let helper = match name {
        HelperName::Command(words) => command(words, &folder).map(here),
        HelperName::File(text) if is_command(text, &folder) => {
            command(&text.split_whitespace().collect::<Vec<_>>(), &folder).map(here)
        }
        HelperName::File(file) => from_path(folder.join(file).components().collect()),
    };
    helper.with_context(|| format!("the {role} of {}", solver.name()))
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

fn names_its_interpreter(script: &Path) -> bool {
    cfg!(unix)
        && platform::is_executable(script)
        && std::fs::read(script).is_ok_and(|text| text.starts_with(b"#!") && !text.contains(&b'\r'))
}

fn python(script: &Path) -> Result<Program> {
    // `-B` leaves no __pycache__ among the user's files.
    Ok(Tool::python()?.program.argument("-B").argument(script))
}

/// Python does not tell what a script imports, which may be any module beside it.
fn depend_on_program(file: &Path) {
    if file.is_dir() {
        return tracker::depend_on_files_below(file, ".py");
    }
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
