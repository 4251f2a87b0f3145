//! Tells which format a folder is in, and has that read it.

use super::{Problem, archive, cargo_compete, kattis, library_checker, polygon};
use crate::judge::cases;
use crate::system::{tracker, ui};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

struct Format {
    name: &'static str,
    /// A package has one of these.
    marks: &'static [&'static str],
    /// The folder below it that holds its cases.
    cases: &'static str,
    read: fn(&Path) -> Result<Problem>,
}

#[rustfmt::skip]
const FORMATS: [Format; 3] = [
    Format { name: "Kattis package", marks: &["problem.yaml", "domjudge-problem.ini"], cases: "data", read: kattis::read },
    Format { name: "Polygon package", marks: &["problem.xml"], cases: "tests", read: polygon::read },
    Format { name: "Library Checker problem", marks: &["info.toml"], cases: "in", read: library_checker::read },
];

impl Format {
    fn is_at(&self, folder: &Path) -> bool {
        self.marks.iter().any(|mark| folder.join(mark).is_file())
    }

    fn read(&self, folder: &Path) -> Result<Problem> {
        let problem = (self.read)(folder).and_then(Problem::checked);
        let context = || format!("cannot use the {} in {}", self.name, ui::path(folder));
        Ok(Problem { format: Some(self.name), ..problem.with_context(context)? })
    }
}

/// The problem that a folder or a file describes by itself.
pub fn read(path: &Path) -> Result<Problem> {
    if cargo_compete::is_suite(path) {
        return cargo_compete::read(path);
    }
    if path.is_file() {
        tracker::depend_on_file(path);
    }
    tracker::depend_on_names_below(path, "");
    let folder = unpacked(path)?;
    if let Some(format) = FORMATS.iter().find(|format| format.is_at(&folder)) {
        return format.read(&folder);
    }
    match package_around(&folder) {
        Some(problem) => problem,
        None => read_plain(&folder),
    }
}

/// The folder itself, or that of a zip's contents, which lasts until the command ends.
pub fn unpacked(path: &Path) -> Result<PathBuf> {
    if path.is_file() { archive::unpack(path) } else { Ok(std::path::absolute(path)?) }
}

/// For a folder that holds only cases.
fn read_plain(folder: &Path) -> Result<Problem> {
    let found = cases::find(folder)?;
    let unused = found.unused_answers.iter();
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
    Some(format.read(root).map(|mut problem| {
        problem.cases.retain(|case| case.input.starts_with(&folder));
        let depth = folder.iter().count() - root.iter().count();
        for case in &mut problem.cases {
            case.name = case.name.splitn(depth + 1, '/').last().unwrap_or_default().to_owned();
        }
        problem
    }))
}
