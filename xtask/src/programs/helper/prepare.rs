//! Turns a helper's name into a program, by its language.

use super::program::{HelperBuilder, command, depend_on_program};
use super::{cpp, rust, scripts};
use crate::judge::Validator;
use crate::problem::layout::HelperLayout;
use crate::problem::{PackageBuild, ValidatorSource};
use crate::system::process::Program;
use crate::system::tool::{Tool, find_program};
use crate::system::{files, platform};
use crate::workspace::settings::HelperName;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

impl HelperBuilder<'_> {
    /// Compiles the helper if it needs that. Paths in `name` start from `folder`: the solver's own
    /// for its metadata, and the current one for the command line.
    pub fn prepare(
        self,
        name: &HelperName,
        folder: &Path,
        build: Option<&PackageBuild>,
    ) -> Result<Program> {
        let folder = std::path::absolute(folder)?;
        let from_path = |path: PathBuf| {
            depend_on_program(&path);
            let program = match HelperLayout::of(&path)? {
                HelperLayout::Scripts(source) => return scripts::build(self, &source),
                HelperLayout::Rust(file) => Program::new(rust::compile(self, &file)?),
                HelperLayout::Native(files) => Program::new(cpp::compile(self, &files, build)?),
                HelperLayout::Python(file) => python(&file, build.is_none())?,
                HelperLayout::Executable(file) => Program::new(file),
            };
            Ok(program.in_folder(&folder))
        };
        let helper = match name {
            HelperName::Command(words) => command(words, &folder),
            HelperName::File(text) if is_command(text, &folder) => {
                command(&text.split_whitespace().collect::<Vec<_>>(), &folder)
            }
            HelperName::File(file) => from_path(folder.join(file).components().collect()),
        };
        helper.with_context(|| format!("the {} of {}", self.role, self.solver.name()))
    }

    pub fn validator(self, source: &ValidatorSource) -> Result<Validator> {
        let ValidatorSource { name, folder, protocol, flags, build } = source;
        let program = self.prepare(name, folder, build.as_ref())?;
        let validator = Validator { program, protocol: *protocol, flags: flags.clone() };
        validator.check_flags()?;
        Ok(validator)
    }
}

/// Such as `python3 brute.py` or `cat`, but not the mistyped name of a file.
fn is_command(text: &str, folder: &Path) -> bool {
    let program = text.split_whitespace().next().unwrap_or_default();
    !folder.join(text).exists() && find_program(program.as_ref(), folder).is_some()
}

/// A package's judge reads the `#!` line only for the version of Python.
fn python(script: &Path, is_users_own: bool) -> Result<Program> {
    let text = String::from_utf8_lossy(&std::fs::read(script)?).into_owned();
    let shebang =
        text.trim_start_matches('\u{feff}').lines().next().filter(|line| line.starts_with("#!"));
    let can_start = cfg!(unix) && platform::is_executable(script) && text.starts_with("#!");
    if is_users_own && can_start && !text.contains('\r') {
        return Ok(Program::new(script));
    }
    let is_python_2 = shebang
        .is_some_and(|line| line.contains("python2") || line.contains("pypy2"))
        || files::has_extension(script, "py2");
    let python = match is_python_2 {
        true => command(&["python2"], Path::new(".")).context("it is in Python 2")?,
        false => Tool::python()?.program,
    };
    // `-B` leaves no __pycache__ among the user's files.
    Ok(python.argument("-B").argument(script))
}
