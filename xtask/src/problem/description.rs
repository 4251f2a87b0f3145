//! The one description of a problem, which every format is read into.

use super::layout::HelperLayout;
use crate::judge::cases::Case;
use crate::judge::{Protocol, TextRules};
use crate::system::process::Limits;
use crate::system::ui;
use crate::workspace::settings::{HelperName, Settings};
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::time::Duration;

const USUAL_OUTPUT_BYTES: u64 = 64 << 20;

/// `None` is something that the description leaves open.
#[derive(Debug, Default)]
pub struct Problem {
    /// Such as "Kattis package". `None` for a plain folder of cases.
    pub format: Option<&'static str>,
    /// Its title, judge, limits and named files, as a solver's metadata would have them.
    pub settings: Settings,
    pub output_bytes: Option<u64>,
    pub judging: Option<Judging>,
    /// How often the solver may be run for one case, if a validator asks for more passes.
    pub most_passes: Option<u32>,
    pub cases: Vec<Case>,
    /// What looks like a case, where the package's format has none.
    pub strays: Vec<Case>,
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
    Unavailable(anyhow::Error),
}

/// A checker or an interactor that has not been compiled yet.
#[derive(Debug)]
pub struct ValidatorSource {
    pub name: HelperName,
    /// Where its name starts from, and where it runs.
    pub folder: PathBuf,
    pub protocol: Protocol,
    pub flags: Vec<String>,
    /// `None` for one of the user's own.
    pub build: Option<PackageBuild>,
}

/// How a package's own judge compiles C++.
#[derive(Debug, Default, Hash)]
pub struct PackageBuild {
    /// Such as `gnu++17`.
    pub standard: String,
    pub defines_online_judge: bool,
    /// Folders with its headers.
    pub include: Vec<PathBuf>,
}

impl Problem {
    /// What its settings leave open comes from the solver's judge.
    pub fn limits(&self, Solver { profile, .. }: &Solver) -> Limits {
        let memory = Some(self.settings.memory_mb(profile) << 20);
        Limits {
            time: Duration::from_millis(self.settings.time_ms(profile)),
            memory,
            reserved_memory: memory.filter(|_| profile.counts_reserved_memory),
            stack: Some(self.settings.stack_bytes(profile)),
            output: self.output_bytes.unwrap_or(USUAL_OUTPUT_BYTES),
        }
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self.judging, Some(Judging::Interactor { .. } | Judging::Tester(_)))
    }

    /// Whether it is interactive, and nothing here can play the other side.
    pub fn lacks_interactor(&self) -> bool {
        self.settings.interactive && !self.is_interactive()
    }

    pub fn is_scored(&self) -> bool {
        matches!(self.judging, Some(Judging::Scorer(_) | Judging::Tester(_)))
    }

    /// Each with its role, the interactor first.
    pub(super) fn validators(&self) -> Vec<(&'static str, &ValidatorSource)> {
        match &self.judging {
            Some(Judging::Checker(checker)) => vec![("checker", checker)],
            Some(Judging::Interactor { interactor, checker }) => ["interactor", "checker"]
                .into_iter()
                .zip([interactor].into_iter().chain(checker))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// What a package comes to, for the user to check. It names each program that will be run.
    pub fn summary(&self, solver: &Solver) -> Option<String> {
        let (time, memory) =
            (self.settings.time_ms(&solver.profile), self.settings.memory_mb(&solver.profile));
        let mut lines = vec![format!("a {}, with {time} ms and {memory} MiB", self.format?)];
        for (role, source) in self.validators() {
            lines.extend(source.path().map(|path| format!("the {role} {}", ui::path(&path))));
        }
        Some(lines.join("\n"))
    }

    /// Refuses one that cannot be judged, and names the files that will not be.
    pub fn ready(mut self) -> Result<Self> {
        let format = self.format.unwrap_or("problem");
        if let Some(Judging::Unavailable(cause)) = &self.judging {
            bail!("cannot use the {format}: {cause:#}");
        }
        let strays = self.strays.drain(..).map(|case| ui::path(&case.input)).join(", ");
        if !strays.is_empty() {
            self.warnings.push(format!("left out, as no cases of the {format}: {strays}"));
        }
        Ok(self)
    }

    /// Those of `names` that exist.
    pub(super) fn add_parts(&mut self, root: &Path, names: &[impl AsRef<Path>]) {
        let parts = names.iter().map(|name| (root.join(name), name.as_ref().to_owned()));
        self.parts.extend(parts.filter(|(path, _)| path.exists()));
    }
}

impl Judging {
    pub(super) fn by_validators(
        interactor: Option<ValidatorSource>,
        checker: Option<ValidatorSource>,
    ) -> Option<Self> {
        match interactor {
            Some(interactor) => Some(Self::Interactor { interactor, checker }),
            None => checker.map(Self::Checker),
        }
    }
}

impl ValidatorSource {
    /// For a file or a folder. One that xtask could not run is refused now.
    pub(super) fn in_package(path: &Path, protocol: Protocol, build: PackageBuild) -> Result<Self> {
        HelperLayout::of(path).context("cannot run its validator")?;
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let name =
            HelperName::File(Path::new(".").join(path.strip_prefix(folder)?).display().to_string());
        Ok(Self { name, folder: folder.into(), protocol, flags: Vec::new(), build: Some(build) })
    }

    /// `None` for a command.
    pub fn path(&self) -> Option<PathBuf> {
        let HelperName::File(name) = &self.name else { return None };
        Some(self.folder.join(name).components().collect())
    }
}
