//! A view of the input that lasts from one token to the next.
//!
//! Asking std for its buffer at each token would cost as much as parsing the token. A struct cannot
//! borrow from itself in safe Rust, so this file keeps the rule by hand: `own` and `stdin` are
//! private, and whatever touches them first gives up the view.

use crate::buffer::Refill;
use std::io::{self, BufRead, StdinLock};
use std::mem::take;

#[derive(Default)]
pub struct Source<'a> {
    /// With no stream of its own, it reads from `stdin`.
    own: Option<Box<dyn Refill + 'a>>,
    stdin: Option<StdinLock<'static>>,
    /// The rest of what the stream last showed, which was `shown` bytes.
    view: &'a [u8],
    shown: usize,
    /// The number of the line that is being read, or 0 before the stream is first asked.
    pub line: usize,
    /// Whether `std::io::stdin()` read on between our last read and this view.
    pub follows_std: bool,
    /// How the stream ended. It is not asked again, since a terminal would wait even then.
    pub end: Option<io::Result<()>>,
}

impl<'a> Source<'a> {
    /// The bytes that have arrived and are not yet read.
    #[inline]
    pub fn view(&self) -> &[u8] {
        self.view
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.view = &self.view[bytes..];
    }

    /// Asks the stream for more. Only a stream of its own can add to a view that is not empty.
    #[inline]
    pub fn fill(&mut self) {
        let kept = take(&mut self.view).len();
        let result = if let Some(stdin) = &mut self.stdin {
            stdin.consume(take(&mut self.shown));
            stdin.fill_buf()
        } else {
            self.own.as_mut().unwrap().refill(kept)
        };
        match result {
            #[allow(unsafe_code)]
            Ok(bytes) => {
                // SAFETY: the bytes are on the heap, and stay until the stream is touched again.
                (self.view, self.shown) = (unsafe { &*(bytes as *const _) }, bytes.len());
                self.end = (bytes.len() == kept).then_some(Ok(()));
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.end = Some(Err(error)),
        }
    }

    /// Takes std's lock, unless it has that or a stream of its own already. Tells whether it did.
    #[inline]
    pub fn lock(&mut self) -> bool {
        let is_idle = self.own.is_none() && self.stdin.is_none();
        if is_idle {
            self.stdin = Some(io::stdin().lock());
        }
        is_idle
    }

    /// Leaves the unread bytes to std, and gives up its lock.
    #[inline]
    pub fn unlock(&mut self) {
        if let Some(mut stdin) = self.stdin.take() {
            stdin.consume(take(&mut self.shown) - take(&mut self.view).len());
        }
    }

    /// Reads from `stream` from now on.
    pub fn switch_to(&mut self, stream: impl Refill + 'a) {
        self.unlock();
        self.view = &[];
        self.own = Some(Box::new(stream));
    }

    pub fn has_own_stream(&self) -> bool {
        self.own.is_some()
    }

    /// Whether nothing has been read since the last fill.
    pub fn is_untouched(&self) -> bool {
        self.view.len() == self.shown
    }
}
