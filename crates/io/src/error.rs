//! What went wrong, in one line.

use std::fmt;
use std::io::{self, Write};

/// The result of reading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Input that is not what the program wanted. It prints as one line, such as
/// `line 2: wanted an integer from 0 to 255, found "300"`.
#[derive(Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Lets `?` pass on the errors of `flush` and `parse`.
macro_rules! convert {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self(cause.to_string())
            }
        }
    )*};
}
convert!(
    std::io::Error,
    std::num::ParseIntError,
    std::num::ParseFloatError,
    std::char::ParseCharError,
    std::str::ParseBoolError
);

/// Tells the user, in the one line that both `run` and `input!` give.
pub fn report(error: &Error) {
    let _ = writeln!(io::stderr(), "error: {error}");
}

/// Quotes the start of a token, or says what it is when it is not text.
pub fn describe(token: &[u8]) -> String {
    let text = String::from_utf8_lossy(token);
    let start: String = text.chars().take(32).collect();
    if token.is_empty() {
        "the end of the input".into()
    } else if is_utf16(token) {
        "UTF-16 text (save the input as UTF-8)".into()
    } else if start.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        "binary data, not UTF-8 text".into()
    } else if start.len() < text.len() {
        format!("{start:?}...")
    } else {
        format!("{start:?}")
    }
}

/// UTF-16 starts with a byte order mark, or is ASCII in which every other byte is zero.
fn is_utf16(token: &[u8]) -> bool {
    let is_letter = |pair: &[u8]| matches!(pair, [0, 33..=127] | [33..=127, 0]);
    matches!(token, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
        || (token.len() > 1 && token.windows(2).all(is_letter))
}
