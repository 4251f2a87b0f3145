//! What the tests of function problems share.

use crate::common::scratch::{Said, Scratch};
use crate::common::text;
use std::env::var_os;
use std::path::PathBuf;
use std::process::Command;

fn node() -> Command {
    Command::new(var_os("NODE").unwrap_or("node".into()))
}

/// A function solver with no kit and no dependencies.
pub fn function_solver(scratch: &Scratch, name: &str, settings: &str, library: &str) {
    let manifest = format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n\
         [package.metadata.solver]\njudge = \"programmers\"\nfunction = \"solution\"\n{settings}\n"
    );
    scratch.write(&format!("crates/{name}/Cargo.toml"), manifest);
    scratch.write(&format!("crates/{name}/src/lib.rs"), library);
}

pub fn submission(scratch: &Scratch, file: &str) -> PathBuf {
    scratch.target().join("submissions").join(file)
}

pub fn read_submission(scratch: &Scratch, file: &str) -> String {
    std::fs::read_to_string(submission(scratch, file)).unwrap()
}

/// Does as a judge does: appends `calls` to the solver's `.js`, and runs that with plain Node.
#[track_caller]
pub fn check_under_node(scratch: &Scratch, solver: &str, calls: &str) {
    let source = read_submission(scratch, &format!("{solver}.js"));
    let checks = format!("const assert = require('node:assert/strict');\n{calls}");
    scratch.write("judge.cjs", format!("{source}\n{checks}\nconsole.log('all checked');"));
    let mut node = node();
    node.arg(scratch.path("judge.cjs"));
    Said::by(node).expect(0, &["all checked"]);
}

pub fn xtask_with(scratch: &Scratch, arguments: &[&str], variables: &[(&str, &str)]) -> Said {
    let mut command = scratch.command(arguments);
    command.envs(variables.iter().copied());
    Said::by(command)
}

pub fn xtask_on_stdin(scratch: &Scratch, arguments: &[&str], input: &str) -> Said {
    let mut command = assert_cmd::Command::from_std(scratch.command(arguments));
    let output = command.write_stdin(input).output().unwrap();
    Said {
        status: output.status.code().unwrap(),
        text: text(&[output.stdout, output.stderr].concat()),
    }
}
