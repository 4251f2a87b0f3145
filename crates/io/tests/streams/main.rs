//! The reader and the writer, on streams in memory. One program, since each costs a link.

mod reading;
mod released;
mod writing;
