//! What a helper is for, and the steps that all languages share.

use crate::system::files::has_extension;
use crate::system::process::{self, Program};
use crate::system::tool::find_program;
use crate::system::tracker;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Role {
    Checker,
    Interactor,
    Reference,
    Generator,
    Scorer,
    Tester,
}

/// As its key in the metadata.
impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Makes one of a solver's helpers ready to run.
#[derive(Clone, Copy, Debug)]
pub struct HelperBuilder<'a> {
    pub solver: &'a Solver<'a>,
    pub role: Role,
}

/// It runs in `folder`.
pub fn command(words: &[impl AsRef<OsStr>], folder: &Path) -> Result<Program> {
    let (name, arguments) = words.split_first().context("the command is empty")?;
    let name = Path::new(name);
    let path = find_program(name, folder)
        .with_context(|| format!("{} was not found; is it installed?", name.display()))?;
    let files = words.iter().map(|word| folder.join(word.as_ref())).filter(|file| file.is_file());
    files.for_each(|file| depend_on_program(&file));
    Ok(arguments.iter().fold(Program::new(path).in_folder(folder), Program::argument))
}

/// Python does not tell what a script imports, which may be any module beside it.
pub fn depend_on_program(file: &Path) {
    if file.is_dir() {
        return tracker::depend_on_files_below(file, ".py");
    }
    tracker::depend_on_file(file);
    if has_extension(file, "py") {
        tracker::depend_on_files_below(file.parent().unwrap_or(file), ".py");
    }
}

pub fn run_compiler(command: &Command) -> Result<()> {
    let run = process::output(command)?;
    ensure!(run.succeeded(), "it does not compile:\n{}", run.stderr_text().trim_end());
    Ok(())
}
