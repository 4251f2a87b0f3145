//! The Cargo workspace around the user, and the places in it.

pub mod cargo_compete;
pub mod link;
pub mod listed;
pub mod selection;
pub mod settings;
pub mod slug;
pub mod solver;

use crate::judge::Judges;
use crate::system::cargo_build::Plan;
use crate::system::process;
use crate::system::tool::Tool;
use crate::system::tracker::{self, Store};
use crate::system::{files, transaction};
use anyhow::{Context, Result, anyhow, ensure};
use cargo_compete::ContestProblem;
use cargo_metadata::{Metadata, MetadataCommand, Package, PackageId};
use itertools::Itertools;
use listed::{Listed, is_solver};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Workspace {
    pub metadata: Metadata,
    pub judges: Judges,
    /// Of the cargo-compete contest whose folder the user is in, or else of all such contests.
    contest_problems: Vec<(PackageId, ContestProblem)>,
}

impl Workspace {
    /// The workspace of `manifest`, or of the current folder. It knows only its own members.
    pub fn open(manifest: Option<&Path>) -> Result<Self> {
        // Most commands ask for it next, and it takes about as long.
        std::thread::spawn(|| Tool::rustc(None));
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
        let contest_problems = contest_problems(&metadata, manifest.unwrap_or(Path::new(".")));
        Ok(Self { metadata, judges, contest_problems })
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
        Ok(self.store().staging_folder()?.keep())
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

    pub fn solvers(&self) -> Vec<Listed<'_>> {
        let packages = self.members().into_iter().filter(|package| is_solver(package));
        let problems = self.contest_problems.iter().map(|(contest, problem)| Listed {
            name: &problem.program.name,
            package: &self.metadata[contest],
            compete: Some(problem),
        });
        packages.map(Listed::of).chain(problems).collect()
    }

    /// The members that are neither solvers nor contests.
    pub fn libraries(&self) -> Vec<&Package> {
        let mut members = self.members();
        members.retain(|member| !is_solver(member) && !cargo_compete::is_contest(member));
        members
    }

    /// The solvers that `patterns` name, or all of them.
    pub fn choose(&self, patterns: &[String]) -> Result<Vec<Listed<'_>>> {
        let last_contest = fs::read_to_string(self.last_contest_file()).ok();
        selection::choose(&self.solvers(), patterns, last_contest.as_deref()).map_err(|error| {
            match self.libraries().iter().find(|library| patterns.contains(&library.name)) {
                Some(library) => anyhow!(
                    "{} is no solver: it has no [package.metadata.solver] table",
                    library.name
                ),
                None => error,
            }
        })
    }

    pub fn solver_here(&self) -> Option<Listed<'_>> {
        self.solvers_here().into_iter().exactly_one().ok()
    }

    /// Those of the solver's or the contest's folder that the user is in.
    pub fn solvers_here(&self) -> Vec<Listed<'_>> {
        selection::here(&self.solvers())
    }

    /// From now on, a problem's letter alone means that problem of this contest.
    pub fn remember_contest(&self, contest: &str) -> Result<()> {
        files::save(&self.last_contest_file(), contest.as_bytes())
    }

    /// Two checkouts may share a target folder.
    fn last_contest_file(&self) -> PathBuf {
        self.scratch("last-contest").join(tracker::fingerprint(self.root()))
    }

    /// Depends on the members' manifests, any of which can keep the workspace from opening.
    pub fn depend_on_members(&self) {
        tracker::depend_on_file(self.root().join("Cargo.toml"));
        let members = self.members().into_iter();
        members.for_each(|member| tracker::depend_on_file(&member.manifest_path));
    }

    pub fn plan(&self, profile: &'static str) -> Plan {
        Plan::new(self.root(), self.store(), profile)
    }
}

fn contest_problems(metadata: &Metadata, here: &Path) -> Vec<(PackageId, ContestProblem)> {
    let members = metadata.workspace_packages().into_iter();
    let mut contests =
        members.filter(|member| cargo_compete::is_contest(member)).map(Listed::of).collect_vec();
    if let Some(current) = selection::at_folder(&contests, here) {
        contests = vec![current];
    }
    let problems_of = |contest: Listed| {
        let id = contest.package.id.clone();
        std::iter::repeat(id).zip(cargo_compete::problems(contest.package))
    };
    contests.into_iter().flat_map(problems_of).collect()
}
