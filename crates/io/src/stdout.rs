//! The one buffer of standard output.
//!
//! None of the user's code runs while it is locked, so a macro's arguments may do anything, and no
//! thread holds it for longer than a write takes.
//!
//! xtask tells that a program uses it by the symbols of `flush_if_due`, `print` and
//! `Writer::stdout`, so those are never inlined.

#![allow(unsafe_code)]

use crate::system::{self, IS_ENDING};
use std::cell::RefCell;
use std::fmt::{self, Write};
use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering::Relaxed;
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

/// A program's only thread takes no lock, which would cost twice as much as writing a number.
/// `work` must neither print nor start a thread.
#[inline]
pub(crate) fn with(work: impl FnOnce(&mut Stdout)) {
    static mut STDOUT: Stdout =
        Stdout { text: Vec::new(), limit: 0, is_awaited: system::input_would_wait };
    let _lock = (!system::is_only_thread()).then(|| system::PRINTING.lock());
    // SAFETY: it is used only here, under the lock or while there is no other thread.
    work(unsafe { &mut *ptr::addr_of_mut!(STDOUT) });
}

#[inline]
pub fn append(text: &[u8]) {
    with(|stdout| {
        stdout.text.extend_from_slice(text);
        if stdout.text.len() > stdout.limit {
            stdout.flush_if_due(text);
        }
    });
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
    // SAFETY: the callback does not unwind.
    unsafe { system::atexit(on_exit) };
    // A panic may abort, or leave other threads to run on. While it unwinds, no hook can be set.
    if !thread::panicking() {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            flush();
            report(panic);
        }));
    }
}

thread_local! {
    /// A call's text gathers here, so that threads do not cut into each other's lines. It is never
    /// dropped, so that the destructors of other thread-locals can print.
    static DRAFT: ManuallyDrop<RefCell<String>> =
        const { ManuallyDrop::new(RefCell::new(String::new())) };
}

/// Borrows [`DRAFT`] for one piece at a time, since a `Display` may print between two.
struct Draft;

impl Write for Draft {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        DRAFT.with(|draft| draft.borrow_mut().write_str(piece))
    }
}

#[inline(never)]
pub fn print(text: fmt::Arguments, ends_line: bool) {
    Draft.write_fmt(text).unwrap();
    DRAFT.with(|draft| {
        let mut draft = draft.borrow_mut();
        if ends_line {
            draft.push('\n');
        }
        append(draft.as_bytes());
        draft.clear();
    });
}
