//! Flags that several commands take.

use crate::judge::{Judge, MOST_TIME_MS, Profile};
use crate::workspace::Workspace;
use clap::error::ErrorKind;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct TimeLimit {
    /// Use this time limit, in place of the problem's
    #[arg(long = "time-limit", value_name = "MS")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MOST_TIME_MS))]
    pub milliseconds: Option<u64>,
}

impl TimeLimit {
    pub fn applied_to(self, mut judge: Judge) -> Judge {
        judge.limits.time = self.or(judge.limits.time);
        judge
    }

    pub fn or(self, usual: Duration) -> Duration {
        self.milliseconds.map_or(usual, Duration::from_millis)
    }
}

/// The judge that `--judge` names. clap cannot check the name, since the workspace defines judges
/// too, but a wrong one is a usage error all the same.
pub fn chosen_judge(
    workspace: &Workspace,
    flag: Option<&str>,
) -> Result<Option<Profile>, clap::Error> {
    let judge = flag.map(|name| workspace.judges.named(name)).transpose();
    judge.map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error}\n")))
}
