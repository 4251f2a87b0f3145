//! A program that talks with the judge.

use crate::program::{exit_code, send_answer};
use crate::stdin::{lend_stdin, Stream};
use crate::{Reader, Result, Writer};
use std::io::{self, Write};
use std::process::ExitCode;

/// Runs `solve` for an interactive problem, where the judge answers each line as it gets it.
///
/// Each line is flushed as soon as it ends, and an unfinished one before the program waits for
/// input. Errors are reported as by [`run`](crate::run). Input left over gets no warning.
pub fn run_interactive(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>) -> ExitCode {
    let mut output = Writer::new(Dialogue);
    // Only standard output buffers, so that the reading side can flush it too.
    output.limit = 0;
    let result = lend_stdin(Stream, |input| solve(input, &mut output));
    exit_code(send_answer(result, output))
}

/// Standard output, flushed at the end of each line.
struct Dialogue;

impl Write for Dialogue {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write_all(bytes)?;
        if bytes.contains(&b'\n') {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
