//! The flags of `test`, and what its steps share.

use super::machine::Machine;
use super::report::Report;
use crate::commands::flags::TimeLimit;
use crate::submission::{Builder, Style};
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use std::path::PathBuf;
use std::time::SystemTime;

/// Judge each bundle on its fixtures, then run the Cargo tests.
///
/// Each case gets a verdict: AC, WA, RE, TLE, MLE, OLE or CE. The limits are those in the solver's
/// [package.metadata.solver]. With no name, it takes the solver or the contest whose folder you are
/// in, or else everything, with the tests of the libraries.
/// A library that is named is tested, and every solver that depends on it is judged.
#[derive(Debug, Default, clap::Args)]
pub struct Arguments {
    /// Solvers, contests or libraries [default: those here, or else all]
    #[arg(value_name = "SOLVER")]
    pub(super) solvers: Vec<String>,
    /// Test everything, and xtask and judge-kit too
    #[arg(long, conflicts_with_all = ["solvers", "fixtures", "bundles_only", "case"])]
    pub(super) workspace: bool,
    /// Only judge one solver's bundle, on this case
    #[arg(long, value_name = "NAME")]
    pub(super) case: Option<String>,
    /// Only judge one solver's bundle, on the cases in this folder or problem package
    #[arg(long, value_name = "DIR")]
    pub(super) fixtures: Option<PathBuf>,
    /// Put the submission on the clipboard, if everything passes
    #[arg(long, conflicts_with_all = ["workspace", "keep_unused", "case", "fixtures"])]
    pub(super) copy: bool,
    /// Run again when anything that it read changes
    #[arg(long)]
    pub(super) watch: bool,
    /// For `--watch`: list the inputs in this file
    #[arg(long, hide = true)]
    pub(super) journal: Option<PathBuf>,
    /// For `--watch`: when it began
    #[arg(long, hide = true, value_parser = humantime::parse_rfc3339)]
    pub(super) watching_since: Option<SystemTime>,
    /// Rewrite the snapshots and pictures; never a .out file
    #[arg(long, conflicts_with_all = ["fixtures", "bundles_only", "case", "watch"])]
    pub(super) bless: bool,
    /// Leave out the Cargo tests
    #[arg(long)]
    bundles_only: bool,
    #[command(flatten)]
    pub(super) time_limit: TimeLimit,
    #[command(flatten)]
    pub(super) style: Style,
}

impl Arguments {
    /// Whether the user has picked the cases, so that nothing else is checked.
    pub(super) fn picks_cases(&self) -> bool {
        self.fixtures.is_some() || self.case.is_some()
    }

    pub(super) fn runs_cargo_tests(&self) -> bool {
        !self.bundles_only && !self.picks_cases()
    }
}

pub struct Tester<'a> {
    pub workspace: &'a Workspace,
    pub builder: Builder<'a>,
    pub arguments: &'a Arguments,
    pub machine: Machine,
    /// Only then are there first results, and cases that run side by side.
    pub is_one_solver: bool,
}

/// The test of one solver. Each of its steps is a method, in the file of that step.
#[derive(Clone, Copy)]
pub struct SolverTest<'a> {
    pub tester: &'a Tester<'a>,
    pub solver: &'a Solver<'a>,
    pub report: &'a Report<'a>,
}
