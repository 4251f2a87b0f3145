//! The programs that a solver can be given: a checker, an interactor or a kit.
//!
//! Each is a Cargo example. So the editor serves it, and it is never taken for the solver's binary.

use super::{repository, templates};
use crate::function::starter;
use crate::judge::Protocol;
use crate::programs::function;
use crate::system::{transaction, ui};
use crate::workspace::Workspace;
use crate::workspace::settings::Settings;
use crate::workspace::solver::Solver;
use anyhow::{Result, ensure};
use std::fs;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Addition {
    /// For a problem with more than one right answer
    Checker,
    /// For an interactive problem
    Interactor,
    /// A reference and a generator, for `stress`
    Kit,
}

impl Addition {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// From the solver's folder.
    pub fn file(self) -> &'static str {
        match self {
            Self::Checker => "check.rs",
            Self::Interactor => "interact.rs",
            Self::Kit => "kit/main.rs",
        }
    }

    pub(super) fn template(self) -> &'static str {
        match self {
            Self::Checker => include_str!("../../templates/checker.rs"),
            Self::Interactor => templates::INTERACTOR,
            Self::Kit => templates::KIT,
        }
    }

    /// Its table in the manifest.
    pub(super) fn target(self, solver: &str) -> String {
        let (name, file) = (self.name(), self.file());
        let tests = if self == Self::Kit { "test = true\n" } else { "" };
        format!("\n[[example]]\nname = \"{solver}-{name}\"\npath = \"{file}\"\n{tests}")
    }

    /// Writes it for a solver that exists. Call it in a transaction.
    pub fn add_to(self, solver: &Solver) -> Result<()> {
        let manifest = self.extended_manifest(solver)?;
        let path = solver.folder().join(self.file());
        ensure!(path.symlink_metadata().is_err(), "{} exists already", ui::path(&path));
        let mut source = self.template().to_owned();
        if self == Self::Kit {
            repository::add_kit_library(solver.workspace.root())?;
            if let Some(function) = function::find(solver)? {
                source = starter::kit(&function.signature);
            }
        }
        transaction::save(&path, source.as_bytes())?;
        transaction::save(solver.package.manifest_path.as_ref(), manifest.as_bytes())?;
        // Cargo checks the manifest, and lists the new dependencies in `Cargo.lock`.
        Workspace::open_resolved(None).map(drop)
    }

    /// Lines are only added, so that all that the user wrote stays as it is.
    fn extended_manifest(self, solver: &Solver) -> Result<String> {
        let (package, key) = (solver.package, self.name());
        let mut table = package.metadata["solver"].clone();
        let target = format!("{}-{key}", solver.name());
        let has_target = package.targets.iter().any(|known| known.name == target);
        let is_there = if self == Self::Kit { has_target } else { table.get(&key).is_some() };
        ensure!(!is_there, "{} has its {key} already", solver.name());

        let text = if self == Self::Kit {
            fs::read_to_string(&package.manifest_path)?
        } else {
            table[&key] = self.file().into();
            ensure!(
                Settings::parse(&table)?.protocol == Protocol::Testlib,
                "the template follows the testlib protocol, so remove `protocol` first"
            );
            solver.manifest_with(&format!("{key} = \"{}\"", self.file()))?
        };

        let lacks = |name: &str| package.dependencies.iter().all(|known| known.name != name);
        let mut tables = String::new();
        if lacks("judge-io") {
            tables += "\n[dev-dependencies.judge-io]\nworkspace = true\n";
        }
        if self == Self::Kit && lacks("judge-kit") {
            tables += "\n[dev-dependencies.judge-kit]\nworkspace = true\n";
            if solver.settings.function.is_some() {
                tables += "features = [\"function\"]\n";
            }
        }
        if !has_target {
            tables += &self.target(solver.name());
        }
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let start = if text.ends_with('\n') { "" } else { line_end };
        Ok(format!("{text}{start}{}", tables.replace('\n', line_end)))
    }
}
