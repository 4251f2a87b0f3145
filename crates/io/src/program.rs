//! A whole program: the standard streams, the exit status and the messages.

use crate::{Reader, Result, Writer};
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::time::Duration;

/// Runs `solve` on standard input and output.
///
/// Bad input gets one line on standard error and exit status 1, and output that is still in the
/// writer's buffer is dropped. Tokens left over get a warning but no failure, because old judge
/// data can be dirty.
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>) -> ExitCode {
    let mut input = Reader::new(io::stdin());
    let mut output = Writer::new(io::stdout());
    if let Err(error) = solve(&mut input, &mut output) {
        output.buffer.clear();
        return report(1, format!("error: {error}"));
    }
    if let Err(error) = output.flush() {
        return report(1, format!("error: cannot write the answer: {error}"));
    }
    if !stdin_is_file() {
        input.source.stream = Box::new(Impatient.take(1 << 20));
    }
    match input.at_end() {
        Ok(false) => {
            report(0, format!("warning: line {}: ignored the input left over", input.source.line))
        }
        _ => ExitCode::SUCCESS,
    }
}

fn report(status: u8, message: String) -> ExitCode {
    let _ = writeln!(io::stderr(), "{message}");
    status.into()
}

/// Only a file is sure to end. Where that cannot be told, a thread is a small price.
fn stdin_is_file() -> bool {
    #[cfg(unix)]
    if let Ok(copy) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
        return std::fs::File::from(copy).metadata().is_ok_and(|it| it.is_file());
    }
    false
}

/// Standard input that ends when it goes quiet: a terminal or a pipe may stay open for ever.
struct Impatient;

impl Read for Impatient {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (sender, receiver) = std::sync::mpsc::channel();
        let mut bytes = vec![0; buffer.len()];
        let read = move || sender.send(io::stdin().read(&mut bytes).map(|n| bytes[..n].to_vec()));
        std::thread::Builder::new().spawn(read)?;
        let bytes = receiver.recv_timeout(Duration::from_millis(50)).unwrap_or(Ok(Vec::new()))?;
        bytes.as_slice().read(buffer)
    }
}
