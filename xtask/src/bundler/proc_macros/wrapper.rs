//! As Cargo's `RUSTC_WRAPPER`, has the calls of procedural macros logged in each crate.
//!
//! The compiler's processes are Cargo's children, so they are under Cargo's limits already.

use super::entry_points::{self, RECORDER};
use crate::system::cargo_build::Plan;
use crate::system::tracker::fingerprint;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

/// Asks for the logs. Its value changes with the recorder.
const VERSION_VARIABLE: &str = "XTASK_MACRO_RECORDER";
/// Tells the recorder where to write.
pub const LOG_VARIABLE: &str = "XTASK_MACRO_LOG";

/// The same build, with the logs.
pub fn recording(plan: Plan) -> Plan {
    plan.variable(VERSION_VARIABLE, fingerprint((RECORDER, include_str!("entry_points.rs"))))
}

/// A crate's log lies beside the list of its inputs that rustc writes.
pub fn log_beside(dep_info: &Path) -> PathBuf {
    dep_info.with_extension("macros")
}

/// Makes one of Cargo's calls of the compiler.
pub fn compile_and_record_macros(rustc: OsString, arguments: Vec<OsString>) -> Result<ExitStatus> {
    let invocation = Invocation { rustc, arguments };
    match std::env::var(VERSION_VARIABLE) {
        Ok(version) => invocation.compile(&version),
        Err(_) => invocation.command_without(|_| false).status().context("cannot run rustc"),
    }
}

#[derive(Debug)]
struct Invocation {
    rustc: OsString,
    arguments: Vec<OsString>,
}

impl Invocation {
    fn compile(&self, version: &str) -> Result<ExitStatus> {
        let mut as_asked = self.command_without(|_| false);
        if let Some(dep_info) = self.dep_info() {
            if self.value_of("--crate-type") == Some("proc-macro")
                && let Some(root) = self.root_file()
                && self.build_with_recorder(root)?.success()
                && self.list_inputs()?.success()
            {
                // Cargo builds a crate again when a variable in this list changes.
                let mut list = fs::OpenOptions::new().append(true).open(dep_info)?;
                writeln!(list, "\n# env-dep:{VERSION_VARIABLE}={version}")?;
                return Ok(ExitStatus::default());
            }
            let log = log_beside(&dep_info);
            fs::write(&log, "").with_context(|| format!("cannot write {}", log.display()))?;
            as_asked.env(LOG_VARIABLE, log);
        }
        // A macro crate with errors ends here too, so they are reported in its own source.
        as_asked.status().context("cannot run rustc")
    }

    /// The changed root file goes in through stdin, and the user's stays untouched. The compiler
    /// then looks for the other modules in the current folder.
    fn build_with_recorder(&self, root: &Path) -> Result<ExitStatus> {
        let source = entry_points::with_recorder(&fs::read_to_string(root)?);
        let mut rustc = self.command_without(|word| is_emit(word) || Path::new(word) == root);
        rustc.args(["-", "--emit=link"]).stdin(Stdio::piped()).stderr(Stdio::null());
        if self.value_of("--cap-lints").is_none() {
            rustc.arg("--cap-lints=allow");
        }
        let folder = std::path::absolute(root)?.with_file_name("");
        let mut rustc = rustc.current_dir(folder).spawn().context("cannot run rustc")?;
        rustc.stdin.take().context("rustc has no stdin")?.write_all(source.as_bytes())?;
        Ok(rustc.wait()?)
    }

    /// Writes the list from which Cargo knows when to build again, with the real paths in it.
    fn list_inputs(&self) -> Result<ExitStatus> {
        let mut rustc = self.command_without(is_emit);
        rustc.arg("--emit=dep-info").stderr(Stdio::null()).status().context("cannot run rustc")
    }

    fn command_without(&self, is_left_out: impl Fn(&OsString) -> bool) -> Command {
        let mut command = Command::new(&self.rustc);
        command.args(self.arguments.iter().filter(|word| !is_left_out(word)));
        command
    }

    /// `None` where Cargo or a build script only asks the compiler a question.
    fn dep_info(&self) -> Option<PathBuf> {
        let suffix = self.words().find_map(|word| word.strip_prefix("extra-filename="))?;
        let name = format!("{}{suffix}.d", self.value_of("--crate-name")?);
        Some(Path::new(self.value_of("--out-dir")?).join(name))
    }

    /// Cargo puts it before `--error-format`.
    fn root_file(&self) -> Option<&Path> {
        self.words().take_while(|word| !word.starts_with("--error-format")).last().map(Path::new)
    }

    fn value_of(&self, flag: &str) -> Option<&str> {
        self.words().skip_while(|word| *word != flag).nth(1)
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.arguments.iter().filter_map(|word| word.to_str())
    }
}

fn is_emit(word: &OsString) -> bool {
    word.to_string_lossy().starts_with("--emit=")
}
