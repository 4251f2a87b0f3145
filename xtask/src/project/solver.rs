//! A package that solves a problem, with its checked settings.

use super::settings::Settings;
use super::workspace::Workspace;
use crate::judge::Profile;
use crate::process::Limits;
use anyhow::{Context, Result, bail};
use cargo_metadata::{Package, Target};
use itertools::Itertools;
use std::path::Path;

const OUTPUT_LIMIT: u64 = 64 << 20;

#[derive(Debug)]
pub struct Solver<'a> {
    pub package: &'a Package,
    pub settings: Settings,
    pub profile: Profile,
}

impl<'a> Solver<'a> {
    pub fn is_declared(package: &Package) -> bool {
        package.metadata.get("solver").is_some()
    }

    /// A package with no table gets the defaults.
    pub fn new(workspace: &Workspace, package: &'a Package) -> Result<Self> {
        Self::checked(workspace, package)
            .with_context(|| format!("in [package.metadata.solver] of {}", package.manifest_path))
    }

    fn checked(workspace: &Workspace, package: &'a Package) -> Result<Self> {
        let settings = match package.metadata.get("solver") {
            Some(table) => Settings::parse(table)?,
            None => Settings::default(),
        };
        let profile = match &settings.judge {
            Some(name) => workspace.judges.named(name)?,
            None => Profile::for_edition(package.edition.as_str().parse()?),
        };
        Ok(Self { package, settings, profile })
    }

    pub fn name(&self) -> &'a str {
        self.package.name.as_str()
    }

    pub fn folder(&self) -> &'a Path {
        folder_of(self.package)
    }

    pub fn limits(&self) -> Limits {
        let memory = self.settings.memory_limit_bytes();
        Limits {
            time: self.settings.time_limit(),
            memory: Some(memory),
            reserved_memory: self.profile.counts_reserved_memory.then_some(memory),
            stack: Some(self.stack_bytes()),
            output: OUTPUT_LIMIT,
        }
    }

    /// Where the judge's stack is not known, it may take the whole memory limit.
    pub fn stack_bytes(&self) -> u64 {
        self.profile.stack.unwrap_or(self.settings.memory_limit_bytes())
    }

    pub fn has_binary(&self) -> bool {
        self.package.targets.iter().any(Target::is_bin)
    }

    /// Whether it names a `function` and has no binary, so that xtask must supply its `main`.
    pub fn is_only_a_function(&self) -> bool {
        self.settings.function.is_some() && !self.has_binary()
    }

    /// The binary called `name`, or else the one that `cargo run` would take.
    pub fn binary(&self, name: Option<&str>) -> Result<&'a Target> {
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

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}
