//! Finds the case or the input that a word on the command line means.

use super::kit;
use crate::judge::cases::{Case, number_in};
use crate::problem;
use crate::system::{files, ui};
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use std::path::Path;

/// `word` is a file, a pipe, `-` for stdin, or else one of the solver's cases.
pub fn input(solver: &Solver, word: &Path) -> Result<Case> {
    if word.is_file() {
        return Ok(Case::of_file(word));
    }
    let name = word.to_string_lossy();
    if name != "-" && (!word.exists() || word.is_dir()) {
        return find(solver, None, &name).with_context(|| format!("there is no file {name}"));
    }
    // A pipe can be read only once, and a panic has the input run again.
    let text = files::read_or_stdin(word, "the input");
    let copy = solver.workspace.temporary_folder()?.join("input");
    files::save(&copy, &text.with_context(|| format!("cannot read {name}"))?)?;
    Ok(Case::of_file(&copy))
}

/// By the name that `test` shows, the end of that or of its file's path, or its number. Looks in
/// `folder`, or else among the solver's fixtures and the cases that its kit generates.
pub fn find(solver: &Solver, folder: Option<&Path>, name: &str) -> Result<Case> {
    let mut cases = problem::chosen(solver, folder)?.cases;
    if folder.is_none() && name.starts_with("generated/") {
        cases.extend(kit::judged_cases(solver)?);
    }
    let has_number = |case: &Case| name.parse().is_ok_and(|n| number_in(&case.name) == Some(n));
    let by_name = cases.iter().find(|case| case.name == name);
    let ends_so =
        |case: &&Case| case.input.ends_with(name) || Path::new(&case.name).ends_with(name);
    let by_file = cases.iter().filter(ends_so).exactly_one().ok();
    let numbered = cases.iter().filter(|case| has_number(case)).collect_vec();
    match (by_name.or(by_file), &numbered[..]) {
        (Some(case), _) | (None, &[case]) => return Ok(case.clone()),
        (None, []) => {}
        (None, several) => {
            bail!(
                "`{name}` fits more than one case:{}",
                ui::choices(several.iter().map(|it| &it.name))
            )
        }
    }
    let names = cases.iter().map(|case| &case.name);
    let nearest =
        ui::choices(names.sorted_by_cached_key(|other| strsim::osa_distance(other, name)));
    let advice = if nearest.is_empty() { "" } else { "; the nearest are:" };
    let folder = ui::path(folder.unwrap_or(&problem::fixtures(solver)));
    bail!("there is no case `{name}` in {folder}{advice}{nearest}")
}
