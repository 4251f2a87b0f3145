//! Learns how Cargo calls rustc for one target.
//!
//! Cargo starts xtask as its `RUSTC_WRAPPER`, in the form `xtask RUSTC ARGUMENTS..`, and `cargo rustc`
//! adds a mark to the arguments of that target. The wrapper writes the marked call down and fails
//! it, so Cargo builds only the dependencies.

use crate::system::{files, platform};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};
use std::{env, fs};

pub const MARK: &str = "--xtask-takes-over";
/// Tells xtask that it is the wrapper, and where to write.
pub const RECORD_VARIABLE: &str = "XTASK_CALL_RECORD";

/// They say where the outputs go and in what form, which whoever repeats the call decides.
const OUTPUT_FLAGS: [&str; 6] =
    ["--out-dir=", "--emit=", "--json=", "-Cincremental=", "-Cextra-filename=", MARK];

#[derive(Debug, Hash, Serialize, Deserialize)]
pub struct CompilerCall {
    pub rustc: PathBuf,
    /// A flag and its value are one word here, as in `--cfg=feature="std"` and `-Copt-level=3`.
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    variables: Vec<(String, String)>,
}

impl CompilerCall {
    /// `None` if Cargo did not get as far as the marked call.
    pub fn read(record: &Path) -> Option<Self> {
        let mut call: Self = files::read_json(record)?;
        // Only what Cargo set is kept. `cargo xtask` has a package's variables of its own.
        call.variables.retain(|(name, value)| {
            let is_for_one_run = name.starts_with("XTASK_")
                || name == "CARGO_MAKEFLAGS"
                || name == platform::TEMPORARY_FOLDER_VARIABLE;
            let is_inherited = env::var_os(name).is_some_and(|own| own == **value);
            !is_for_one_run && (!is_inherited || name.starts_with("CARGO_PKG_"))
        });
        Some(call)
    }

    /// With no arguments yet.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.rustc);
        command.current_dir(&self.folder).envs(self.variables.clone());
        command
    }

    /// The values of a flag such as `--cfg=`.
    pub fn values_of<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        self.arguments.iter().filter_map(move |word| word.strip_prefix(flag))
    }
}

/// Does the wrapper's work, and has `compile` make each call that is not the marked one. `None` if
/// this process is not the wrapper.
pub fn serve_as_wrapper(
    compile: fn(OsString, Vec<OsString>) -> Result<ExitStatus>,
) -> Option<Result<ExitCode>> {
    let record = env::var_os(RECORD_VARIABLE)?;
    let mut words = env::args_os().skip(1);
    let (rustc, arguments) = (words.next()?, words.collect::<Vec<_>>());
    if arguments.iter().any(|word| word == MARK) {
        return Some(write_down(rustc, &arguments, record.as_ref()).map(|()| ExitCode::FAILURE));
    }
    let status = compile(rustc, arguments);
    Some(status.map(|status| if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }))
}

fn write_down(rustc: OsString, arguments: &[OsString], record: &Path) -> Result<()> {
    let text = |word: &OsString| word.to_string_lossy().into_owned();
    let mut arguments = with_values_joined(arguments.iter().map(text));
    arguments.retain(|word| !OUTPUT_FLAGS.iter().any(|flag| word.starts_with(flag)));
    let call = CompilerCall {
        rustc: rustc.into(),
        arguments,
        folder: env::current_dir()?,
        variables: env::vars_os().map(|(name, value)| (text(&name), text(&value))).collect(),
    };
    fs::write(record, serde_json::to_vec(&call)?).context("cannot write down Cargo's call")
}

fn with_values_joined(mut words: impl Iterator<Item = String>) -> Vec<String> {
    let mut joined = Vec::new();
    while let Some(flag) = words.next() {
        let separator = match flag.as_str() {
            "-C" | "-L" | "-l" => "",
            "--cfg" | "--check-cfg" | "--crate-name" | "--crate-type" | "--extern"
            | "--out-dir" | "--target" => "=",
            _ => {
                joined.push(flag);
                continue;
            }
        };
        joined.push(format!("{flag}{separator}{}", words.next().unwrap_or_default()));
    }
    joined
}
