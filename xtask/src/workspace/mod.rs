//! The Cargo workspace around the user, and the places in it.

pub mod cargo_compete;
pub mod link;
pub mod selection;
pub mod settings;
pub mod slug;
pub mod solver;

use crate::judge::Judges;
use crate::system::process::{self, temporary};
use crate::system::tool::Tool;
use crate::system::tracker::{self, Store};
use crate::system::transaction;
use crate::workspace::solver::Solver;
use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Debug)]
pub struct Workspace {
    pub metadata: Metadata,
    pub judges: Judges,
    /// The solutions of cargo-compete contests. Each has the id of its contest.
    binary_solvers: Vec<Package>,
}

impl Workspace {
    /// The workspace of `manifest`, or of the current folder. It knows only its own members.
    pub fn open(manifest: Option<&Path>) -> Result<Self> {
        Self::read(MetadataCommand::new().no_deps(), manifest)
    }

    /// One that knows every dependency too. This is slower, and brings `Cargo.lock` up to date.
    pub fn open_resolved(manifest: Option<&Path>) -> Result<Self> {
        let members_only = Self::open(manifest)?;
        transaction::all_or_nothing(members_only.root(), || {
            // Cargo writes it in place, so a full disk would cut it short.
            transaction::protect(&members_only.root().join("Cargo.lock"))?;
            Self::read(&mut MetadataCommand::new(), manifest)
        })
    }

    fn read(command: &mut MetadataCommand, manifest: Option<&Path>) -> Result<Self> {
        if let Some(manifest) = manifest {
            command.manifest_path(manifest);
        }
        let run = process::output(&command.cargo_command())?;
        ensure!(
            run.succeeded(),
            "Cargo cannot read the project: {}",
            run.stderr_text().trim().trim_start_matches("error: ")
        );
        let metadata = MetadataCommand::parse(run.stdout_text())
            .context("cannot read what Cargo says of the project")?;
        let judges = Judges::new(&metadata.workspace_metadata["judges"]).with_context(|| {
            format!("cannot use {}", metadata.workspace_root.join("Cargo.toml"))
        })?;
        let here = manifest.unwrap_or(Path::new("."));
        let binary_solvers = cargo_compete::solvers(&metadata, &judges, here);
        Ok(Self { metadata, judges, binary_solvers })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// A folder under Cargo's target folder.
    pub fn output(&self, name: &str) -> PathBuf {
        self.metadata.target_directory.as_std_path().join(name)
    }

    /// Where xtask keeps what it can make again.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.output("judge").join(name)
    }

    pub fn store(&self) -> Store {
        Store::new(self.output("judge"))
    }

    /// A folder for large files, which is removed when this command ends.
    pub fn temporary_folder(&self) -> Result<PathBuf> {
        let own_folder = temporary::own_folder_in(&self.scratch("temporary"))?;
        Ok(tempfile::tempdir_in(own_folder)?.keep())
    }

    /// Another command may replace or remove what Cargo has built while this one runs.
    pub fn private_copy(&self, program: &Path) -> Result<PathBuf> {
        let copy = self.temporary_folder()?.join(program.file_name().unwrap_or_default());
        std::fs::copy(program, &copy)
            .with_context(|| format!("cannot copy {}", program.display()))?;
        Ok(copy)
    }

    pub fn fixtures(&self, package: &str) -> PathBuf {
        self.root().join("fixtures").join(package)
    }

    /// In the order of their names.
    pub fn members(&self) -> Vec<&Package> {
        let members = self.metadata.workspace_packages().into_iter();
        members.sorted_by_key(|package| package.name.as_str()).collect()
    }

    pub fn solvers(&self) -> Vec<&Package> {
        let declared = self.members().into_iter().filter(|package| Solver::is_declared(package));
        declared.chain(&self.binary_solvers).collect()
    }

    /// The solvers that `patterns` name, or all of them.
    pub fn choose(&self, patterns: &[String]) -> Result<Vec<&Package>> {
        selection::choose(&self.solvers(), patterns).map_err(|error| {
            let members = self.members();
            let is_named = |member: &&&Package| patterns.contains(&member.name);
            let is_library = |member: &&&Package| {
                !Solver::is_declared(member) && !cargo_compete::is_part(member)
            };
            match members.iter().filter(is_named).find(is_library) {
                Some(member) => anyhow!(
                    "{} is no solver: it has no [package.metadata.solver] table",
                    member.name
                ),
                None => error,
            }
        })
    }

    /// The solver that `pattern` names. With none, the one whose folder the user is in.
    pub fn choose_one(&self, pattern: Option<&str>) -> Result<Solver<'_>> {
        let Some(pattern) = pattern else {
            let choices =
                || format!("name one of the solvers:{}", selection::list(&self.solvers()));
            return Solver::new(self, self.solver_here().with_context(choices)?);
        };
        match self.choose(&[pattern.to_owned()])?[..] {
            [only] => Solver::new(self, only),
            ref several => {
                bail!("`{pattern}` fits more than one solver:{}", selection::list(several))
            }
        }
    }

    pub fn solver_here(&self) -> Option<&Package> {
        selection::at_folder(&self.solvers(), Path::new("."))
    }

    /// Depends on the members' manifests, any of which can keep the workspace from opening.
    pub fn depend_on_members(&self) {
        tracker::depend_on_file(self.root().join("Cargo.toml"));
        let members = self.members().into_iter();
        members.for_each(|member| tracker::depend_on_file(&member.manifest_path));
    }

    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = Tool::cargo().command();
        command.arg(subcommand).current_dir(self.root());
        command
    }
}
