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
        let status = finish(solve(input, &mut output), output);
        if status == ExitCode::SUCCESS {
            warn_of_input_left_over(input);
        }
        status
    })
}

/// Sends the answer, or reports the error.
pub fn finish(result: Result<()>, mut output: Writer) -> ExitCode {
    let failed_write = |cause| Error(format!("cannot write the answer: {cause}"));
    match result.and_then(|()| output.flush().map_err(failed_write)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output.buffer.clear();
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
