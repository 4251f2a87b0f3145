//! A whole program: the standard streams, the exit status and the messages.

use crate::source::{self, Source, END};
use crate::{stdout, system, Reader, Result, Writer};
use std::process::ExitCode;

/// Runs `solve` on standard input and output.
///
/// Bad input gets one line on standard error and exit status 1, and output that is still buffered
/// is dropped. Tokens left over get a warning but no failure, because old judge data can be dirty.
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>) -> ExitCode {
    run_with(
        || false,
        |input, output| {
            solve(input, output)?;
            stdout::flush();
            input.with(warn_of_input_left_over);
            Ok(())
        },
    )
}

/// Runs `solve` for an interactive problem, where the judge answers each line as it gets it.
///
/// Each line is flushed as soon as it ends, and an unfinished one before the program waits for
/// input. Errors are reported as by [`run`]. Input left over gets no warning.
pub fn run_interactive(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>) -> ExitCode {
    run_with(|| true, solve)
}

fn run_with(
    is_awaited: fn() -> bool,
    solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>,
) -> ExitCode {
    // What was printed before is not `solve`'s to drop.
    stdout::flush();
    stdout::with(|stdout| stdout.is_awaited = is_awaited);
    let _lock = source::lock_stdin();
    source::stdin().take_over();
    let result = solve(&mut Reader::stdin(), &mut Writer::stdout());
    let Err(error) = result else { return ExitCode::SUCCESS };
    stdout::with(|stdout| stdout.text.clear());
    eprintln!("error: {}", error.0);
    ExitCode::FAILURE
}

fn warn_of_input_left_over(source: &mut Source) {
    // A terminal or a pipe may stay open for ever, so only what has arrived is looked at.
    while !(matches!(source.view(), [] | [b'\r']) && system::input_would_wait()) {
        if source.peek() == END {
            return;
        }
        if !source.pass_ascii_blank() && !source.pass_wide_blank() {
            return eprintln!("warning: line {}: ignored the input left over", source.line);
        }
    }
}
