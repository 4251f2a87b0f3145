//! What a problem is: its cases, its limits, and how an output is judged.
//!
//! A solver's metadata describes one, and so does each outside format. A format is one file here
//! with a `read` that gives a [`Problem`], and a line in `formats.rs`.

mod archive;
pub mod cargo_compete;
mod formats;
mod kattis;
pub mod layout;
mod library_checker;
mod metadata;
pub mod numbered_cases;
mod package;
mod polygon;
pub mod scores;
#[cfg(test)]
mod tests;
mod yaml;

pub use formats::{read, unpacked};

use crate::judge::cases::{self, Case};
use crate::judge::{NamedFiles, Protocol, TextRules};
use crate::system::process::Limits;
use crate::system::tracker;
use crate::workspace::Workspace;
use crate::workspace::settings::HelperName;
use crate::workspace::solver::Solver;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// `None` is something that the description leaves open.
#[derive(Debug, Default)]
pub struct Problem {
    /// Such as "Kattis package". `None` for a plain folder of cases.
    pub format: Option<&'static str>,
    pub title: Option<String>,
    /// The judge that it is from, where only one has this format.
    pub judge: Option<&'static str>,
    pub time_limit: Option<Duration>,
    pub memory_bytes: Option<u64>,
    pub output_bytes: Option<u64>,
    pub judging: Option<Judging>,
    pub files: NamedFiles,
    /// How often the solver may be run for one case, if a validator asks for more passes.
    pub most_passes: Option<u32>,
    pub cases: Vec<Case>,
    /// What the user should know before trusting the verdicts.
    pub warnings: Vec<String>,
    /// The files and folders that a copy of the package needs, each with its path in the copy.
    pub parts: Vec<(PathBuf, PathBuf)>,
}

/// Who decides whether an output is right.
#[derive(Debug)]
pub enum Judging {
    Text(TextRules),
    Checker(ValidatorSource),
    Interactor {
        interactor: ValidatorSource,
        checker: Option<ValidatorSource>,
    },
    Scorer(HelperName),
    Tester(HelperName),
    /// Why xtask cannot judge as a package asks. A validator in the metadata can stand in.
    Unavailable(String),
}

/// A checker or an interactor that has not been compiled yet.
#[derive(Clone, Debug)]
pub struct ValidatorSource {
    pub name: HelperName,
    /// Where its name starts from, and where it runs.
    pub folder: PathBuf,
    pub protocol: Protocol,
    pub flags: Vec<String>,
    /// Folders with its headers.
    pub include: Vec<PathBuf>,
}

/// Where the solver's cases are: a folder, a package, or a file that lists them.
pub fn fixtures(workspace: &Workspace, solver: &Solver) -> PathBuf {
    match &solver.settings.fixtures {
        Some(path) => solver.folder().join(path),
        None => workspace.fixtures(solver.name()),
    }
}

/// The solver's own problem. What its metadata leaves open comes from its fixtures.
pub fn of(workspace: &Workspace, solver: &Solver) -> Result<Problem> {
    let path = fixtures(workspace, solver);
    let own_folder = workspace.fixtures(solver.name());
    tracker::depend_on_names_below(&own_folder, "");
    let mut stored =
        if path.exists() || path != own_folder { read(&path)? } else { Problem::default() };
    if own_folder.is_dir() && (stored.format.is_some() || path != own_folder) {
        stored.cases.extend(added_cases(&own_folder, &path, stored.format.is_some())?);
    }
    let mut own = metadata::read(solver);
    own.warnings.extend(own.other_limits(&stored));
    own.or(stored).require_judging()
}

/// The user's own cases, and those that `stress` and `fetch` save, which count beside those of the
/// problem at `stored`. That may lie in `own_folder` too, and its cases must not come twice.
fn added_cases(own_folder: &Path, stored: &Path, is_package: bool) -> Result<Vec<Case>> {
    let mut cases = cases::find(own_folder)?.cases;
    if let Ok(stored) = stored.canonicalize()
        && let Ok(inner) = stored.strip_prefix(own_folder.canonicalize()?)
    {
        let stored = own_folder.join(inner);
        let is_beside_package = |case: &Case| is_package && case.input.parent() == Some(&stored);
        cases.retain(|case| !case.input.starts_with(&stored) || is_beside_package(case));
    }
    Ok(cases)
}

/// The problem at `--fixtures`, or else the solver's own.
pub fn chosen(workspace: &Workspace, solver: &Solver, fixtures: Option<&Path>) -> Result<Problem> {
    let Some(path) = fixtures else { return of(workspace, solver) };
    let mut found = read(path)?;
    if found.format.is_none() {
        // A plain folder has more cases of the solver's own problem.
        let own = of(workspace, solver)?;
        if own.is_scored() && found.cases.is_empty() {
            found.cases = cases::bare_inputs(path);
        }
        return Ok(Problem { cases: found.cases, warnings: found.warnings, ..own });
    }
    // A package holds, but for what it leaves open and for a validator that the metadata names.
    let own = metadata::read(solver);
    if !matches!(own.judging, None | Some(Judging::Text(_))) {
        found.give_way_to(&own);
    }
    found.or(own).require_judging()
}

impl Problem {
    /// The solver's limits, with those of this problem in their place.
    pub fn limits(&self, solver: &Solver) -> Limits {
        let own = solver.limits();
        let memory = self.memory_bytes.or(own.memory);
        Limits {
            time: self.time_limit.unwrap_or(own.time),
            memory,
            reserved_memory: own.reserved_memory.and(memory),
            stack: solver.profile.stack.or(memory),
            output: self.output_bytes.unwrap_or(own.output),
        }
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self.judging, Some(Judging::Interactor { .. } | Judging::Tester(_)))
    }

    pub fn is_scored(&self) -> bool {
        matches!(self.judging, Some(Judging::Scorer(_) | Judging::Tester(_)))
    }

    /// A warning if this problem's limits take the place of different ones in a package.
    fn other_limits(&self, package: &Self) -> Option<String> {
        let keys = |problem: &Self| {
            [
                problem.time_limit.map(|time| format!("time-limit-ms = {}", time.as_millis())),
                problem.memory_bytes.map(|bytes| format!("memory-limit-mb = {}", bytes >> 20)),
            ]
        };
        let pairs = keys(self).into_iter().zip(keys(package)).filter_map(|(own, its)| own.zip(its));
        let (own, its): (Vec<String>, Vec<String>) = pairs.filter(|(own, its)| own != its).unzip();
        (!own.is_empty()).then(|| {
            format!("judged with {}, where the problem has {}", own.join(", "), its.join(", "))
        })
    }

    /// This problem, with what it leaves open taken from `other`.
    fn or(mut self, mut other: Self) -> Self {
        if self.judging.is_some() {
            other.give_way_to(&self);
        }
        self.cases.append(&mut other.cases);
        self.warnings.append(&mut other.warnings);
        Self {
            format: self.format.or(other.format),
            title: self.title.or(other.title),
            time_limit: self.time_limit.or(other.time_limit),
            memory_bytes: self.memory_bytes.or(other.memory_bytes),
            output_bytes: self.output_bytes.or(other.output_bytes),
            judging: self.judging.or(other.judging),
            files: NamedFiles {
                input: self.files.input.or(other.files.input),
                output: self.files.output.or(other.files.output),
            },
            most_passes: self.most_passes.or(other.most_passes),
            ..self
        }
    }

    /// Drops this problem's judging for that of `other`. The cases keep their flags only for a
    /// Kattis validator that has none of its own.
    fn give_way_to(&mut self, other: &Self) {
        let takes_flags = matches!(
            &other.judging,
            Some(Judging::Checker(source) | Judging::Interactor { interactor: source, .. })
                if source.protocol == Protocol::Kattis && source.flags.is_empty()
        );
        if let (Some(format), Some(_)) = (self.format, self.judging.take()) {
            self.warnings
                .push(format!("outputs are judged as the metadata says, not as the {format} does"));
        }
        for case in &mut self.cases {
            case.rules.text = None;
            case.rules.validator_flags.take_if(|_| !takes_flags);
        }
    }
}
