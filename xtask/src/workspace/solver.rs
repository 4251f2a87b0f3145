//! A solver with its checked settings.

use super::cargo_compete::ContestProblem;
use super::listed::{self, Listed};
use super::settings::Settings;
use super::{Workspace, selection};
use crate::judge::Profile;
use crate::system::cargo_build::folder_of;
use crate::system::{files, ui};
use anyhow::{Context, Result, bail};
use cargo_metadata::{Package, Target};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

const TABLE_HEADER: &str = "[package.metadata.solver]";

/// How the judge calls a solver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SolverKind {
    /// It has a `main`, which reads the input.
    Program,
    /// It has a `main`, and a `function` for a judge that takes no Rust.
    ProgramWithFunction,
    /// It has only that function.
    Function,
    /// Its function belongs to a type, and the judge adds a driver to its Rust.
    LeetCode,
}

impl SolverKind {
    fn of(package: &Package, settings: &Settings) -> Self {
        match settings.function {
            None => Self::Program,
            Some(_) if settings.is_for_leetcode() => Self::LeetCode,
            Some(_) if package.targets.iter().any(Target::is_bin) => Self::ProgramWithFunction,
            Some(_) => Self::Function,
        }
    }

    /// Without one, xtask supplies a `main` that calls the function.
    pub fn has_main(self) -> bool {
        match self {
            Self::Program | Self::ProgramWithFunction => true,
            Self::Function | Self::LeetCode => false,
        }
    }

    /// Whether a case can be a call, with its arguments and its answer in JSON.
    pub fn has_function(self) -> bool {
        match self {
            Self::ProgramWithFunction | Self::Function | Self::LeetCode => true,
            Self::Program => false,
        }
    }

    /// Whether its Rust is submitted as one file.
    pub fn has_bundle(self) -> bool {
        match self {
            Self::Program | Self::ProgramWithFunction | Self::LeetCode => true,
            Self::Function => false,
        }
    }

    /// Whether the judge adds a driver to its Rust, which makes all calls in one process.
    pub fn has_site_driver(self) -> bool {
        self.has_bundle() && !self.has_main()
    }
}

#[derive(Debug)]
pub struct Solver<'a> {
    pub workspace: &'a Workspace,
    name: &'a str,
    pub package: &'a Package,
    pub compete: Option<&'a ContestProblem>,
    pub kind: SolverKind,
    pub settings: Settings,
    pub profile: Profile,
}

impl Workspace {
    /// Reads its settings. A package with no table gets the defaults.
    pub fn solver<'a>(
        &'a self,
        Listed { name, package, compete }: Listed<'a>,
    ) -> Result<Solver<'a>> {
        let place = || format!("in {TABLE_HEADER} of {}", package.manifest_path);
        let settings = match (compete, package.metadata.get("solver")) {
            (Some(problem), _) => problem.settings(package, &self.judges, self.root())?,
            (None, Some(table)) => Settings::parse(table).with_context(place)?,
            (None, None) => Settings::default(),
        };
        let profile = match &settings.judge {
            Some(name) => self.judges.named(name).with_context(place)?,
            None => Profile::for_edition(package.edition.as_str().parse()?),
        };
        let kind = SolverKind::of(package, &settings);
        Ok(Solver { workspace: self, name, package, compete, kind, settings, profile })
    }

    /// The solver that `pattern` names. With none, the one whose folder the user is in.
    pub fn choose_one(&self, pattern: Option<&str>) -> Result<Solver<'_>> {
        let Some(pattern) = pattern else {
            let choices =
                || format!("name one of the solvers:{}", selection::list(&self.solvers()));
            return self.solver(self.solver_here().with_context(choices)?);
        };
        let chosen = self.choose(&[pattern.to_owned()])?;
        let [only] = chosen[..] else {
            bail!("`{pattern}` fits more than one solver:{}", selection::list(&chosen))
        };
        if listed::is_letter(pattern) && pattern != only.name {
            ui::status("Taking", only.name);
        }
        self.solver(only)
    }
}

impl<'a> Solver<'a> {
    pub fn name(&self) -> &'a str {
        self.name
    }

    pub fn listed(&self) -> Listed<'a> {
        Listed { name: self.name, package: self.package, compete: self.compete }
    }

    pub fn folder(&self) -> &'a Path {
        folder_of(self.package)
    }

    /// `fixtures/NAME`, where its new cases are saved.
    pub fn own_fixtures(&self) -> PathBuf {
        self.workspace.fixtures(self.name)
    }

    /// The end of a message that says that it lacks a kit or an interactor. Under cargo-compete
    /// there is no place for either.
    pub fn advice_to_add(&self, what: &str) -> String {
        let advice = format!("; `{} add {what} {}` starts one", ui::xtask(), self.name);
        if self.compete.is_some() { String::new() } else { advice }
    }

    /// Whether `word` is in its `src`, in a comment or not.
    pub fn mentions(&self, word: &str) -> bool {
        let sources =
            if self.compete.is_some() { self.listed().code() } else { &self.folder().join("src") };
        files::below(sources).iter().flat_map(fs::read_to_string).any(|text| text.contains(word))
    }

    pub fn stack_bytes(&self) -> u64 {
        self.settings.stack_bytes(&self.profile)
    }

    /// The binary called `name`, or else what is usually bundled.
    pub fn bundled_target(&self, name: Option<&str>) -> Result<&'a Target> {
        if name.is_some() || !self.kind.has_site_driver() {
            return self.binary(name);
        }
        let library = self.package.targets.iter().find(|target| target.is_lib());
        library.with_context(|| format!("{} has no src/lib.rs", self.name()))
    }

    /// Its manifest, with one more line in its table of settings.
    pub fn manifest_with(&self, setting: &str) -> Result<String> {
        let text = fs::read_to_string(&self.package.manifest_path)?;
        let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
        let header = lines.iter().position(|line| line.trim_start().starts_with(TABLE_HEADER));
        let header = header.with_context(|| format!("the manifest has no line {TABLE_HEADER}"))?;
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let start = if lines[header].ends_with('\n') { "" } else { line_end };
        let setting = format!("{start}{setting}{line_end}");
        lines.insert(header + 1, &setting);
        Ok(lines.concat())
    }

    /// The binary called `name`, or else the one that `cargo run` would take.
    pub fn binary(&self, name: Option<&str>) -> Result<&'a Target> {
        if let Some(problem) = self.compete {
            return Ok(&problem.program);
        }
        let binaries = self.package.targets.iter().filter(|target| target.is_bin()).collect_vec();
        let wanted = name.or(self.package.default_run.as_deref());
        let named = binaries.iter().find(|binary| binary.name == wanted.unwrap_or(self.name()));
        match (named, &binaries[..]) {
            (_, []) => bail!("{} has no binary to bundle", self.name()),
            (Some(binary), _) => Ok(binary),
            (None, [only]) if wanted.is_none() => Ok(only),
            _ => {
                let names = binaries.iter().map(|binary| &binary.name).join(", ");
                bail!("choose a binary of {} with --bin: {names}", self.name())
            }
        }
    }
}
