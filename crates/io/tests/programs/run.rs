//! `run` and `run_interactive`.

use crate::child::{assert_dialogue, from_file, typed};
use judge_io::{Reader, Result, Writer};
use std::process::ExitCode;

/// Runs the program called `name`, if it is one of this file's.
pub fn be(name: &str) -> Option<ExitCode> {
    match name {
        "add" => Some(judge_io::run(add)),
        "talk" => Some(judge_io::run_interactive(talk)),
        _ => None,
    }
}

pub fn test() {
    it_answers_and_ends_while_its_input_is_still_open();
    an_error_replaces_the_output();
    a_file_is_searched_to_its_end_for_left_over_input();
    each_line_of_a_dialogue_is_sent_at_once();
}

fn add(input: &mut Reader, output: &mut Writer) -> Result<()> {
    output.put("sum ");
    let (first, second): (i32, String) = input.read()?;
    output.line(first + second.parse::<i32>()?);
    output.flush()?;
    Ok(())
}

/// Answers each way of reading with another way of writing.
fn talk(input: &mut Reader, output: &mut Writer) -> Result<()> {
    output.put("ready? ");
    output.line(input.read::<i64>()?);
    output.words([input.read::<f64>()?]);
    writeln!(output, "{}", input.read::<String>()?);
    output.put((input.read::<char>()?, "\n"));
    output.bytes(&[input.bytes()?, vec![b'\n']].concat());
    for line in input.lines().take(2) {
        output.line(format!("[{}]", line?));
    }
    output.line(input.line_bytes()?.len());
    // Neither a read nor a drop follows, so only the line's own flush can send it.
    std::process::exit(0);
}

fn it_answers_and_ends_while_its_input_is_still_open() {
    assert_eq!(typed("add", "1 2\n"), (Some(0), "sum 3\n".into(), "".into()));
    let warning = "warning: line 2: ignored the input left over\n";
    assert_eq!(typed("add", "1 2\n3\n"), (Some(0), "sum 3\n".into(), warning.into()));
}

fn an_error_replaces_the_output() {
    let error = "error: invalid digit found in string\n";
    assert_eq!(from_file("add", "1 x\n"), (Some(1), "".into(), error.into()));
}

fn a_file_is_searched_to_its_end_for_left_over_input() {
    let (_, _, stderr) = from_file("add", &format!("1 2{}3", "\n".repeat(200_000)));
    assert_eq!(stderr, "warning: line 200001: ignored the input left over\n");
}

fn each_line_of_a_dialogue_is_sent_at_once() {
    let dialogue: [(&[u8], &str); 9] = [
        (b"", "ready? "),
        (b"-7\n", "-7\n"),
        (b"0.5\r\n", "0.5\n"),
        (b"12345678\n", "12345678\n"),
        (b"<", "< \n"),
        (b"#.#\r", "#.#\n"),
        (b"\n\n", "[]\n"),
        (b"  a b\r", "[  a b]\n"),
        (b"\n\xb0\xa1\n", "2\n"),
    ];
    assert_dialogue("talk", &dialogue);
}
