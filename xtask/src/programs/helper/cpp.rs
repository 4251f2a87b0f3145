//! Helpers written in C or C++.

use super::program::{HelperBuilder, run_compiler};
use crate::problem::PackageBuild;
use crate::system::cargo_build::dep_info;
use crate::system::process::Limits;
use crate::system::tool::Tool;
use crate::system::tracker::{self, Input, Key};
use crate::system::{files, ui};
use crate::workspace::solver::Solver;
use anyhow::Result;
use itertools::Itertools;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

/// The compiler reads these by itself.
const HEADER_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

pub(super) fn compile(
    HelperBuilder { solver, role }: HelperBuilder,
    sources: &[PathBuf],
    package: Option<&PackageBuild>,
) -> Result<PathBuf> {
    // Without `ONLINE_JUDGE`, many a solution reads and overwrites files of its author's.
    let usual =
        PackageBuild { standard: "gnu++20".into(), defines_online_judge: true, include: vec![] };
    let build = package.unwrap_or(&usual);
    // Problem setters write for GCC, with its `<bits/stdc++.h>`.
    let compiler = Tool::cpp_compiler(&["g++", "clang++", "c++"])?;
    let header_folders = header_folders(solver, &sources[0], &build.include);
    let key = Key::new((solver.name(), role), (&compiler, build, sources, &header_folders));
    solver.workspace.store().file(&key.with_suffix(EXE_SUFFIX), |program| {
        let mut linker = compiler.command();
        for (index, source) in sources.iter().enumerate() {
            let object = program.with_file_name(format!("{index}.o"));
            compile_one(&compiler, build, source, &header_folders, &object)?;
            linker.arg(object);
        }
        for name in HEADER_VARIABLES {
            tracker::depend_on(Input::Variable(name.into()));
        }
        linker.args(Limits::HELPER.stack.and_then(|bytes| compiler.stack_flag(bytes)));
        run_compiler(linker.arg("-o").arg(program))
    })
}

fn compile_one(
    compiler: &Tool,
    build: &PackageBuild,
    source: &Path,
    header_folders: &[PathBuf],
    object: &Path,
) -> Result<()> {
    ui::progress("Compiling", ui::path(source));
    let makefile = object.with_extension("d");
    let is_c = files::has_extension(source, "c");
    let mut command = compiler.command();
    // The C++ compiler takes C too, so there is only one to find.
    let (language, standard) = if is_c { ("c", "gnu17") } else { ("c++", &*build.standard) };
    command.args(["-O2", "-x", language, &format!("-std={standard}")]);
    command.args(build.defines_online_judge.then_some("-DONLINE_JUDGE"));
    command.arg("-c").arg(source).arg("-o").arg(object).args(["-MD", "-MF"]).arg(&makefile);
    for folder in header_folders {
        command.arg("-I").arg(folder);
    }
    run_compiler(&command).map_err(with_advice).inspect_err(|_| {
        // A compiler that fails lists nothing, and any header may be what mends it.
        header_folders.iter().for_each(|folder| tracker::depend_on_files_below(folder, ""));
    })?;

    let read = dep_info::prerequisites(&std::fs::read_to_string(makefile)?);
    read.iter().for_each(tracker::depend_on_file);
    // A new header here, such as the contest's own testlib.h, may hide the one that was read.
    for (folder, ending) in header_folders.iter().cartesian_product([".h", ".hpp"]) {
        tracker::depend_on_names_below(folder, ending);
    }
    Ok(())
}

/// In the order in which they are searched. Polygon keeps testlib.h in `files`.
fn header_folders(solver: &Solver, source: &Path, include: &[PathBuf]) -> Vec<PathBuf> {
    let beside = source.parent().unwrap_or(source);
    let named = solver.settings.include.iter().map(|folder| solver.folder().join(folder));
    let last = include.iter().cloned().chain([beside.join("files")]);
    std::iter::once(beside.to_owned()).chain(named).chain(last).collect()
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
