//! Buffered output.

use crate::Printable;
use std::fmt;
use std::io::{self, Write};

/// Writes values through a 64 KiB buffer, and flushes when it is dropped.
///
/// `println!` would overtake what is buffered here, and `process::exit` would lose it.
///
/// Writing returns nothing to check: a failure is kept until [`flush`](Self::flush) reports it.
pub struct Writer<'a> {
    stream: Box<dyn Write + 'a>,
    pub(crate) buffer: Vec<u8>,
    /// The buffer is sent on once it holds this many bytes.
    pub(crate) limit: usize,
    status: io::Result<()>,
}

impl<'a> Writer<'a> {
    /// Writes to `stream`, which needs no buffer of its own.
    pub fn new(stream: impl Write + 'a) -> Self {
        Self { stream: Box::new(stream), buffer: Vec::new(), limit: 1 << 16, status: Ok(()) }
    }

    /// Writes to standard output: `let mut output = Writer::stdout();`.
    pub fn stdout() -> Self {
        Self::new(io::stdout())
    }

    /// Writes a value and nothing after it.
    pub fn put(&mut self, value: impl Printable) {
        value.print(self);
        self.send_if_full();
    }

    /// Writes a value and ends the line.
    #[inline]
    pub fn line(&mut self, value: impl Printable) {
        value.print(self);
        self.bytes(b"\n");
    }

    /// Writes values with a space between them, and ends the line.
    pub fn words(&mut self, values: impl IntoIterator<Item = impl Printable>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.bytes(b" ");
            }
            value.print(self);
        }
        self.bytes(b"\n");
    }

    /// Writes each value on a line of its own.
    pub fn lines(&mut self, values: impl IntoIterator<Item = impl Printable>) {
        for value in values {
            self.line(value);
        }
    }

    /// Writes a byte string as it is.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
        self.send_if_full();
    }

    /// Lets `write!` and `writeln!` work, with no result to unwrap.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        if let Err(error) = self.buffer.write_fmt(text) {
            self.status = Err(error);
        }
        self.send_if_full();
    }

    /// Sends all that was written. [`run_interactive`](crate::run_interactive) does so unasked.
    #[inline(never)]
    pub fn flush(&mut self) -> io::Result<()> {
        self.send();
        std::mem::replace(&mut self.status, Ok(()))?;
        self.stream.flush()
    }

    #[inline]
    fn send_if_full(&mut self) {
        if self.buffer.len() >= self.limit {
            self.send();
        }
    }

    #[inline(never)]
    fn send(&mut self) {
        if let Err(error) = self.stream.write_all(&self.buffer) {
            self.status = Err(error);
        }
        self.buffer.clear();
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
