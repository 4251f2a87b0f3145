//! The one buffer of standard input, which `input!` and `run` both read from.
//!
//! Between reads it is parked behind a lock, where any thread finds it. A thread that reads moves
//! it into a cell of its own, so a token costs no lock, and an `input!` inside `run` finds it there.

use crate::buffer::Buffer;
use crate::error::report;
use crate::{Reader, Result};
use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::mem;
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard};

static PARKED: Mutex<Buffer> = Mutex::new(Buffer::new());

thread_local! {
    static IN_USE: Rc<RefCell<Buffer>> = Rc::new(RefCell::new(Buffer::new()));
}

/// Reads from standard input what [`input!`](crate::input) has no syntax for, such as a whole line:
/// `with_stdin(|input| input.line())`.
///
/// An error ends the program, with one line on standard error and exit status 1.
pub fn with_stdin<T>(read: impl FnOnce(&mut Reader) -> Result<T>) -> T {
    Stdin::lock().read(read)
}

/// Standard input, until this is dropped.
pub struct Stdin {
    reader: Reader<'static>,
    /// `None` if this thread had the buffer already.
    parked: Option<MutexGuard<'static, Buffer>>,
}

impl Stdin {
    /// Waits until no other thread reads.
    pub fn lock() -> Self {
        let buffer = IN_USE.with(Rc::clone);
        // One count is that of `IN_USE`, and one is ours.
        let is_nested = Rc::strong_count(&buffer) > 2;
        let parked = (!is_nested).then(|| {
            let mut parked = PARKED.lock().unwrap();
            mem::swap(&mut *parked, &mut buffer.borrow_mut());
            parked
        });
        Self { reader: Reader::sharing(Stream, buffer), parked }
    }

    /// Ends the program if `read` fails.
    pub fn read<T>(&mut self, read: impl FnOnce(&mut Reader) -> Result<T>) -> T {
        read(&mut self.reader).unwrap_or_else(|error| {
            report(&error);
            std::process::exit(1)
        })
    }
}

impl Drop for Stdin {
    fn drop(&mut self) {
        if let Some(parked) = &mut self.parked {
            mem::swap(&mut **parked, &mut self.reader.buffer());
        }
    }
}

/// Standard input that first sends an unfinished line, which a judge may be waiting for. It has no
/// size, so a reader boxes it without allocating.
pub struct Stream;

impl Read for Stream {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        // If this fails, the bytes stay buffered and a later write reports it.
        let _ = io::stdout().flush();
        io::stdin().read(bytes)
    }
}

/// Skips blanks and tells whether standard input ends there.
pub fn is_stdin_empty() -> bool {
    with_stdin(|input| input.at_end())
}

/// Gives `solve` standard input for all of its run. It holds no lock meanwhile, so that another
/// thread that reads gets an error, and does not wait for ever.
pub fn lend_stdin<T>(stream: impl Read, solve: impl FnOnce(&mut Reader) -> T) -> T {
    let mut input = Reader::sharing(stream, IN_USE.with(Rc::clone));
    *input.buffer() = Buffer::refusing("cannot read on another thread while `run` runs");
    swap_with_parked(&mut input);
    let outcome = solve(&mut input);
    swap_with_parked(&mut input);
    outcome
}

fn swap_with_parked(input: &mut Reader) {
    mem::swap(&mut *PARKED.lock().unwrap(), &mut input.buffer());
}
