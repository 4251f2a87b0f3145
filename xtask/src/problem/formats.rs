//! Tells which format a folder is in, and has that read it.

use super::description::Problem;
use super::package::Format;
use super::{archive, cargo_compete, kattis, library_checker, polygon};
use crate::judge::cases;
use crate::system::{files, tracker, ui};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const FORMATS: [Format; 3] = [kattis::FORMAT, polygon::FORMAT, library_checker::FORMAT];

/// The problem that a folder or a file describes by itself.
pub fn read(path: &Path) -> Result<Problem> {
    if cargo_compete::is_suite(path) {
        return cargo_compete::read(path);
    }
    tracker::depend_on_names_below(path, "");
    let folder =
        if path.is_file() { find_package(path, |_| false)? } else { std::path::absolute(path)? };
    if let Some(format) = FORMATS.iter().find(|format| format.is_at(&folder)) {
        return read_package(format, &folder);
    }
    package_around(&folder).unwrap_or_else(|| read_plain(&folder, |_| true))
}

/// The one package in a folder or a zip, whatever lies around it, or else all that is there.
/// `is_other` tells a kind of package that is not read here.
pub fn find_package(path: &Path, is_other: impl Fn(&Path) -> bool) -> Result<PathBuf> {
    let top = if path.is_file() { archive::unpack(path)? } else { std::path::absolute(path)? };
    let mut found = files::folders_below(&top);
    found.retain(|folder| is_other(folder) || FORMATS.iter().any(|format| format.is_at(folder)));
    found.sort();
    found.dedup_by(|inner, outer| inner.starts_with(outer));
    let names = found.iter().flat_map(|folder| folder.strip_prefix(&top)).map(Path::display);
    ensure!(
        found.len() <= 1,
        "{} holds several packages; name the folder of one, unpacked: {}",
        ui::path(path),
        names.format(", ")
    );
    Ok(found.pop().unwrap_or(top))
}

fn read_package(format: &Format, root: &Path) -> Result<Problem> {
    let read = || {
        let mut problem = (format.read)(root)?;
        problem.settings.interactive = problem.is_interactive();
        problem.settings.check_limits()?;
        problem.settings.check_files()?;

        let judged: HashSet<&Path> = problem.cases.iter().map(|case| &*case.input).collect();
        let may_be_case = format.may_be_case(root);
        let others = read_plain(root, |file| may_be_case(file) && !judged.contains(file))?;
        problem.warnings.extend(others.warnings);
        anyhow::Ok(Problem { format: Some(format.name), strays: others.cases, ..problem })
    };
    read().with_context(|| format!("cannot use the {} in {}", format.name, ui::path(root)))
}

/// The cases in a folder, by their files' names.
fn read_plain(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Problem> {
    let mut found = cases::find(folder)?;
    found.cases.retain(|case| is_wanted(&case.input));
    let unused = found.unused_answers.iter().filter(|file| is_wanted(file));
    let warnings = unused.map(|file| format!("no input goes with {}", ui::path(file))).collect();
    Ok(Problem { cases: found.cases, warnings, ..Problem::default() })
}

/// Some of a package's cases, such as `data/secret`, are still judged by its rules.
fn package_around(folder: &Path) -> Option<Result<Problem>> {
    let folder = dunce::canonicalize(folder).ok()?;
    let (root, format) = folder.ancestors().find_map(|root| {
        let holds = |format: &&Format| folder.starts_with(root.join(format.cases));
        Some((root, FORMATS.iter().filter(holds).find(|format| format.is_at(root))?))
    })?;
    Some(read_package(format, root).map(|mut problem| {
        problem.cases.retain(|case| case.input.starts_with(&folder));
        problem.strays.retain(|case| case.input.starts_with(&folder));
        let depth = folder.iter().count() - root.iter().count();
        for case in &mut problem.cases {
            case.name = case.name.splitn(depth + 1, '/').last().unwrap_or_default().to_owned();
        }
        problem
    }))
}
