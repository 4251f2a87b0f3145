//! A scored solver's `scorer` or `tester`, made ready to run.

use super::contest_tools;
use super::helper::{HelperBuilder, Role};
use crate::judge::scoring::{INPUT_PLACEHOLDER, OUTPUT_PLACEHOLDER, Scorer, ScorerKind};
use crate::system::process::Program;
use crate::workspace::settings::HelperName;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::path::Path;

/// One that does not say where its files go gets the input and then the output, as `vis` does.
pub fn scorer(solver: &Solver, name: &HelperName) -> Result<Scorer> {
    let mut program = prepare(HelperBuilder { solver, role: Role::Scorer }, name)?;
    let names_output = |word: &OsString| word.to_string_lossy().contains(OUTPUT_PLACEHOLDER);
    if !program.arguments.iter().any(names_output) {
        program = program.argument(INPUT_PLACEHOLDER).argument(OUTPUT_PLACEHOLDER);
    }
    Ok(Scorer { kind: ScorerKind::OfOutput, program })
}

pub fn tester(solver: &Solver, name: &HelperName) -> Result<Scorer> {
    let program = prepare(HelperBuilder { solver, role: Role::Tester }, name)?;
    Ok(Scorer { kind: ScorerKind::Tester, program })
}

/// The scorer, which draws as it scores, or else the `vis` beside the tester.
pub fn visualiser(solver: &Solver) -> Result<Scorer> {
    let tester = match (&solver.settings.scorer, &solver.settings.tester) {
        (Some(name), _) => return scorer(solver, name),
        (_, Some(name)) => Path::new(split(Role::Tester, name)?.0),
        _ => bail!("{} names no `scorer` or `tester`", solver.name()),
    };
    let source =
        tester.with_file_name("vis").with_extension(tester.extension().unwrap_or_default());
    ensure!(
        solver.folder().join(&source).is_file(),
        "there is no visualiser {} beside the tester",
        source.display()
    );
    scorer(solver, &HelperName::File(source.display().to_string()))
}

/// The first word may be whatever names a helper, or the source of one of the contest's tools.
fn prepare(builder: HelperBuilder, name: &HelperName) -> Result<Program> {
    let HelperBuilder { solver, role } = builder;
    let folder = solver.folder();
    let (first, arguments) = split(role, name)?;
    let source = folder.join(first);
    let program = match contest_tools::around(&source).filter(|tools| *tools != folder) {
        Some(tools) => {
            let name = source.file_stem().unwrap_or_default().to_string_lossy();
            Program::new(contest_tools::program(solver.workspace, solver.name(), tools, &name)?)
        }
        None => builder.prepare(&HelperName::File(first.clone()), folder, None)?,
    };
    Ok(arguments.iter().fold(program.in_folder(folder), Program::argument))
}

/// The program, and its arguments.
fn split(role: Role, name: &HelperName) -> Result<(&String, &[String])> {
    match name {
        HelperName::File(text) => Ok((text, &[])),
        HelperName::Command(words) => {
            words.split_first().with_context(|| format!("the {role} names no program"))
        }
    }
}
