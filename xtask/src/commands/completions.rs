//! `cargo xtask completions`: a shell's script for completing commands and flags.

use anyhow::{Context, Result};
use clap_complete::Shell;
use std::io::Write;

/// Print the script with which a shell completes the commands and flags of an installed `xtask`.
///
/// For bash, add `source <(xtask completions bash)` to ~/.bashrc.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut command_line: clap::Command) -> Result<()> {
    // The library panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command_line, "xtask", &mut script);
    std::io::stdout().write_all(&script).context("cannot print the script")
}
