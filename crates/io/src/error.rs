//! What went wrong, in one line.

use std::fmt;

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
