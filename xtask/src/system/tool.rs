//! Finds and calls the programs that xtask needs: Cargo, rustc, a C++ compiler, Node and Python.
//!
//! Each can be chosen with a variable. Those that Cargo does not read itself may hold flags too, as
//! in `CXX="g++ -O1"`.

use crate::system::platform;
use crate::system::process::{self, Program};
use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const OLDEST_NODE: u32 = 20;

/// Its hash covers its version, so a result whose key holds a tool is made again after an upgrade.
#[derive(Clone, Debug, Hash)]
pub struct Tool {
    pub program: Program,
    /// What it says of itself. Empty for Cargo and Python, from which no result is kept by version.
    pub version: String,
}

/// The error for a tool that a user may be without. It says how to get it.
#[derive(Debug)]
pub struct Missing(String);

impl fmt::Display for Missing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Missing {}

impl Tool {
    pub fn cargo() -> Self {
        Self::unasked(chosen_by("CARGO").unwrap_or(Program::new("cargo")))
    }

    /// The compiler at `path`, or else the one that Cargo uses.
    pub fn rustc(path: Option<&Path>) -> Result<Self> {
        static CARGOS: Mutex<Option<Tool>> = Mutex::new(None);
        if let Some(path) = path {
            return Self::rust_compiler(Program::new(from_any_folder(path.as_os_str())));
        }
        let mut known = CARGOS.lock().unwrap_or_else(PoisonError::into_inner);
        let rustc = match known.take() {
            Some(rustc) => rustc,
            None => Self::rust_compiler(chosen_by("RUSTC").unwrap_or(Program::new("rustc")))?,
        };
        Ok(known.insert(rustc).clone())
    }

    /// `WASM_RUSTC`, or else as [`Tool::rustc`]. It is [`Missing`] without the WebAssembly target.
    pub fn wasm_rustc(path: Option<&Path>) -> Result<Self> {
        let rustc = match chosen_by("WASM_RUSTC") {
            Some(program) => Self::rust_compiler(program).context("in WASM_RUSTC")?,
            None => Self::rustc(path)?,
        };
        let question = ["--print=target-libdir", "--target", WASM_TARGET];
        let run = process::output(rustc.command().args(question))?;
        // Every compiler names the folder, whether or not the target's libraries are in it.
        let libraries = std::fs::read_dir(run.stdout_text().trim());
        let advice = format!(
            "{} has no {WASM_TARGET} target; add it with `rustup target add {WASM_TARGET}`",
            rustc.program.path.display()
        );
        ensure!(libraries.is_ok_and(|mut libraries| libraries.next().is_some()), Missing(advice));
        Ok(rustc)
    }

    /// `CXX`, or else the first of `names` that runs.
    pub fn cpp_compiler(names: &[&str]) -> Result<Self, Missing> {
        Self::first_that_runs("CXX", names).ok_or_else(|| {
            Missing("no C++ compiler was found; install g++ or clang++, or set CXX".into())
        })
    }

    pub fn node() -> Result<Self, Missing> {
        let found = Self::first_that_runs("NODE", &["node"]);
        let is_new_enough = |node: &Self| {
            let major = node.version.trim_start_matches('v').split('.').next().unwrap_or_default();
            major.parse().is_ok_and(|major: u32| major >= OLDEST_NODE)
        };
        let only = found.as_ref().map(|node| format!(", only {}", node.version.trim()));
        let install = match env::consts::OS {
            "windows" => "winget install OpenJS.NodeJS.LTS",
            "macos" => "brew install node",
            _ => "sudo snap install node --classic",
        };
        found.filter(is_new_enough).ok_or(Missing(format!(
            "Node {OLDEST_NODE} or later was not found{}; add it with `{install}`, or set NODE",
            only.unwrap_or_default()
        )))
    }

    pub fn python() -> Result<Self, Missing> {
        let mut python = chosen_by("PYTHON").unwrap_or(Program::new(platform::PYTHON));
        python.path = find_program(&python.path, Path::new(".")).ok_or_else(|| {
            let name = python.path.display();
            Missing(format!("{name} was not found; install Python 3, or set PYTHON"))
        })?;
        Ok(Self::unasked(python))
    }

    /// The target of this Rust compiler's own machine.
    pub fn host(&self) -> Result<&str> {
        let host = self.version.lines().find_map(|line| line.strip_prefix("host: "));
        host.context("`rustc -vV` names no host")
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program.path);
        command.args(&self.program.arguments);
        command
    }

    /// The flag with which this C++ compiler gives the main thread its stack, if one is needed.
    pub fn stack_flag(&self, bytes: u64) -> Option<String> {
        // Clang names its target, and on Windows that may have Microsoft's linker or MinGW's.
        if self.version.contains("-windows-msvc") {
            return Some(format!("-Wl,/STACK:{bytes}"));
        }
        platform::cpp_stack_flag(bytes)
    }

    fn rust_compiler(program: Program) -> Result<Self> {
        let rustc = Self::asked(program, "-vV")?;
        let path = rustc.program.path.display();
        ensure!(rustc.version.starts_with("rustc"), "{path} is not a Rust compiler");
        Ok(rustc)
    }

    fn first_that_runs(variable: &str, names: &[&str]) -> Option<Self> {
        let candidates = match chosen_by(variable) {
            Some(chosen) => vec![chosen],
            None => names.iter().map(Program::new).collect(),
        };
        let answers = candidates.into_iter().flat_map(|program| Self::asked(program, "--version"));
        answers.into_iter().find(|tool| !tool.version.is_empty())
    }

    fn unasked(program: Program) -> Self {
        Self { program, version: String::new() }
    }

    /// The version stays empty if the program fails.
    fn asked(program: Program, version_flag: &str) -> Result<Self> {
        let mut tool = Self::unasked(program);
        let run = process::output(tool.command().arg(version_flag))?;
        if run.succeeded() {
            tool.version = run.stdout_text().into_owned();
        }
        Ok(tool)
    }
}

fn chosen_by(variable: &str) -> Option<Program> {
    program_in(&env::var_os(variable)?)
}

/// The path of a program, which may hold spaces, or else a program and its flags.
fn program_in(text: &OsStr) -> Option<Program> {
    if Path::new(text).is_file() {
        return Some(Program::new(from_any_folder(text)));
    }
    let text = text.to_string_lossy();
    let mut words = text.split_whitespace();
    let program = Program::new(from_any_folder(words.next()?.as_ref()));
    Some(words.fold(program, Program::argument))
}

/// Tools are run from other folders. A bare name is looked for in `PATH`, and stays as it is.
fn from_any_folder(program: &OsStr) -> OsString {
    let is_bare_name = Path::new(program).components().count() == 1;
    match std::path::absolute(program) {
        Ok(path) if !is_bare_name => path.into(),
        _ => program.into(),
    }
}

/// Looks for a bare name in `PATH`, and for any other from `folder`.
pub fn find_program(name: &Path, folder: &Path) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = if name.components().count() > 1 {
        vec![folder.to_owned()]
    } else {
        env::split_paths(&env::var_os("PATH")?).collect()
    };
    let with_suffix = format!("{}{}", name.display(), env::consts::EXE_SUFFIX);
    let mut candidates =
        folders.iter().flat_map(|folder| [folder.join(&with_suffix), folder.join(name)]);
    candidates.find(|path| path.is_file() && platform::is_executable(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_holds_a_path_or_a_command() {
        let command = program_in("g++  -O1".as_ref()).unwrap();
        assert_eq!((command.path, command.arguments), ("g++".into(), vec!["-O1".into()]));

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my compiler");
        std::fs::write(&path, "").unwrap();
        let program = program_in(path.as_os_str()).unwrap();
        assert_eq!((program.path, program.arguments.len()), (path, 0));
        assert!(program_in("".as_ref()).is_none());
    }
}
