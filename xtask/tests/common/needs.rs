//! Runs tests that need other tools than Rust. One whose tool is missing is reported as ignored,
//! except where `CI` is set.

use super::text;
use libtest_mimic::{Arguments, Trial};
use std::env::var_os;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

pub type Test = (&'static str, fn(), &'static [Tool]);

macro_rules! test {
    ($test:path $(, $tool:expr)*) => {
        (stringify!($test), $test as fn(), &[$($tool),*])
    };
}
pub(crate) use test;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    WasmTarget,
    Node,
    Cpp,
    Python,
}

impl Tool {
    fn is_missing(&self) -> bool {
        let runs = |program| Command::new(program).arg("--version").output().is_ok();
        match self {
            Self::WasmTarget => {
                let rustc = var_os("WASM_RUSTC").or(var_os("RUSTC")).unwrap_or("rustc".into());
                let question = ["--print=target-libdir", "--target=wasm32-unknown-unknown"];
                let answer = Command::new(rustc).args(question).output().unwrap();
                !PathBuf::from(text(&answer.stdout).trim()).is_dir()
            }
            Self::Node => {
                let check = "process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)";
                !Command::new(var_os("NODE").unwrap_or("node".into()))
                    .args(["-e", check])
                    .status()
                    .is_ok_and(|status| status.success())
            }
            Self::Python => !runs(var_os("PYTHON").unwrap_or("python3".into())),
            Self::Cpp => match var_os("CXX") {
                Some(compiler) => !runs(compiler),
                None => !["clang++", "g++", "c++"].into_iter().any(|name| runs(name.into())),
            },
        }
    }
}

pub fn run(tests: &[Test]) -> ExitCode {
    let is_ci = std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&&*value));
    let tools = [Tool::WasmTarget, Tool::Node, Tool::Cpp, Tool::Python];
    let missing: Vec<Tool> = tools.into_iter().filter(Tool::is_missing).collect();
    let trial = |&(name, test, needs): &Test| {
        let lacking = needs.iter().find(|tool| missing.contains(tool));
        let run = move || {
            if let Some(tool) = lacking {
                return Err(format!("this test needs {tool:?}").into());
            }
            // A scratch workspace is named after its thread, and so finds its earlier builds.
            let thread = std::thread::Builder::new().name(name.into()).spawn(test)?;
            thread.join().map_err(|_| "it panicked, as shown above".into())
        };
        Trial::test(name, run).with_ignored_flag(lacking.is_some() && !is_ci)
    };
    libtest_mimic::run(&Arguments::from_args(), tests.iter().map(trial).collect()).exit_code()
}
