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
        let _ = writeln!(io::stderr(), "error: {error}");
        return ExitCode::FAILURE;
    }
    if let Err(error) = output.flush() {
        let _ = writeln!(io::stderr(), "error: cannot write the answer: {error}");
        return ExitCode::FAILURE;
    }
    if !input.source.ended && !stdin_is_file() {
        input.source.stream = Box::new(Impatient.take(1 << 20));
    }
    if input.at_end() == Ok(false) {
        let line = input.source.line;
        let _ = writeln!(io::stderr(), "warning: line {line}: ignored the input left over");
    }
    ExitCode::SUCCESS
}

fn stdin_is_file() -> bool {
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    #[cfg(not(windows))]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    handle.and_then(|handle| std::fs::File::from(handle).metadata()).is_ok_and(|it| it.is_file())
}

/// Standard input that ends when it goes quiet: a terminal or a pipe may stay open for ever.
struct Impatient;

impl Read for Impatient {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (sender, receiver) = std::sync::mpsc::channel();
        let mut bytes = vec![0; buffer.len()];
        std::thread::Builder::new().spawn(move || {
            let length = io::stdin().read(&mut bytes).unwrap_or(0);
            bytes.truncate(length);
            let _ = sender.send(bytes);
        })?;
        let bytes = receiver.recv_timeout(Duration::from_millis(50)).unwrap_or_default();
        bytes.as_slice().read(buffer)
    }
}
