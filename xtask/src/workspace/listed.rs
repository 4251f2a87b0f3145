//! A solver as the workspace lists it, before its settings are read. So one solver's faulty table
//! keeps no other from being chosen.

use super::cargo_compete::ContestProblem;
use crate::system::cargo_build::folder_of;
use cargo_metadata::Package;
use std::path::Path;

#[derive(Clone, Copy, Debug)]
pub struct Listed<'a> {
    pub name: &'a str,
    pub package: &'a Package,
    /// Under cargo-compete a package is a contest, and a solver is one of its programs.
    pub compete: Option<&'a ContestProblem>,
}

impl<'a> Listed<'a> {
    pub fn of(package: &'a Package) -> Self {
        Self { name: &package.name, package, compete: None }
    }

    pub fn folder(self) -> &'a Path {
        folder_of(self.package)
    }

    /// The file or folder that holds its own code.
    pub fn code(self) -> &'a Path {
        self.compete.map_or(self.folder(), |problem| problem.program.src_path.as_ref())
    }

    pub fn is_unsolved(self) -> bool {
        self.package.metadata["solver"]["unsolved"] == true
    }

    /// Its contest and its problem there: `atcoder-abc351` and `a`.
    pub fn contest_and_letter(self) -> Option<(&'a str, &'a str)> {
        match self.compete {
            Some(problem) => Some((&self.package.name, &problem.alias)),
            None => self.name.rsplit_once(['-', '_']).filter(|(_, last)| is_letter(last)),
        }
    }
}

impl PartialEq for Listed<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.name, &self.package.id) == (other.name, &other.package.id)
    }
}

/// Whether the word could name a problem of a contest, as `a`, `c2` and `ex` do.
pub fn is_letter(word: &str) -> bool {
    let letters = word.trim_end_matches(|character: char| character.is_ascii_digit());
    (1..=2).contains(&letters.len()) && word.len() <= 3
}

/// Whether the package has a `[package.metadata.solver]` table.
pub fn is_solver(package: &Package) -> bool {
    package.metadata.get("solver").is_some()
}
