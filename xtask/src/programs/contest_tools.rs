//! Builds the programs of a heuristic contest's official tools, which are a Cargo project.

use crate::judge::cases::plain_text;
use crate::system::cargo_build::Plan;
use crate::system::tool::Tool;
use crate::system::tracker::{self, Key};
use crate::system::{files, ui};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "Cargo.toml";

/// The folder of the tools, if `source` is their `src/bin/NAME.rs`.
pub fn around(source: &Path) -> Option<&Path> {
    let is_binary = source.is_file() && source.parent()?.ends_with("src/bin");
    source.ancestors().nth(3).filter(|tools| is_binary && tools.join(MANIFEST).is_file())
}

/// The files that a build needs, by their paths in `tools`.
pub fn sources(tools: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut sources = Vec::new();
    tracker::depend_on_names_below(&tools.join("src"), ".rs");
    for part in [MANIFEST, "Cargo.lock", "build.rs", "src"] {
        for file in files::below(&tools.join(part)) {
            let bytes =
                tracker::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            let bytes = if part == MANIFEST { as_own_workspace(bytes) } else { bytes };
            sources.push((file.strip_prefix(tools)?.to_owned(), bytes));
        }
    }
    Ok(sources)
}

/// The program of `src/bin/NAME.rs`. All are built at once, and again only if a source changes.
pub fn program(workspace: &Workspace, solver: &str, tools: &Path, name: &str) -> Result<PathBuf> {
    let sources = sources(tools)?;
    let key = Key::new((solver, "tools"), (&sources, Tool::rustc(None)?));
    let programs = workspace.store().file(&key, |programs| {
        ui::status("Compiling", ui::path(tools));
        build(workspace, &sources, programs)
    })?;
    let program = programs.join(format!("{name}{EXE_SUFFIX}"));
    ensure!(program.exists(), "{} has no program named {name}", ui::path(tools));
    Ok(program)
}

/// Cargo refuses to build a package that lies in another workspace's folder and is no member.
fn as_own_workspace(manifest: Vec<u8>) -> Vec<u8> {
    let mut manifest = plain_text(manifest);
    if !String::from_utf8_lossy(&manifest).lines().any(|line| line.starts_with("[workspace")) {
        manifest.extend(b"\n[workspace]\n");
    }
    manifest
}

/// Builds a fresh copy, so that files' times do not matter and the user's folder is left alone.
/// All contests share the build folder, since they have much the same dependencies.
fn build(workspace: &Workspace, sources: &[(PathBuf, Vec<u8>)], programs: &Path) -> Result<()> {
    let folder = workspace.scratch("contest-tools");
    let _lock = workspace.store().lock("contest-tools")?;
    let copy = folder.join("tools");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    for (path, bytes) in sources {
        files::save(&copy.join(path), bytes)?;
    }

    let plan = Plan::new(&copy, workspace.store(), "release").in_folder("tools");
    let build = || plan.started_in(workspace.root()).build("build", &["--bins".into()]);
    // The result depends on the user's files, and not on this copy.
    let (built, _) = tracker::track(build);
    let built = built?.require_success("a program of the tools")?;
    fs::create_dir(programs)?;
    for program in built.artifacts.iter().flat_map(|artifact| &artifact.executable) {
        fs::copy(program, programs.join(program.file_name().unwrap_or_default()))?;
    }
    Ok(())
}
