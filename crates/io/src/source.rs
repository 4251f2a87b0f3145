//! Where the bytes come from: std's buffer of standard input, or a stream of the reader's own.
//!
//! `input!` reads straight from std's buffer, under std's lock, so that it takes turns with
//! `std::io::stdin()` and with other threads. Asking for that buffer at each token would cost as
//! much as parsing the token. A struct cannot borrow from itself in safe Rust, so this file keeps
//! the rule by hand: the streams are private, and whatever touches one first gives up `text`.

#![allow(unsafe_code)]

use crate::system;
use std::cell::{Cell, RefCell, RefMut};
use std::io::{self, BufRead};
use std::mem::take;
use std::sync::atomic::{AtomicBool, Ordering};

/// Ctrl-Z, which ends a text file on Windows. It also stands for the end of the stream.
pub const END: u8 = 0x1a;

/// A stream with a buffer that can grow.
pub trait Refill {
    /// Drops all but the last `kept` bytes, waits for more, and gives them together.
    fn refill(&mut self, kept: usize) -> io::Result<&[u8]>;
}

pub struct Source<'a> {
    /// With no stream of its own, it reads from `stdin`.
    own: Option<Box<dyn Refill + 'a>>,
    stdin: Option<io::StdinLock<'static>>,
    /// What the stream last showed, and how much of that has been read.
    text: &'a [u8],
    pub position: usize,
    /// How much the last `input!` left in std's buffer, or 0 once we have read past that buffer.
    left: usize,
    /// The number of the line that is being read, or 0 before the stream is first asked.
    pub line: usize,
    /// How the stream ended. It is not asked again, since a terminal would wait even then.
    pub end: Option<io::Result<()>>,
}

impl<'a> Source<'a> {
    const EMPTY: Self =
        Self { own: None, stdin: None, text: &[], position: 0, left: 0, line: 0, end: None };

    /// The bytes that have arrived and are not yet read.
    #[inline]
    pub fn view(&self) -> &[u8] {
        &self.text[self.position..]
    }

    /// The next byte. Waits for it if it has to.
    #[inline(never)]
    pub fn peek(&mut self) -> u8 {
        while self.view().is_empty() && self.end.is_none() {
            system::flush_before_read();
            self.line = self.line.max(1);
            self.fill();
        }
        *self.view().first().unwrap_or(&END)
    }

    /// Asks the stream for more. Only a stream of its own can add to a view that is not empty.
    #[inline(never)]
    fn fill(&mut self) {
        let read = take(&mut self.position);
        let kept = take(&mut self.text).len() - read;
        if read > 0 {
            self.left = 0;
        }
        let result = if let Some(stdin) = &mut self.stdin {
            stdin.consume(read);
            stdin.fill_buf()
        } else {
            self.own.as_mut().unwrap().refill(kept)
        };
        match result {
            Ok([]) => self.end = Some(Ok(())),
            // SAFETY: the bytes are on the heap, and stay until the stream is touched again.
            Ok(bytes) => self.text = unsafe { &*(bytes as *const _) },
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.end = Some(Err(error)),
        }
    }

    /// Waits until the view holds `count` bytes, or the input has ended.
    #[inline]
    pub fn gather(&mut self, count: usize) {
        while self.view().len() < count && self.end.is_none() {
            self.grow();
        }
    }

    fn grow(&mut self) {
        let length = self.view().len();
        if length == 0 {
            self.peek();
        } else if self.own.is_none() {
            // std refills only an empty buffer.
            self.take_over();
        } else {
            system::flush_before_read();
            self.fill();
            if self.view().len() == length {
                self.end = Some(Ok(()));
            }
        }
    }

    /// Whether `std::io::stdin()` has read on since our last read. It says so only once, since the
    /// caller's own read may be of an empty line, and take no byte.
    pub fn follows_std(&mut self) -> bool {
        let left = take(&mut self.left);
        self.position == 0 && left > 0 && self.peek() != END && self.text.len() != left
    }

    /// Leaves the unread bytes to std, and gives its lock.
    #[inline]
    fn leave_std(&mut self) -> Option<io::StdinLock<'static>> {
        let mut lock = self.stdin.take()?;
        self.left = take(&mut self.text).len() - self.position;
        lock.consume(take(&mut self.position));
        Some(lock)
    }

    /// Reads standard input through a larger buffer than std's from now on, and frees std's lock.
    pub fn take_over(&mut self) {
        if let Some(_lock) = self.leave_std() {
            IS_TAKEN.store(true, Ordering::Release);
            (self.own, self.left) = (Some(crate::buffer::buffered(io::stdin())), 0);
        }
    }

    pub fn new(stream: impl io::Read + 'a) -> Self {
        Self { own: Some(crate::buffer::buffered(stream)), ..Self::EMPTY }
    }
}

thread_local!(static HOLDS_LOCK: Cell<bool> = const { Cell::new(false) });

/// Set while a thread holds our lock without std's. Another that reads then gets an error, and does
/// not wait for ever.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The source of standard input. The caller holds a [`Lock`].
#[inline]
pub fn stdin() -> RefMut<'static, Source<'static>> {
    static mut SOURCE: RefCell<Source> = RefCell::new(Source::EMPTY);
    assert!(HOLDS_LOCK.get());
    // SAFETY: only one thread holds the lock.
    let source = unsafe { &*std::ptr::addr_of!(SOURCE) }.try_borrow_mut();
    source.unwrap_or_else(|_| system::fail("cannot read between `buffered` and `skip`"))
}

/// Keeps other threads from reading. Only the outermost of a thread's locks does anything.
pub struct Lock(bool);

/// Takes std's lock, and goes on where the last `input!` left off.
#[inline(always)]
pub fn lock_stdin() -> Lock {
    if HOLDS_LOCK.replace(true) {
        return Lock(false);
    }
    let mut lock = io::stdin().lock();
    if IS_TAKEN.load(Ordering::Acquire) {
        system::fail("cannot read on another thread while `run` runs");
    }
    let mut source = stdin();
    // A shorter rest may be the end of a reply that std has read since, so `peek` must flush first.
    if source.left >= 32 {
        // SAFETY: as in `fill`, which meets any error again.
        source.text = unsafe { &*(lock.fill_buf().unwrap_or(&[]) as *const _) };
    }
    match source.own {
        None => source.stdin = Some(lock),
        Some(_) => IS_TAKEN.store(true, Ordering::Release),
    }
    Lock(true)
}

impl Drop for Lock {
    #[inline(always)]
    fn drop(&mut self) {
        if self.0 {
            let _lock = stdin().leave_std();
            HOLDS_LOCK.set(false);
            IS_TAKEN.store(false, Ordering::Release);
        }
    }
}
