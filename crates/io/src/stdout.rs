//! The one buffer of standard output.
//!
//! None of the user's code runs while it is locked, so a macro's arguments may do anything, and no
//! thread holds it for longer than a write takes.
//!
//! xtask tells that a program uses it by the symbols of `flush_if_due`, `print` and
//! `Writer::stdout`, so those are never inlined.

use crate::stdin;
use crate::system::{self, Shared};
use std::cell::RefCell;
use std::fmt::{self, Write};
use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering::Relaxed;
use std::{panic, thread};

pub const CAPACITY: usize = 1 << 16;

pub static STDOUT: Shared<Stdout> =
    Shared::new(Stdout { text: Vec::new(), limit: 0, is_awaited: system::input_would_wait });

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
        stdin::FLUSH.get_or_init(start);
        if self.text.len() >= CAPACITY || system::IS_ENDING.load(Relaxed) {
            self.flush();
        } else if added.contains(&b'\n') {
            self.limit = CAPACITY;
            if (self.is_awaited)() || io::stdout().is_terminal() {
                self.flush();
            }
        }
    }

    fn flush(&mut self) {
        if let Err(error) = system::write(&self.text) {
            system::fail(&format_args!("cannot write the answer: {error}"));
        }
        self.text.clear();
        self.limit = 0;
    }
}

#[inline]
pub fn append(text: &[u8]) {
    STDOUT.with(|stdout| {
        stdout.text.extend_from_slice(text);
        if stdout.text.len() > stdout.limit {
            stdout.flush_if_due(text);
        }
    });
}

pub fn flush() {
    STDOUT.with(Stdout::flush);
}

/// Sees to the flushes at the exit and at a panic, and gives the one before a read.
fn start() -> fn() {
    system::flush_at_exit();
    // A panic may abort, or leave other threads to run on. While it unwinds, no hook can be set.
    if !thread::panicking() {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            flush();
            report(panic);
        }));
    }
    || {
        if system::input_would_wait() {
            flush();
        }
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
