//! Helpers that are a folder with a `build` script, which makes `run`, or with only `run`.

use super::program::{HelperBuilder, command, run_compiler};
use crate::judge::cases::plain_text;
use crate::system::process::Program;
use crate::system::tracker::{self, Key};
use crate::system::{files, platform, ui};
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;
use std::process::Command;

/// It is built in a copy of its folder, and runs there.
pub(super) fn build(builder: HelperBuilder, source: &Path) -> Result<Program> {
    let key = Key::new((builder.solver.name(), builder.role), source);
    let folder = builder.solver.workspace.store().file(&key, |copy| {
        tracker::depend_on_files_below(source, "");
        files::copy(source, copy)?;
        let script = copy.join("build");
        if script.is_file() {
            ui::progress("Building", ui::path(source));
            make_runnable(&script)?;
            let Program { path, arguments, .. } = program(&script)?;
            run_compiler(Command::new(path).args(arguments).current_dir(copy))?;
        }
        ensure!(copy.join("run").is_file(), "its `build` script made no `run`");
        make_runnable(&copy.join("run"))
    })?;
    Ok(program(&folder.join("run"))?.in_folder(folder))
}

/// A zip or a checkout on Windows may have lost its mode, and changed its line ends.
fn make_runnable(file: &Path) -> Result<()> {
    platform::make_executable(file)?;
    let bytes = fs::read(file)?;
    if !bytes.contains(&0) {
        fs::write(file, plain_text(bytes))?;
    }
    Ok(())
}

fn program(file: &Path) -> Result<Program> {
    let bytes = fs::read(file)?;
    let starts_by_itself = bytes.contains(&0) || cfg!(unix) && bytes.starts_with(b"#!");
    match starts_by_itself {
        true => Ok(Program::new(file)),
        false => Ok(command(&["sh"], Path::new("."))?.argument(file)),
    }
}
