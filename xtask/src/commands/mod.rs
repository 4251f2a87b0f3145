//! One file for each command: its flags, its steps, and what it prints.

pub mod add;
pub mod bench;
pub mod bundle;
pub mod completions;
pub mod explain;
pub mod fetch;
pub mod init;
pub mod list;
pub mod new;
pub mod run;
pub mod score;
pub mod stress;
pub mod submit;
pub mod test;
pub mod update;

use crate::judge::Profile;
use crate::workspace::Workspace;
use clap::error::ErrorKind;

/// The judge that `--judge` names. clap cannot check the name, since the workspace defines judges
/// too, but a wrong one is a usage error all the same.
fn chosen_judge(workspace: &Workspace, flag: Option<&str>) -> Result<Option<Profile>, clap::Error> {
    let judge = flag.map(|name| workspace.judges.named(name)).transpose();
    judge.map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error}\n")))
}
