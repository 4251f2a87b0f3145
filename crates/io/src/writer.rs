//! Buffered output.

use crate::printable::Printable;
use std::fmt;
use std::io::{self, Write};

const BUFFER_BYTES: usize = 1 << 16;

/// Writes values through a 64 KiB buffer, and flushes when it is dropped.
///
/// `println!` would overtake what is buffered here, and `process::exit` would lose it.
///
/// Writing returns nothing to check: a failure is kept until [`flush`](Self::flush) reports it.
///
/// ```
/// let mut text = Vec::new();
/// let mut output = judge_io::Writer::new(&mut text);
/// output.line(-7);
/// output.line(("Case", 1));
/// output.words([1, 2, 3]);
/// writeln!(output, "{:.2}", 0.5);
/// drop(output);
/// assert_eq!(text, b"-7\nCase 1\n1 2 3\n0.50\n");
/// ```
pub struct Writer<'a> {
    stream: Box<dyn Write + 'a>,
    pub(crate) buffer: Vec<u8>,
    status: io::Result<()>,
}

impl<'a> Writer<'a> {
    /// Writes to `stream`, which needs no buffer of its own.
    pub fn new(stream: impl Write + 'a) -> Self {
        Self { stream: Box::new(stream), buffer: Vec::new(), status: Ok(()) }
    }

    /// Writes a value and nothing after it.
    #[inline]
    pub fn put(&mut self, value: impl Printable) {
        value.print(self);
        self.drain_from(BUFFER_BYTES);
    }

    /// Writes a value and ends the line.
    #[inline]
    pub fn line(&mut self, value: impl Printable) {
        self.put(value);
        self.buffer.push(b'\n');
    }

    /// Writes values with a space between them, and ends the line.
    pub fn words(&mut self, values: impl IntoIterator<Item = impl Printable>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.buffer.push(b' ');
            }
            self.put(value);
        }
        self.line("");
    }

    /// Writes a byte string as it is.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
        self.drain_from(BUFFER_BYTES);
    }

    /// Lets `write!` and `writeln!` work, with no result to unwrap.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        if let Err(error) = self.buffer.write_fmt(text) {
            self.status = Err(error);
        }
        self.drain_from(BUFFER_BYTES);
    }

    /// Sends all that was written, as an interactive problem needs after each query.
    pub fn flush(&mut self) -> io::Result<()> {
        self.drain_from(0);
        std::mem::replace(&mut self.status, Ok(()))?;
        self.stream.flush()
    }

    /// Sends the buffer on if it holds at least `bytes`.
    #[inline]
    fn drain_from(&mut self, bytes: usize) {
        if self.buffer.len() >= bytes {
            if let Err(error) = self.stream.write_all(&self.buffer) {
                self.status = Err(error);
            }
            self.buffer.clear();
        }
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
