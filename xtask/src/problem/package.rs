//! What the readers of all package formats share.

use super::{Judging, Problem, ValidatorSource};
use crate::judge::cases::plain_text;
use crate::judge::{MOST_MEMORY_MB, MOST_TIME_MS, Protocol};
use crate::problem::layout::Layout;
use crate::system::{tracker, ui};
use crate::workspace::settings::HelperName;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;

impl Problem {
    /// Those of `names` that exist.
    pub(super) fn add_parts(
        &mut self,
        root: &Path,
        names: impl IntoIterator<Item = impl AsRef<Path>>,
    ) {
        let parts = names.into_iter().map(|name| (root.join(&name), name.as_ref().to_owned()));
        self.parts.extend(parts.filter(|(path, _)| path.exists()));
    }

    /// What a package comes to, for the user to check. It names each program that will be run.
    pub fn summary(&self, solver: &Solver) -> Option<String> {
        let limits = self.limits(solver);
        let (time, memory) = (limits.time.as_millis(), limits.memory.unwrap_or_default() >> 20);
        let mut lines = vec![format!("a {}, with {time} ms and {memory} MiB", self.format?)];
        let (interactor, checker) = match &self.judging {
            Some(Judging::Checker(checker)) => (None, Some(checker)),
            Some(Judging::Interactor { interactor, checker }) => {
                (Some(interactor), checker.as_ref())
            }
            _ => (None, None),
        };
        for (role, source) in [("interactor", interactor), ("checker", checker)] {
            let path = source.and_then(ValidatorSource::path);
            lines.extend(path.map(|path| format!("the {role} {}", ui::path(&path))));
        }
        Some(lines.join("\n"))
    }

    pub fn require_judging(self) -> Result<Self> {
        if let Some(Judging::Unavailable(cause)) = &self.judging {
            anyhow::bail!("cannot use the {}: {cause}", self.format.unwrap_or("problem"));
        }
        Ok(self)
    }

    /// Holds a package to what the metadata is held to.
    pub(super) fn checked(self) -> Result<Self> {
        ensure!(
            self.time_limit
                .is_none_or(|time| (1..=MOST_TIME_MS.into()).contains(&time.as_millis())),
            "its time limit must be from 1 to {MOST_TIME_MS} ms"
        );
        ensure!(
            self.memory_bytes.is_none_or(|bytes| (1..=MOST_MEMORY_MB).contains(&(bytes >> 20))),
            "its memory limit must be from 1 to {MOST_MEMORY_MB} MiB"
        );
        ensure!(
            !self.is_interactive() || self.files == Default::default(),
            "it is interactive through named files, which xtask cannot judge"
        );
        self.files.check()?;
        Ok(self)
    }
}

impl Judging {
    pub(super) fn unavailable(cause: anyhow::Error) -> Self {
        Self::Unavailable(format!("{cause:#}"))
    }
}

impl ValidatorSource {
    /// For a file or a folder. One that xtask could not run is refused now.
    pub(super) fn in_package(program: &Path, protocol: Protocol) -> Result<Self> {
        Layout::of(program).context("cannot run its validator")?;
        let (folder, name) = match program.is_dir() {
            true => (program, ".".into()),
            false => {
                let name = program.file_name().unwrap_or_default().to_string_lossy();
                (program.parent().unwrap_or(program), name.into_owned())
            }
        };
        let (name, folder) = (HelperName::File(name), folder.to_owned());
        Ok(Self { name, folder, protocol, flags: Vec::new(), include: Vec::new() })
    }

    /// `None` for a command.
    pub fn path(&self) -> Option<PathBuf> {
        let HelperName::File(name) = &self.name else { return None };
        Some(self.folder.join(name).components().collect())
    }
}

pub fn read_text(file: &Path) -> Result<String> {
    let bytes = tracker::read(file).with_context(|| format!("cannot read {}", ui::path(file)))?;
    Ok(String::from_utf8_lossy(&plain_text(bytes)).into_owned())
}

/// Such as `2.5`.
pub fn seconds(text: &str) -> Result<Duration> {
    let time =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.with_context(|| format!("the time limit {:?} is no number of seconds", text.trim()))
}
