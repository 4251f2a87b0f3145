//! Makes a solver's name out of any text.

use itertools::Itertools;

pub const LONGEST_NAME: usize = 64;
/// What a name made from text leaves free for a number such as `-2`.
const ROOM_FOR_NUMBER: usize = 4;

/// The ASCII letters and digits of `text`, as lower-case words with `-` between them.
pub fn from_text(text: &str) -> String {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    let mut name = words.filter(|word| !word.is_empty()).join("-").to_ascii_lowercase();
    name.truncate(LONGEST_NAME - ROOM_FOR_NUMBER);
    name.trim_end_matches('-').to_owned()
}
