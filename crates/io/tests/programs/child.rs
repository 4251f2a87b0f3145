//! Starts this test program again, as one of the programs under test.

use std::io::{Read, Write};
use std::process::{Child, Command, Output, Stdio};

/// Set in a child process, to the program that it is to be.
pub const PROGRAM: &str = "JUDGE_IO_TEST_PROGRAM";

/// The exit status, stdout and stderr.
pub type Outcome = (Option<i32>, String, String);

pub fn command(program: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(PROGRAM, program);
    command
}

pub fn start(program: &str, stdin: impl Into<Stdio>) -> Child {
    command(program).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn outcome(child: Child) -> Outcome {
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// Types `text`, and keeps the pipe open until the program has ended.
pub fn typed(program: &str, text: &str) -> Outcome {
    let mut child = start(program, Stdio::piped());
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(text.as_bytes()).unwrap();
    outcome(child)
}

/// Sends `text`, and closes the pipe.
pub fn piped(program: &str, text: &str) -> Outcome {
    let mut child = start(program, Stdio::piped());
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    outcome(child)
}

/// Gives `text` as a file, for which no program ever waits.
pub fn from_file(program: &str, text: &str) -> Outcome {
    let path = std::env::temp_dir().join(format!("judge-io-{}.in", std::process::id()));
    std::fs::write(&path, text).unwrap();
    let outcome = outcome(start(program, std::fs::File::open(&path).unwrap()));
    std::fs::remove_file(path).unwrap();
    outcome
}

/// Sends each text only after the reply to the one before.
pub fn assert_dialogue(program: &str, dialogue: &[(&[u8], &str)]) {
    let mut child = start(program, Stdio::piped());
    let mut to_child = child.stdin.take().unwrap();
    let mut from_child = child.stdout.take().unwrap();
    for &(sent, expected) in dialogue {
        to_child.write_all(sent).unwrap();
        let mut reply = vec![0; expected.len()];
        from_child.read_exact(&mut reply).unwrap();
        assert_eq!(String::from_utf8_lossy(&reply), expected);
    }
    assert!(child.wait().unwrap().success());
}
