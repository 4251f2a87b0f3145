//! The one buffer of standard output.
//!
//! Its lock is reentrant, as std's is, so a `Display` may itself print. No guard is handed out, so
//! no thread holds it for longer than a `println!` takes.
//!
//! xtask tells that a program uses it by the symbols of `flush_if_due`, `print` and
//! `Writer::stdout`, so those are never inlined.

#![allow(unsafe_code)]

use crate::system::{self, IS_ENDING};
use std::cell::Cell;
use std::fmt::{self, Write};
use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LockResult, MutexGuard};
use std::{panic, ptr, thread};

pub const CAPACITY: usize = 1 << 16;

pub struct Stdout {
    pub text: Vec<u8>,
    /// How much may gather unexamined. That is 0 until a line could wait: then the next can too.
    limit: usize,
    /// Whether the other side may be waiting for a line. An input that is open and empty is the sign
    /// of a dialogue, and that sign holds even if the program reads by other means than ours.
    pub is_awaited: fn() -> bool,
}

impl Stdout {
    #[inline(never)]
    fn flush_if_due(&mut self, added: &[u8]) {
        if system::FLUSH.get().is_none() {
            start();
        }
        if self.text.len() >= CAPACITY || IS_ENDING.load(Relaxed) {
            self.flush();
        } else if added.contains(&b'\n') {
            self.limit = CAPACITY;
            if (self.is_awaited)() || io::stdout().is_terminal() {
                self.flush();
            }
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        if let Err(error) = system::write(&self.text) {
            system::fail(&format!("cannot write the answer: {error}"));
        }
        self.text.clear();
        self.limit = 0;
    }
}

thread_local!(static HOLDS_LOCK: Cell<bool> = const { Cell::new(false) });

struct Lock(#[allow(dead_code)] LockResult<MutexGuard<'static, ()>>);

/// A program's only thread takes no lock, which would cost twice as much as writing a number.
#[inline]
fn lock() -> Option<Lock> {
    let is_needed = !system::is_only_thread() && !HOLDS_LOCK.replace(true);
    is_needed.then(|| Lock(system::PRINTING.lock()))
}

impl Drop for Lock {
    fn drop(&mut self) {
        HOLDS_LOCK.set(false);
    }
}

/// `work` must neither print nor start a thread.
#[inline(always)]
pub(crate) fn with(work: impl FnOnce(&mut Stdout)) {
    static mut STDOUT: Stdout =
        Stdout { text: Vec::new(), limit: 0, is_awaited: system::input_would_wait };
    let _lock = lock();
    // SAFETY: it is used only here, under the lock or while there is no other thread.
    work(unsafe { &mut *ptr::addr_of_mut!(STDOUT) });
}

#[inline(always)]
pub fn append(text: &[u8]) {
    with(
        #[inline(always)]
        |stdout| {
            stdout.text.extend_from_slice(text);
            if stdout.text.len() > stdout.limit {
                stdout.flush_if_due(text);
            }
        },
    );
}

pub fn flush() {
    with(Stdout::flush);
}

/// Sees to the flushes before a read, at the exit and at a panic.
fn start() {
    extern "C" fn on_exit() {
        IS_ENDING.store(true, Relaxed);
        flush();
    }
    let _ = system::FLUSH.set(flush);
    if system::HAS_LIBC {
        // SAFETY: the callback does not unwind.
        unsafe { system::atexit(on_exit) };
    }
    // A panic may abort, or leave other threads to run on. While it unwinds, no hook can be set.
    if !thread::panicking() {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // Another thread's `Display` may be waiting for this one to end.
            if HOLDS_LOCK.get() || !system::is_anyone_printing() {
                flush();
            }
            report(panic);
        }));
    }
}

/// Borrows the buffer for one piece at a time, since a `Display` may print between two.
struct Pieces;

impl Write for Pieces {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        append(piece.as_bytes());
        Ok(())
    }
}

/// It keeps the lock for the whole text, so that threads do not cut into each other's lines.
#[inline(never)]
pub fn print(text: fmt::Arguments, ends_line: bool) {
    let _lock = lock();
    Pieces.write_fmt(text).unwrap();
    if ends_line {
        append(b"\n");
    }
}
