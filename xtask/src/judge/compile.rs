//! Compiles one file with bare rustc, as a judge does.

use super::profile::Profile;
use crate::system::tool::Tool;
use crate::system::tracker::{Key, Store, fingerprint};
use crate::system::{files, platform, process};
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use itertools::Itertools;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const SOURCE_FILE: &str = "Main.rs";
const LLVM_IR_FILE: &str = "Main.ll";
/// The state of an incremental analysis takes tens of megabytes.
const KEPT_ANALYSES: usize = 6;

/// The variables that a compiler needs to start and to find its linker, with `*` for any ending.
/// All others are the user's, and `option_env!` must not see them.
#[rustfmt::skip]
const TOOLCHAIN_VARIABLES: [&str; 20] = [
    "PATH", "PATHEXT", "HOME", "TMPDIR", "RUSTUP_*",
    // Linux and macOS
    "LD_LIBRARY_PATH", "LIBRARY_PATH", "NIX_*", "SDKROOT", "DEVELOPER_DIR",
    // Windows
    "SYSTEMROOT", "SYSTEMDRIVE", "USERPROFILE", "TEMP", "TMP", "PROGRAMDATA", "PROGRAMFILES*", "LIB",
    "VCINSTALLDIR", "VSCMD_*",
];

#[derive(Clone, Debug)]
pub struct Rustc {
    pub tool: Tool,
    pub(super) store: Store,
}

/// One file, and what its judge has.
#[derive(Debug)]
pub struct Source {
    pub text: String,
    pub profile: Profile,
    /// The flags that bring in the judge's crates.
    pub crate_flags: Vec<String>,
}

#[derive(Debug)]
pub struct CompilerOutput {
    pub diagnostics: Vec<Diagnostic>,
    /// `None` if there were errors, or if it was not asked for.
    pub llvm_ir: Option<String>,
}

impl Rustc {
    /// `program`, or else the compiler that Cargo uses.
    pub fn find(program: Option<&Path>, store: Store) -> Result<Self> {
        Ok(Self { tool: Tool::rustc(program)?, store })
    }

    /// Compiles with the judge's command, and returns the program.
    ///
    /// `slot` says what the program is for. The store keeps only the latest ones for each slot.
    pub fn build(&self, slot: &str, source: &Source, stack_bytes: u64) -> Result<PathBuf> {
        // The standard library's debug information would be nine tenths of the program.
        let mut flags = vec!["-Cstrip=debuginfo".to_owned()];
        flags.extend(source.profile.flags.iter().map(ToString::to_string));
        flags.extend(platform::stack_flags(stack_bytes));
        let key = self.key(slot, source, &flags).with_suffix(EXE_SUFFIX);
        self.store.file(&key, |program| {
            let folder = program.with_file_name("");
            let run = process::output(self.command(source, &folder)?.args(&flags))?;
            ensure!(run.succeeded(), "rustc failed:\n{}", run.stderr_text().trim_end());
            Ok(fs::rename(folder.join(format!("Main{EXE_SUFFIX}")), program)?)
        })
    }

    /// Runs the compiler for its messages, and for the LLVM IR if the flags ask for it.
    ///
    /// The result is not kept: IR takes megabytes, and the bundle that it checks is kept instead.
    pub fn analyse(&self, source: &Source, flags: &[String]) -> Result<CompilerOutput> {
        self.analyse_in(self.store.staging_folder()?.path(), source, flags)
    }

    /// The same, but the compiler redoes only what differs from the last source of this `family`.
    pub fn analyse_incrementally(
        &self,
        family: &str,
        source: &Source,
        flags: &[String],
    ) -> Result<CompilerOutput> {
        let Source { profile, crate_flags, .. } = source;
        let name =
            fingerprint((family, &self.tool, profile.edition, profile.cfgs, crate_flags, flags));
        let _lock = self.store.lock(&format!("analysis-{name}"))?;
        let folder =
            files::among_latest(&self.store.folder().join("analyses"), &name, KEPT_ANALYSES);
        let incremental = [flags, &["-Cincremental=state".into()]].concat();
        fs::create_dir_all(&folder)?;
        let has_no_place = |message: &Diagnostic| {
            message.level == DiagnosticLevel::Error && message.spans.is_empty()
        };
        match self.analyse_in(&folder, source, &incremental) {
            Ok(output) if !output.diagnostics.iter().any(has_no_place) => Ok(output),
            // The fault may be the state's. Another program may have removed a part of it, and Rust
            // 1.75 crashes or misses a file where the IR would be the same as before.
            _ => {
                let _ = fs::remove_dir_all(&folder);
                self.analyse(source, flags)
            }
        }
    }

    pub(super) fn analyse_in(
        &self,
        folder: &Path,
        source: &Source,
        flags: &[String],
    ) -> Result<CompilerOutput> {
        let mut command = self.command(source, folder)?;
        command.args(["--error-format=json", "-Cdebug-assertions=off"]).args(flags);
        let run = process::output(&command)?;

        let messages = run.stderr_text();
        let mut diagnostics: Vec<Diagnostic> =
            messages.lines().flat_map(serde_json::from_str).collect();
        diagnostics.retain(|diagnostic| !diagnostic.message.starts_with("aborting due to"));
        let has_error = diagnostics.iter().any(|message| message.level == DiagnosticLevel::Error);
        let has_crashed = messages.contains("the compiler unexpectedly panicked");
        ensure!(run.succeeded() || has_error && !has_crashed, "rustc failed:\n{messages}");
        let llvm_ir = fs::read_to_string(folder.join(LLVM_IR_FILE)).ok();
        // A later run in this folder must not take it for its own.
        let _ = fs::remove_file(folder.join(LLVM_IR_FILE));
        Ok(CompilerOutput { diagnostics, llvm_ir: llvm_ir.filter(|_| run.succeeded()) })
    }

    fn key(&self, slot: &str, source: &Source, flags: &[String]) -> Key {
        let Source { text, profile, crate_flags } = source;
        let is_read = |name: &OsStr| text.contains(&format!("\"{}\"", name.display()));
        let variables =
            std::env::vars_os().filter(|(name, _)| is_for_toolchain(name) && is_read(name));
        let variables = variables.sorted().collect_vec();
        let judge = (profile.edition, profile.cfgs, crate_flags);
        Key::new((slot, flags), (&self.tool, text, judge, variables))
    }

    /// Writes the source into `folder`, and gives the command that compiles it there.
    fn command(&self, source: &Source, folder: &Path) -> Result<Command> {
        fs::write(folder.join(SOURCE_FILE), &source.text)?;
        let mut command = self.tool.command();
        command.current_dir(folder).arg(SOURCE_FILE).args(&source.crate_flags);
        command.arg(format!("--edition={}", source.profile.edition));
        command.args(source.profile.cfg_flags());
        for (name, _) in std::env::vars_os().filter(|(name, _)| !is_for_toolchain(name)) {
            command.env_remove(name);
        }
        Ok(command)
    }
}

fn is_for_toolchain(variable: &OsStr) -> bool {
    // Windows ignores the case of a variable's name.
    let name = if cfg!(windows) { variable.to_ascii_uppercase() } else { variable.to_owned() };
    let name = name.to_string_lossy();
    TOOLCHAIN_VARIABLES.iter().any(|pattern| match pattern.strip_suffix('*') {
        Some(prefix) => name.starts_with(prefix),
        None => name == *pattern,
    })
}
