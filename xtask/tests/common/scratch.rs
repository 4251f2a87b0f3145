//! A workspace of one's own, under a path with a space, as a new user has after cloning.

use super::{DIRECT_PATH, text, write, xtask_program};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Not a copy of the repository's, in which a user may have set a template or a judge of their own.
const ROOT_MANIFEST: &str = r#"[workspace]
resolver = "2"
members = ["crates/*"]

[workspace.package]
version = "0.1.0"
edition = "2021"
rust-version = "1.75"
license = "MIT"

[workspace.dependencies]
assert_cmd = "2"
insta = { version = "1", default-features = false }
itertools = "0.14"
judge-io = { path = "REPOSITORY/crates/io" }
judge-kit = { path = "REPOSITORY/xtask/kit" }

[workspace.lints]

# Optimising the libraries would only cost time.
[profile.release.package]
"*".opt-level = 0

[profile.dev]
debug = false
package."*" = { opt-level = 0, debug = false }

# As in a kit's build, with which the tests then share their libraries.
[profile.test]
debug = "line-tables-only"
"#;

/// Tests share one target folder so that the libraries are built once. Each must therefore give
/// its solvers names that no other test uses.
pub struct Scratch {
    folder: PathBuf,
    _lock: fs::File,
    /// An xtask that is found on `PATH`, and was not started by Cargo.
    installed: Option<PathBuf>,
}

pub struct Said {
    pub status: i32,
    /// Stdout, then stderr.
    pub text: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self::empty();
        let root = repository().display().to_string().replace('\\', "/");
        scratch.write("Cargo.toml", ROOT_MANIFEST.replace("REPOSITORY", &root));
        scratch.write("Cargo.lock", fs::read(repository().join("Cargo.lock")).unwrap());
        // A workspace needs a member.
        scratch.write(
            "crates/shelf/Cargo.toml",
            "[package]\nname = \"shelf\"\nversion = \"0.1.0\"\nedition = \"2021\"\n",
        );
        scratch.write("crates/shelf/src/lib.rs", "");
        scratch
    }

    /// An empty folder, for a user who has only the program. That is the default build, which
    /// holds the sources that `init` writes, as an installed one does.
    pub fn with_installed_xtask() -> Self {
        let mut scratch = Self::empty();
        let folder = scratch.folder.with_extension("installed");
        let _ = fs::remove_dir_all(&folder);
        for folder in [&folder, &scratch.folder] {
            fs::create_dir_all(folder).unwrap();
        }
        let program = folder.join(format!("xtask{}", std::env::consts::EXE_SUFFIX));
        // A copy could not be started while a child of another test holds it open.
        fs::hard_link(env!("CARGO_BIN_EXE_xtask"), &program).unwrap();
        scratch.installed = Some(program);
        scratch
    }

    /// A test gets the same folder on every run, so that xtask finds what it has compiled before.
    fn empty() -> Self {
        let parent = Path::new(env!("CARGO_TARGET_TMPDIR")).join("my solvers");
        fs::create_dir_all(&parent).unwrap();
        let test = std::thread::current().name().unwrap_or("test").replace("::", "-");
        for number in 1.. {
            let folder = parent.join(format!("{test}-{number}"));
            let lock = fs::File::create(folder.with_extension("lock")).unwrap();
            if lock.try_lock().is_ok() {
                let _ = fs::remove_dir_all(&folder);
                return Self { folder, _lock: lock, installed: None };
            }
        }
        unreachable!()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.join(relative)
    }

    pub fn target(&self) -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch")
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        write(&self.path(relative), contents);
    }

    /// For a file that Cargo compiles. If the test's last run wrote the same text, the file gets
    /// that run's time, so Cargo does not compile it again. Write no other text to it.
    pub fn write_source(&self, relative: &str, contents: &str) {
        let last_run = self.folder.with_extension("sources").join(relative);
        if fs::read_to_string(&last_run).ok().as_deref() != Some(contents) {
            write(&last_run, contents);
        }
        self.write(relative, contents);
        let file = fs::File::options().write(true).open(self.path(relative)).unwrap();
        file.set_modified(last_run.metadata().unwrap().modified().unwrap()).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        text(&fs::read(self.path(relative)).unwrap())
    }

    /// A solver with no kit and no dependencies.
    pub fn solver(&self, name: &str, settings: &str, main: &str) {
        let package =
            format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"");
        self.write(
            &format!("crates/{name}/Cargo.toml"),
            format!("{package}\n[package.metadata.solver]\n{settings}\n"),
        );
        self.write(&format!("crates/{name}/src/main.rs"), main);
    }

    /// A solver that depends on judge-io.
    pub fn solver_with_io(&self, name: &str, settings: &str, main: &str) {
        self.solver(name, &format!("{settings}\n[dependencies]\njudge-io.workspace = true"), main);
    }

    pub fn case(
        &self,
        solver: &str,
        name: &str,
        input: impl AsRef<[u8]>,
        answer: impl AsRef<[u8]>,
    ) {
        self.write(&format!("fixtures/{solver}/{name}.in"), input);
        self.write(&format!("fixtures/{solver}/{name}.out"), answer);
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(self.installed.clone().unwrap_or_else(xtask_program));
        command.env("PATH", &*DIRECT_PATH);
        if let Some(program) = &self.installed {
            let mut folders = vec![program.parent().unwrap().to_owned()];
            folders.extend(std::env::split_paths(&*DIRECT_PATH));
            command.env("PATH", std::env::join_paths(folders).unwrap());
            command.env_remove("CARGO_PKG_NAME");
        }
        command.args(arguments).current_dir(&self.folder).env_remove("CI");
        command.env("CARGO_TARGET_DIR", self.target()).env("CARGO_NET_OFFLINE", "true");
        command
    }

    pub fn xtask(&self, arguments: &[&str]) -> Said {
        Said::by(self.command(arguments))
    }
}

impl Said {
    pub fn by(command: Command) -> Self {
        let output = assert_cmd::Command::from_std(command)
            .timeout(std::time::Duration::from_secs(900))
            .output()
            .unwrap();
        let said = Self {
            status: output.status.code().unwrap(),
            text: text(&[output.stdout, output.stderr].concat()),
        };
        assert!(!said.text.contains("xtask has a bug"), "{}", said.text);
        said
    }

    /// Runs of spaces count as one.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        let squeezed = self
            .text
            .split(' ')
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
            .replace("\n ", "\n");
        for phrase in phrases {
            assert!(squeezed.contains(phrase), "{phrase:?} is not in:\n{}", self.text);
        }
        assert_eq!(self.status, status, "{}", self.text);
        self
    }
}
