//! Finds a case by the name that `test` shows for it.

use super::kit;
use crate::judge::cases::Case;
use crate::problem;
use crate::system::ui;
use crate::workspace::solver::Solver;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::path::Path;

const MOST_SUGGESTED: usize = 8;

/// Looks in `folder`, or else among the solver's fixtures and the cases that its kit generates.
pub fn find(solver: &Solver, folder: Option<&Path>, name: &str) -> Result<Case> {
    let fixtures = problem::fixtures(solver);
    let mut cases = problem::chosen(solver, folder)?.cases;
    if folder.is_none() && name.starts_with("generated/") {
        cases.extend(kit::judged_cases(solver)?);
    }
    let by_name = cases.iter().find(|case| case.name == name);
    let by_file = || cases.iter().filter(|case| case.input.ends_with(name)).exactly_one().ok();
    if let Some(case) = by_name.or_else(by_file) {
        return Ok(case.clone());
    }
    let names = cases.iter().map(|case| &case.name);
    let nearest =
        names.sorted_by_cached_key(|other| strsim::osa_distance(other, name)).take(MOST_SUGGESTED);
    let choices: String = nearest.map(|name| format!("\n  {name}")).collect();
    let advice = if choices.is_empty() { "" } else { "; the nearest are:" };
    bail!("there is no case `{name}` in {}{advice}{choices}", ui::path(folder.unwrap_or(&fixtures)))
}
