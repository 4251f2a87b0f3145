//! Standard input, for what `input!` has no syntax for.

use crate::{source, system, Reader, Result};

/// Reads from standard input what [`input!`](crate::input) has no syntax for, such as a whole line:
/// `with_stdin(|input| input.line())`.
///
/// An error ends the program, with one line on standard error and exit status 1.
pub fn with_stdin<T>(read: impl FnOnce(&mut Reader) -> Result<T>) -> T {
    let _lock = source::lock_stdin();
    let value = read(&mut Reader::stdin());
    value.unwrap_or_else(|error| system::fail(&error.0))
}

/// Skips blanks and tells whether standard input ends there.
pub fn is_stdin_empty() -> bool {
    with_stdin(|input| input.at_end())
}
