//! `judge_io::run`, seen through a real solver.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

#[test]
fn it_answers_and_ends_while_its_input_is_still_open() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boj-23288-dice"));
    let mut solver = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, mut answer) = (solver.stdin.take().unwrap(), String::new());
    keyboard.write_all(b"2 2 1\n1 9\n1 1\n").unwrap();
    solver.stdout.take().unwrap().read_to_string(&mut answer).unwrap();
    assert!(solver.wait().unwrap().success());
    assert_eq!(answer, "9\n");
}
