//! A whole program: the standard streams, the exit status and the messages.

use crate::error::report;
use crate::stdin::lend_stdin;
use crate::{Error, Reader, Result, Writer};
use std::io::{self, Write};
use std::process::ExitCode;

/// Runs `solve` on standard input and output.
///
/// Bad input gets one line on standard error and exit status 1, and output that is still in the
/// writer's buffer is dropped. Tokens left over get a warning but no failure, because old judge
/// data can be dirty.
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>) -> ExitCode {
    lend_stdin(io::stdin(), |input| {
        let mut output = Writer::stdout();
        let result = send_answer(solve(input, &mut output), output);
        if result.is_ok() {
            warn_of_input_left_over(input);
        }
        exit_code(result)
    })
}

/// Sends what is still buffered, or drops it after an error.
pub fn send_answer(result: Result<()>, mut output: Writer) -> Result<()> {
    if result.is_err() {
        output.buffer.clear();
        return result;
    }
    output.flush().map_err(|cause| Error(format!("cannot write the answer: {cause}")))
}

pub fn exit_code(result: Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(&error);
            ExitCode::FAILURE
        }
    }
}

fn warn_of_input_left_over(input: &mut Reader) {
    // A terminal or a pipe may stay open for ever, so only what has arrived is looked at.
    let had_ended = input.buffer().ended;
    input.buffer().ended = had_ended || !stdin_is_file();
    if let Ok(false) = input.at_end() {
        let line = input.buffer().line_number();
        let _ = writeln!(io::stderr(), "warning: line {line}: ignored the input left over");
    }
    input.buffer().ended = had_ended;
}

fn stdin_is_file() -> bool {
    #[cfg(unix)]
    if let Ok(copy) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
        return std::fs::File::from(copy).metadata().is_ok_and(|file| file.is_file());
    }
    false
}
