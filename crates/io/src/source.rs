//! Where the bytes come from: std's buffer of standard input, or a stream of the reader's own.
//!
//! `input!` reads straight from std's buffer, under std's lock, so that it takes turns with
//! `std::io::stdin()` and with other threads. Asking for that buffer at each token would cost as
//! much as parsing the token. A struct cannot borrow from itself in safe Rust, so this file keeps
//! the rule by hand: the streams are private, and whatever touches one first gives up `text`.

#![allow(unsafe_code)]

use crate::system;
use std::cell::{RefCell, RefMut};
use std::io::{self, BufRead};
use std::mem::take;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Ctrl-Z, which ends a text file on Windows. It also stands for the end of the stream.
pub const END: u8 = 0x1a;

// Where the last `input!` left off. std's lock orders their uses.
static LINE: AtomicUsize = AtomicUsize::new(0);
static UNREAD: AtomicUsize = AtomicUsize::new(0);

/// What `UNREAD` holds once a thread has taken the input into a buffer of its own.
const TAKEN: usize = usize::MAX;

/// A stream with a buffer that can grow.
pub trait Refill {
    /// Drops all but the last `kept` bytes, waits for more, and gives them together.
    fn refill(&mut self, kept: usize) -> io::Result<&[u8]>;
}

#[derive(Default)]
pub struct Source<'a> {
    /// With no stream of its own, it reads from `stdin`.
    own: Option<Box<dyn Refill + 'a>>,
    stdin: Option<io::StdinLock<'static>>,
    /// What the stream last showed, and how much of that has been read.
    text: &'a [u8],
    pub position: usize,
    /// The number of the line that is being read, or 0 before the stream is first asked.
    pub line: usize,
    /// Whether `std::io::stdin()` read on between our last read and `text`.
    pub follows_std: bool,
    /// How the stream ended. It is not asked again, since a terminal would wait even then.
    pub end: Option<io::Result<()>>,
}

impl<'a> Source<'a> {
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
            (self.line, self.follows_std) = (self.line.max(1), false);
            self.fill();
        }
        *self.view().first().unwrap_or(&END)
    }

    /// Asks the stream for more. Only a stream of its own can add to a view that is not empty.
    #[inline(never)]
    fn fill(&mut self) {
        let read = take(&mut self.position);
        let kept = take(&mut self.text).len() - read;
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

    /// Reads standard input through a larger buffer than std's from now on, and frees std's lock.
    /// Another thread that reads then gets an error, and does not wait for ever.
    pub fn take_over(&mut self) {
        if let Some(mut stdin) = self.stdin.take() {
            self.text = &[];
            stdin.consume(take(&mut self.position));
            UNREAD.store(TAKEN, Relaxed);
            self.own = Some(crate::buffer::buffered(io::stdin()));
        }
    }

    pub fn new(stream: impl io::Read + 'a) -> Self {
        Self { own: Some(crate::buffer::buffered(stream)), ..Self::default() }
    }
}

/// This thread's source for standard input. To read from it, hold a [`Lock`].
#[inline]
pub fn stdin() -> RefMut<'static, Source<'static>> {
    thread_local!(static SOURCE: &'static RefCell<Source<'static>> = Box::leak(Box::default()));
    let source = SOURCE.with(|source| source.try_borrow_mut());
    source.unwrap_or_else(|_| system::fail("cannot read between `buffered` and `skip`"))
}

/// Keeps other threads from reading. Only the outermost of a thread's locks does anything.
pub struct Lock(bool);

/// Takes std's lock, and goes on where the last `input!` left off.
#[inline]
pub fn lock_stdin() -> Lock {
    let mut source = stdin();
    if source.own.is_some() || source.stdin.is_some() {
        return Lock(false);
    }
    source.stdin = Some(io::stdin().lock());
    source.line = LINE.load(Relaxed);
    let unread = UNREAD.load(Relaxed);
    if unread == TAKEN {
        system::fail("cannot read on another thread while `run` runs");
    }
    // A short rest is likely the end of a reply. If std has read that since, the fill waits.
    if (1..32).contains(&unread) {
        system::flush_before_read();
    }
    if unread > 0 {
        source.fill();
    }
    source.follows_std = source.text.len() != unread;
    Lock(true)
}

/// Leaves the unread bytes to std, and gives up its lock.
impl Drop for Lock {
    #[inline]
    fn drop(&mut self) {
        let Some(mut source) = self.0.then(stdin) else { return };
        let Some(mut stdin) = source.stdin.take() else { return };
        LINE.store(source.line, Relaxed);
        UNREAD.store(take(&mut source.text).len() - source.position, Relaxed);
        stdin.consume(take(&mut source.position));
    }
}
