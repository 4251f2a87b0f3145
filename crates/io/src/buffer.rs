//! The buffer of a reader that has a stream to itself.

use crate::source::Refill;
use std::io::{self, Read};

struct Buffer<S> {
    stream: S,
    bytes: Vec<u8>,
    end: usize,
}

pub fn buffered<'a>(stream: impl Read + 'a) -> Box<dyn Refill + 'a> {
    Box::new(Buffer { stream, bytes: Vec::new(), end: 0 })
}

impl<S: Read> Refill for Buffer<S> {
    fn refill(&mut self, kept: usize) -> io::Result<&[u8]> {
        self.bytes.copy_within(self.end - kept..self.end, 0);
        self.end = kept;
        // Staying at 64 KiB matters: a larger allocation starts 16 bytes into a page, and AMD
        // processors copy to such an address three times more slowly.
        self.bytes.resize((2 * kept).max(1 << 16), 0);
        loop {
            let count = match self.stream.read(&mut self.bytes[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            self.end += count;
            // It ends with no part of a wide blank, so that a token can leave that blank unread.
            let is_cut = matches!(
                self.bytes[..self.end],
                [.., 0xc2 | 0xe3 | 0xef] | [.., 0xe3, 0x80] | [.., 0xef, 0xbb]
            );
            if count == 0 || !is_cut {
                return Ok(&self.bytes[..self.end]);
            }
            self.bytes.resize(self.bytes.len().max(self.end + 2), 0);
        }
    }
}
