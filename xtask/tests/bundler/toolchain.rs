//! Cargo and rustc, as the independent side of a test.
//!
//! What a program prints is remembered by its text and the compiler's version, so a second run
//! compiles only what has changed. Nothing that the bundler does is remembered here.

use crate::case::Files;
use crate::common::{DIRECT_PATH, text, write};
use anyhow::{Result, ensure};
use assert_cmd::Command;
use std::ffi::OsStr;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(900);

static COMPILER_VERSION: LazyLock<String> =
    LazyLock::new(|| stdout_of(Command::new("rustc").arg("-vV")).unwrap());

#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(dead_code, reason = "the sweep uses only one")]
pub enum Network {
    Offline,
    Online,
}

/// A workspace that stays in place from run to run, so that its builds can be reused.
#[derive(Debug)]
pub struct Project {
    pub root: PathBuf,
    fingerprint: String,
    network: Network,
}

impl Project {
    /// Writes the files into an empty folder, unless the last run left the same ones there.
    pub fn lay_out(name: &str, files: &Files, network: Network) -> Result<Self> {
        // The space tests the quoting of paths.
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bundler cases").join(name);
        let (fingerprint, stamp) = (fingerprint(files), root.join(".fingerprint"));
        if fs::read_to_string(&stamp).ok().as_ref() != Some(&fingerprint) {
            if root.exists() {
                fs::remove_dir_all(&root)?;
            }
            for (path, contents) in files {
                write(&root.join(path), contents);
            }
            write(&stamp, &fingerprint);
        }
        Ok(Self { root, fingerprint, network })
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env("PATH", &*DIRECT_PATH)
            .env("CARGO_TARGET_DIR", self.root.join("target"))
            .env("CARGO_NET_OFFLINE", (self.network == Network::Offline).to_string())
            .timeout(TIME_LIMIT);
        command
    }

    /// Cargo with the release profile's checks and cfgs. Optimising would only cost time.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = self.command(env!("CARGO"));
        command.args([subcommand, "--quiet", "--release"]);
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command.env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1");
        command
    }

    /// What `cargo run --release` prints for the package `app`.
    pub fn output_under_cargo(&self, flags: &[String], stdin: &str) -> Result<String> {
        remembered(("cargo", &self.fingerprint, flags, stdin), || {
            let build_folder = tempfile::tempdir()?;
            let mut cargo = self.cargo("run");
            cargo.args(["--manifest-path", "app/Cargo.toml"]).args(flags);
            stdout_of(cargo.env("CARGO_TARGET_DIR", build_folder.path()).write_stdin(stdin))
        })
    }

    /// What `source` does on a judge that builds it with Cargo and these `dependencies`.
    pub fn outcome_with_crates(
        &self,
        source: &str,
        edition: u16,
        dependencies: &[String],
        stdin: &str,
    ) -> Result<Outcome> {
        let manifest = format!(
            "[workspace]\n[package]\nname = 'main'\nedition = '{edition}'\n[dependencies]\n{}",
            dependencies.join("\n")
        );
        let stdout = remembered(("judge", &manifest, source, stdin), || {
            write(&self.root.join("judge/Cargo.toml"), &manifest);
            write(&self.root.join("judge/src/main.rs"), source);
            stdout_of(self.cargo("run").current_dir(self.root.join("judge")).write_stdin(stdin))
        })?;
        Ok(Outcome { exit_code: 0, stdout })
    }
}

/// How `source` ends and what it prints, when bare rustc compiles it in an empty folder.
pub fn outcome_under_rustc(source: &str, edition: u16, stdin: &str) -> Result<Outcome> {
    let record = remembered(("rustc", source, edition, stdin), || {
        let folder = tempfile::tempdir()?;
        write(&folder.path().join("Main.rs"), source);
        let mut rustc = Command::new("rustc");
        rustc.env("PATH", &*DIRECT_PATH).current_dir(&folder).arg(format!("--edition={edition}"));
        rustc.args([
            "-Cdebug-assertions=off",
            "-Ccodegen-units=1",
            "-Cstrip=debuginfo",
            "-o",
            "Main.exe",
            "Main.rs",
        ]);
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO_") {
                rustc.env_remove(name);
            }
        }
        stdout_of(&mut rustc)?;
        let mut program = Command::new(folder.path().join("Main.exe"));
        let outcome = Outcome::of(program.current_dir(&folder).write_stdin(stdin))?;
        Ok(serde_json::to_string(&outcome)?)
    })?;
    Ok(serde_json::from_str(&record)?)
}

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Outcome {
    pub exit_code: i32,
    pub stdout: String,
}

impl Outcome {
    pub fn of(program: &mut Command) -> Result<Self> {
        let output = program.timeout(TIME_LIMIT).output()?;
        let Some(exit_code) = output.status.code() else {
            anyhow::bail!("the program was ended by {}:\n{}", output.status, text(&output.stderr));
        };
        Ok(Self { exit_code, stdout: text(&output.stdout) })
    }
}

pub fn stdout_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    let program = command.get_program().display();
    ensure!(output.status.success(), "{program} failed:\n{}", text(&output.stderr));
    Ok(text(&output.stdout))
}

fn remembered(inputs: impl Hash, compute: impl FnOnce() -> Result<String>) -> Result<String> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("program-outputs");
    // This file's own text is an input too, since it holds the commands.
    let record =
        folder.join(fingerprint((include_str!("toolchain.rs"), &*COMPILER_VERSION, inputs)));
    if let Ok(known) = fs::read_to_string(&record) {
        return Ok(known);
    }
    let computed = compute()?;
    fs::create_dir_all(&folder)?;
    let draft = tempfile::NamedTempFile::new_in(&folder)?;
    fs::write(&draft, &computed)?;
    draft.persist(record)?;
    Ok(computed)
}

fn fingerprint(inputs: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
