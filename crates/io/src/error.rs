//! What went wrong with the input, in one line.

use std::fmt;

/// The result of reading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Input that is not what the program wanted.
///
/// ```
/// let error = judge_io::Reader::new(&b"\n300"[..]).read::<u8>().unwrap_err();
/// assert_eq!(error.to_string(), r#"line 2: wanted an integer from 0 to 255, found "300""#);
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Error(String);

/// How much of a bad token an error looks at.
const SHOWN_BYTES: usize = 32;

impl Error {
    pub(crate) fn new(line: u64, wanted: impl fmt::Display, found: impl fmt::Display) -> Self {
        Self(format!("line {line}: wanted {wanted}, found {found}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Quotes a token, or says what it is when it is not text.
pub(crate) fn describe(token: &[u8]) -> String {
    let shown = &token[..token.len().min(SHOWN_BYTES)];
    let cut = if shown.len() < token.len() { "..." } else { "" };
    let text = String::from_utf8_lossy(shown);
    // The cut may fall inside a character.
    let text = text.strip_suffix('\u{fffd}').filter(|_| !cut.is_empty()).unwrap_or(&text);
    if token.is_empty() {
        "the end of the input".into()
    } else if is_utf16(shown) {
        "UTF-16 text (save the input as UTF-8)".into()
    } else if text.contains(['\0', '\u{fffd}']) {
        "binary data, not UTF-8 text".into()
    } else {
        format!("{text:?}{cut}")
    }
}

/// A byte order mark, or ASCII in which every other byte is zero.
fn is_utf16(token: &[u8]) -> bool {
    let alternates = |pair: &[u8]| pair[0].min(pair[1]) == 0 && pair[0].max(pair[1]) > b' ';
    matches!(token, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
        || token.len() > 1 && token.is_ascii() && token.windows(2).all(alternates)
}
