//! As Cargo's `RUSTC_WRAPPER`, has the calls of procedural macros logged in each crate.
//! And it answers build scripts as a stable compiler, which every judge has.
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

/// With this value, a nightly compiler takes only what a stable one does.
const CHANNEL_VARIABLE: &str = "RUSTC_BOOTSTRAP";
const STABLE: &str = "-1";

/// The same build, with the logs and with no unstable features.
pub fn recording(plan: Plan) -> Plan {
    plan.variable(VERSION_VARIABLE, fingerprint((RECORDER, include_str!("entry_points.rs"))))
        // For the compiler and the build scripts. Cargo itself keeps its unstable features.
        .option("--config", format!("env.{CHANNEL_VARIABLE}.value='{STABLE}'"))
        .option("--config", format!("env.{CHANNEL_VARIABLE}.force=true"))
}

/// A crate's log lies beside the list of its inputs that rustc writes.
pub fn log_beside(dep_info: &Path) -> PathBuf {
    dep_info.with_extension("macros")
}

/// Makes one of Cargo's calls of the compiler.
pub fn compile_and_record_macros(rustc: OsString, arguments: Vec<OsString>) -> Result<ExitStatus> {
    let invocation = Invocation { rustc, arguments };
    match std::env::var(VERSION_VARIABLE) {
        Ok(version) => match invocation.dep_info() {
            Some(dep_info) => invocation.compile(&dep_info, &version),
            None => invocation.answer_as_stable(),
        },
        Err(_) => invocation.command_without(|_| false).status().context("cannot run rustc"),
    }
}

#[derive(Debug)]
struct Invocation {
    rustc: OsString,
    arguments: Vec<OsString>,
}

impl Invocation {
    fn compile(&self, dep_info: &Path, version: &str) -> Result<ExitStatus> {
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
        let log = log_beside(dep_info);
        fs::write(&log, "").with_context(|| format!("cannot write {}", log.display()))?;
        // A macro crate with errors ends here too, so they are reported in its own source.
        self.command_without(|_| false).env(LOG_VARIABLE, log).status().context("cannot run rustc")
    }

    /// A build script reads the version, or tries to compile an unstable feature.
    fn answer_as_stable(&self) -> Result<ExitStatus> {
        let mut rustc = Command::new(&self.rustc);
        rustc.args(&self.arguments).env(CHANNEL_VARIABLE, STABLE);
        if !self.words().any(|word| ["-V", "-vV", "--version"].contains(&word)) {
            return rustc.status().context("cannot run rustc");
        }
        let answer = rustc.stderr(Stdio::inherit()).output().context("cannot run rustc")?;
        let version = String::from_utf8_lossy(&answer.stdout).replace("-nightly", "");
        std::io::stdout().write_all(version.as_bytes())?;
        Ok(answer.status)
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
        // Cargo's own unstable features need such flags.
        if self.words().any(|word| word.starts_with("-Z")) {
            command.env(CHANNEL_VARIABLE, "1");
        }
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
