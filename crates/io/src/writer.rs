//! Buffered output.

use crate::stdout::{self, CAPACITY};
use crate::Printable;
use std::any::type_name;
use std::fmt;
use std::io::{self, Write};

/// Writes values through a 64 KiB buffer. On standard output that is the one buffer that
/// [`println!`](crate::println) uses too. On another stream it flushes when it is dropped.
///
/// Writing returns nothing to check. A failure on standard output ends the program, and any other
/// is kept until [`flush`](Self::flush) reports it.
pub struct Writer<'a> {
    /// `None` for standard output, where `buffer` is empty between calls.
    stream: Option<Box<dyn Write + 'a>>,
    pub(crate) buffer: Vec<u8>,
    status: io::Result<()>,
}

impl<'a> Writer<'a> {
    /// Writes to `stream`, which needs no buffer of its own.
    pub fn new<S: Write + 'a>(stream: S) -> Self {
        // A `TypeId` would be surer, but only a `'static` type has one.
        let name = type_name::<S>().trim_start_matches("&mut ");
        let is_stdout = [type_name::<io::Stdout>(), type_name::<io::StdoutLock>()].contains(&name);
        let stream = (!is_stdout).then(|| Box::new(stream) as Box<dyn Write>);
        Self { stream, buffer: Vec::new(), status: Ok(()) }
    }

    /// Writes to standard output: `let mut output = Writer::stdout();`.
    #[inline(never)]
    pub fn stdout() -> Self {
        Self { stream: None, buffer: Vec::new(), status: Ok(()) }
    }

    /// Writes a value and nothing after it.
    pub fn put(&mut self, value: impl Printable) {
        value.print(self);
        self.end_call();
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
                self.push(b" ");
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
        self.end_call();
    }

    /// Lets `write!` and `writeln!` work, with no result to unwrap.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        if let Err(error) = self.buffer.write_fmt(text) {
            self.status = Err(error);
        }
        self.end_call();
    }

    /// Sends all that was written.
    pub fn flush(&mut self) -> io::Result<()> {
        if self.stream.is_none() {
            stdout::flush();
        }
        self.send();
        std::mem::replace(&mut self.status, Ok(()))?;
        self.stream.as_mut().map_or(Ok(()), Write::flush)
    }

    /// Writes a part of a value.
    #[inline]
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= CAPACITY {
            self.end_call();
        }
    }

    #[inline]
    fn end_call(&mut self) {
        if self.stream.is_none() {
            stdout::append(&self.buffer);
            self.buffer.clear();
        } else if self.buffer.len() >= CAPACITY {
            self.send();
        }
    }

    #[inline(never)]
    fn send(&mut self) {
        let Some(stream) = &mut self.stream else { return };
        if let Err(error) = stream.write_all(&self.buffer) {
            self.status = Err(error);
        }
        self.buffer.clear();
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        if self.stream.is_some() {
            let _ = self.flush();
        }
    }
}
