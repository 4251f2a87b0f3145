//! What went wrong, in one line.

use std::fmt;

/// About how much of a bad token an error quotes.
const SHOWN_BYTES: usize = 32;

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

/// Quotes the start of a token, or says what it is when it is not text.
pub fn describe(token: &[u8]) -> String {
    if token.is_empty() {
        return "the end of the input".into();
    }
    if is_utf16(token) {
        return "UTF-16 text (save the input as UTF-8)".into();
    }
    let text = String::from_utf8_lossy(token);
    for (offset, character) in text.char_indices() {
        if offset >= SHOWN_BYTES {
            return format!("{:?}...", &text[..offset]);
        }
        if character == '\0' || character == char::REPLACEMENT_CHARACTER {
            return "binary data, not UTF-8 text".into();
        }
    }
    format!("{text:?}")
}

/// UTF-16 starts with a byte order mark, or is ASCII in which every other byte is zero.
fn is_utf16(token: &[u8]) -> bool {
    let is_letter = |pair: &[u8]| matches!(pair, [0, 33..=127] | [33..=127, 0]);
    matches!(token, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
        || (token.len() > 1 && token.windows(2).all(is_letter))
}
