//! `new --package` for the official tools of a heuristic contest.

use crate::judge;
use crate::judge::cases;
use crate::judge::scoring::{INPUT_PLACEHOLDER, OUTPUT_PLACEHOLDER, Objective};
use crate::programs::contest_tools;
use crate::scaffold::Blueprint;
use crate::system::process::{Job, Limits, Program};
use crate::system::{files, ui};
use crate::workspace::Workspace;
use crate::workspace::settings::HelperName;
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

const VISUALISER: &str = "src/bin/vis.rs";
const TESTER: &str = "src/bin/tester.rs";
const PREBUILT: [&str; 2] = ["vis.exe", "tester.exe"];
const SEEDS: &str = "seeds.txt";

pub fn are_at(folder: &Path) -> bool {
    has_sources(folder) || PREBUILT.iter().any(|program| folder.join(program).is_file())
}

fn has_sources(folder: &Path) -> bool {
    [VISUALISER, TESTER].iter().any(|source| contest_tools::around(&folder.join(source)).is_some())
}

/// Tools that do not build leave nothing behind, since the solver is made last.
pub fn apply(workspace: &Workspace, tools: &Path, blueprint: &mut Blueprint) -> Result<()> {
    ensure!(
        has_sources(tools),
        "these tools are prebuilt for Windows; download the source version from the problem's page, \
         which has Cargo.toml and src/, and xtask builds it on any system"
    );
    let is_interactive = tools.join(TESTER).is_file();
    let program = if is_interactive { "tester" } else { "vis" };
    contest_tools::program(workspace, &blueprint.name, tools, program)?;
    let inputs = cases::bare_inputs(&inputs(workspace, &blueprint.name, tools)?);
    ui::result(ui::GOOD, "Found", format!("the tools and {} cases", inputs.len()));

    for case in inputs {
        blueprint.fixtures.push((case.input, format!("in/{}.txt", case.name).into()));
    }
    blueprint.fixtures.push((copy(workspace, tools)?, "tools".into()));
    let command = HelperName::Command(command(workspace, blueprint, tools)?);
    let settings = &mut blueprint.settings;
    settings.interactive = is_interactive;
    let key = if is_interactive { &mut settings.tester } else { &mut settings.scorer };
    *key = Some(command);
    if settings.objective.is_none() {
        settings.objective = Some(Objective::Max);
        let manifest = ui::path(&blueprint.folder(workspace).join("Cargo.toml"));
        blueprint.warnings.push(format!(
            "the tools do not say which way is better; if lower is, set objective = \"min\" in {manifest}"
        ));
    }
    Ok(())
}

/// The tools' `in`, or else one that their generator makes.
fn inputs(workspace: &Workspace, solver: &str, tools: &Path) -> Result<PathBuf> {
    let has_inputs = |folder: &Path| !cases::bare_inputs(&folder.join("in")).is_empty();
    if has_inputs(tools) {
        return Ok(tools.join("in"));
    }
    let seeds = tools.join(SEEDS);
    ensure!(seeds.is_file(), "{} has neither in/0000.txt nor {SEEDS}", ui::path(tools));
    let generator = Program::new(contest_tools::program(workspace, solver, tools, "gen")?);
    let folder = workspace.temporary_folder()?;
    fs::write(folder.join(SEEDS), cases::plain_text(fs::read(seeds)?))?;
    ui::status("Generating", "the inputs");
    // The oldest generators read the seeds from stdin.
    let job = Job::new(&generator.argument(SEEDS), Limits::TOOL).input(&folder.join(SEEDS));
    judge::require_success("the tools' gen", &job.folder(&folder).run()?)?;
    ensure!(has_inputs(&folder), "the tools' gen made no in/0000.txt of {SEEDS}");
    Ok(folder.join("in"))
}

/// A temporary folder with what is worth keeping, in which Cargo works by hand too.
fn copy(workspace: &Workspace, tools: &Path) -> Result<PathBuf> {
    let copy = workspace.temporary_folder()?;
    for (path, bytes) in contest_tools::sources(tools)? {
        files::save(&copy.join(path), &bytes)?;
    }
    for name in [SEEDS, "README.md"].into_iter().filter(|name| tools.join(name).is_file()) {
        files::copy(&tools.join(name), &copy.join(name))?;
    }
    files::save(&copy.join(".gitignore"), b"/target\n/vis.html\n")?;
    Ok(copy)
}

fn command(workspace: &Workspace, blueprint: &Blueprint, tools: &Path) -> Result<Vec<String>> {
    let depth = blueprint.folder(workspace).strip_prefix(workspace.root())?.iter().count();
    let copy = format!("{}fixtures/{}/tools", "../".repeat(depth), blueprint.name);
    if !tools.join(TESTER).is_file() {
        let files = [INPUT_PLACEHOLDER, OUTPUT_PLACEHOLDER].map(String::from);
        return Ok([format!("{copy}/{VISUALISER}")].into_iter().chain(files).collect());
    }
    // An early tester takes the input as its first argument, and its manual shows that.
    let manual = fs::read_to_string(tools.join("README.md")).unwrap_or_default();
    let input = manual.contains("tester in.txt ").then(|| INPUT_PLACEHOLDER.to_owned());
    Ok([format!("{copy}/{TESTER}")].into_iter().chain(input).collect())
}
