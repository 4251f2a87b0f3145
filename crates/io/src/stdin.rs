//! Standard input. `input!` reads straight from std's buffer, under std's lock, so that it takes
//! turns with `std::io::stdin()` and with other threads.

use crate::buffer::Buffer;
use crate::source::Source;
use crate::{system, Reader, Result};
use std::cell::{RefCell, RefMut};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::OnceLock;

// Where the last thread left off. std's lock orders their uses.
pub static LINE: AtomicUsize = AtomicUsize::new(0);
pub static UNREAD: AtomicUsize = AtomicUsize::new(0);

/// Whether a thread has taken the input into a buffer of its own.
pub static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Set by the first print, so that a bundle with none lacks the output's buffer.
pub static FLUSH: OnceLock<fn()> = OnceLock::new();

/// Reads from standard input what [`input!`](crate::input) has no syntax for, such as a whole line:
/// `with_stdin(|input| input.line())`.
///
/// An error ends the program, with one line on standard error and exit status 1.
pub fn with_stdin<T>(read_value: impl FnOnce(&mut Reader) -> Result<T>) -> T {
    let _lock = lock();
    read(read_value)
}

/// Skips blanks and tells whether standard input ends there.
pub fn is_stdin_empty() -> bool {
    with_stdin(|input| input.at_end())
}

/// Keeps other threads from reading. Only the outermost of a thread's locks does anything.
pub struct Lock(bool);

#[inline]
pub fn lock() -> Lock {
    let mut source = source();
    let is_outermost = source.lock();
    if is_outermost {
        if IS_TAKEN.load(Relaxed) {
            system::fail(&"cannot read on another thread while `run` runs");
        }
        source.line = LINE.load(Relaxed);
        if UNREAD.load(Relaxed) > 0 {
            source.fill();
        }
        source.follows_std = source.view().len() != UNREAD.load(Relaxed);
    }
    Lock(is_outermost)
}

impl Drop for Lock {
    #[inline]
    fn drop(&mut self) {
        if self.0 {
            let mut source = source();
            LINE.store(source.line, Relaxed);
            UNREAD.store(source.view().len(), Relaxed);
            source.unlock();
        }
    }
}

/// Ends the program if `read` fails. The caller has a [`Lock`].
#[inline(always)]
pub fn read<T>(read: impl FnOnce(&mut Reader) -> Result<T>) -> T {
    or_fail(read(&mut Reader { own: None, held: Default::default() }))
}

#[inline]
pub fn or_fail<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| system::fail(&error.0))
}

#[inline]
pub fn source() -> RefMut<'static, Source<'static>> {
    thread_local!(static SOURCE: &'static RefCell<Source<'static>> = Box::leak(Box::default()));
    let source = SOURCE.with(|source| source.try_borrow_mut());
    source.unwrap_or_else(|_| system::fail(&"cannot read between `buffered` and `skip`"))
}

/// Gives `source` a larger buffer than std's, and frees std's lock. Another thread that reads then
/// gets an error, and does not wait for ever.
pub fn take_over(source: &mut Source) {
    IS_TAKEN.store(true, Relaxed);
    source.switch_to(Buffer { stream: io::stdin(), bytes: Vec::new(), end: 0 });
}

/// Sends an unfinished line, which the judge may be waiting for.
pub fn flush_output() {
    match FLUSH.get() {
        Some(flush) => flush(),
        // std's flush would wait for any thread that holds its lock. A later write reports an error.
        None if system::is_only_thread() => drop(io::stdout().flush()),
        None => {}
    }
}
