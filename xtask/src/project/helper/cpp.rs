//! Helpers written in C++.

use super::role::Role;
use super::run_compiler;
use crate::cargo_build::dep_info;
use crate::process::Limits;
use crate::project::solver::Solver;
use crate::project::workspace::Workspace;
use crate::tool::Tool;
use crate::tracker::{self, Input, Key};
use crate::ui;
use anyhow::Result;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

const FLAGS: [&str; 2] = ["-std=c++20", "-O2"];
/// The compiler reads these by itself.
const HEADER_VARIABLES: [&str; 2] = ["CPATH", "CPLUS_INCLUDE_PATH"];

pub(super) fn compile(
    workspace: &Workspace,
    solver: &Solver,
    role: Role,
    source: &Path,
) -> Result<PathBuf> {
    // Problem setters write for GCC, with its `<bits/stdc++.h>`.
    let compiler = Tool::cpp_compiler(&["g++", "clang++", "c++"])?;
    let header_folders = header_folders(solver, source);
    let key = Key::new((solver.name(), role), (&compiler, FLAGS, source, &header_folders));
    workspace.store().file(&key.with_suffix(EXE_SUFFIX), |program| {
        ui::progress("Compiling", ui::path(source));
        let makefile = program.with_extension("d");
        let mut command = compiler.command();
        command.args(FLAGS).arg(source).arg("-o").arg(program).args(["-MD", "-MF"]).arg(&makefile);
        command.args(Limits::HELPER.stack.and_then(|bytes| compiler.stack_flag(bytes)));
        for folder in &header_folders {
            command.arg("-I").arg(folder);
        }
        run_compiler(&command).map_err(with_advice).inspect_err(|_| {
            // A compiler that fails lists nothing, and any header may be what mends it.
            header_folders.iter().for_each(|folder| tracker::depend_on_files_below(folder, ""));
        })?;

        let sources = dep_info::prerequisites(&std::fs::read_to_string(makefile)?);
        let hiding = places_of_hiding_headers(&sources, &header_folders);
        sources.iter().chain(&hiding).for_each(tracker::depend_on_file);
        for name in HEADER_VARIABLES {
            tracker::depend_on(Input::Variable(name.into()));
        }
        Ok(())
    })
}

/// In the order in which they are searched. Polygon keeps testlib.h in `files`.
fn header_folders(solver: &Solver, source: &Path) -> Vec<PathBuf> {
    let beside = source.parent().unwrap_or(source);
    let named = solver.settings.include.iter().map(|folder| solver.folder().join(folder));
    std::iter::once(beside.to_owned()).chain(named).chain([beside.join("files")]).collect()
}

/// Where a new file would take the place of one of the user's headers.
fn places_of_hiding_headers(sources: &[PathBuf], folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut places = Vec::new();
    for (index, folder) in folders.iter().enumerate() {
        for header in sources.iter().filter_map(|source| source.strip_prefix(folder).ok()) {
            places.extend(folders[..index].iter().map(|earlier| earlier.join(header)));
        }
    }
    places
}

fn with_advice(error: anyhow::Error) -> anyhow::Error {
    let text = error.to_string();
    if text.contains("No such file") || text.contains("file not found") {
        return anyhow::anyhow!(
            "{text}\nput the header beside it, or name its folder: `include = [\"DIR\"]`"
        );
    }
    error
}
