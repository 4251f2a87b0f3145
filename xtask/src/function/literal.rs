//! Makes JSON of a value as a problem's page writes it.
//!
//! A page is typed by hand and then typeset. It may have curly or single quotes or none, `True`,
//! braces around a list, or full-width commas. The value's type says what is meant.

use super::types::Type;
use super::value::Value;
use anyhow::Result;

pub const QUOTES: [char; 6] = ['"', '“', '”', '\'', '‘', '’'];
const OPENING_BRACKETS: [char; 3] = ['[', '{', '［'];
const CLOSING_BRACKETS: [char; 3] = [']', '}', '］'];
pub const COMMAS: [char; 2] = [',', '，'];
const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
/// A browser copies these but does not show them: a backspace, a soft hyphen, spaces of no width,
/// marks of direction, and what stands for a picture.
const INVISIBLE: [char; 8] =
    ['\u{8}', '\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}', '\u{200e}', '\u{200f}', '\u{fffc}'];

/// The text with plain line ends and spaces. A page uses no-break spaces to show a run of plain
/// ones, in strings too.
pub fn plain_spacing(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.replace(NO_BREAK_SPACES, " ").replace(INVISIBLE, "")
}

/// Reads one value, which must be the whole text.
pub fn parse(text: &str, kind: &Type) -> Result<Value> {
    let text = text.trim();
    let is_bare = !text.is_empty() && !text.starts_with(QUOTES) && !text.ends_with(['"', '”']);
    let json = match kind {
        Type::String | Type::Char if is_bare => serde_json::to_string(text)?,
        // LeetCode writes a `u32` as its bits.
        Type::U32 if text.len() == 32 => {
            u32::from_str_radix(text, 2).map_or(text.into(), |bits| bits.to_string())
        }
        _ => to_json(text, kind),
    };
    Value::parse(&json, kind)
}

/// What cannot be read is left as it is, for the reader of JSON to refuse.
pub fn to_json(text: &str, kind: &Type) -> String {
    // Beside strings in quotes, a bare word is a slip or a remark such as `...`.
    let has_bare_strings = kind.element().is_text() && !text.contains(QUOTES);
    let mut json = String::new();
    for piece in pieces(text).map(str::trim) {
        match split_quoted(piece) {
            Some((contents, _)) => json += &quoted_json(contents),
            None if piece.starts_with(OPENING_BRACKETS) => json.push('['),
            None if piece.starts_with(CLOSING_BRACKETS) => {
                json.truncate(json.trim_end().strip_suffix(',').unwrap_or(&json).len());
                json.push(']');
            }
            None if piece.starts_with(COMMAS) => json.push(','),
            None if piece.is_empty() => json.push(' '),
            None if has_bare_strings => json += &serde_json::Value::from(piece).to_string(),
            None => json += &bare_json(piece),
        }
    }
    json
}

/// The value at the start of `text`, and what follows it. A list may go on over several lines.
pub fn split_value(text: &str) -> Option<(&str, &str)> {
    let (mut depth, mut length) = (0_usize, 0);
    for piece in pieces(text) {
        depth += usize::from(piece.starts_with(OPENING_BRACKETS));
        depth = depth.checked_sub(usize::from(piece.starts_with(CLOSING_BRACKETS)))?;
        if length == 0 && depth == 0 && split_quoted(piece).is_none() {
            // Outside a list, a bare word holds no space.
            let word = piece.split([' ', '\t', '\n', '\u{3000}', '(', '（', ',', '，']).next()?;
            let is_value = !word.is_empty() && !word.starts_with(QUOTES);
            return is_value.then(|| text.split_at(word.len()));
        }
        length += piece.len();
        if depth == 0 {
            return Some(text.split_at(length));
        }
    }
    None
}

/// Cuts a text into strings in quotes, brackets, commas, blanks, and the bare words between them.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    let is_mark = |next: char| {
        OPENING_BRACKETS.contains(&next)
            || CLOSING_BRACKETS.contains(&next)
            || COMMAS.contains(&next)
    };
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let length = match split_quoted(text) {
            Some((_, rest)) => text.len() - rest.len(),
            None if is_mark(first) || first.is_whitespace() => first.len_utf8(),
            None => text.find(|next| is_mark(next) || next == '\n').unwrap_or(text.len()),
        };
        let piece;
        (piece, text) = text.split_at(length);
        Some(piece)
    })
}

/// The string in quotes at the start of `text`, without them, and what follows it.
pub fn split_quoted(text: &str) -> Option<(&str, &str)> {
    let closing: &[char] = match text.chars().next()? {
        // Curly quotes within straight ones are the string's own text.
        '"' => &['"'],
        '“' | '”' => &['”', '“', '"'],
        '\'' => &['\''],
        '‘' | '’' => &['’', '‘', '\''],
        _ => return None,
    };
    let inside = text.strip_prefix(QUOTES)?;
    let mut characters = inside.char_indices();
    loop {
        match characters.next()? {
            (_, '\\') => _ = characters.next(),
            (_, '\n') => return None,
            (end, quote) if closing.contains(&quote) => {
                return Some((&inside[..end], characters.as_str()));
            }
            _ => {}
        }
    }
}

/// Its escapes are JSON's already, but for those of the other quotes.
fn quoted_json(contents: &str) -> String {
    let mut json = String::from('"');
    let mut characters = contents.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => json += "\\\"",
            '\t' => json += "\\t",
            '\\' => match characters.next() {
                Some('\'') => json.push('\''),
                escaped => json.extend(std::iter::once('\\').chain(escaped)),
            },
            _ => json.push(character),
        }
    }
    json + "\""
}

fn bare_json(word: &str) -> String {
    match word.to_lowercase().as_str() {
        keyword @ ("true" | "false" | "null") => keyword.into(),
        _ => word.trim_start_matches('+').replace('−', "-"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::function::leetcode::signature_of;

    fn read(kind: &str, text: &str) -> String {
        let kind = signature_of(&format!("fn f(n: i32) -> {kind} {{}}")).result;
        parse(text, &kind).map_or_else(|error| format!("error: {error}"), |value| value.to_string())
    }

    #[test]
    fn the_type_says_what_is_meant() {
        for (kind, text, wanted) in [
            ("u32", "00000000000000000000000000001011", "11"),
            ("bool", "True", "true"),
            ("String", "1,000", r#""1,000""#),
            ("String", "it's [a], \\b", r#""it's [a], \\b""#),
            ("String", r#"'say "it\'s"'"#, r#""say \"it's\"""#),
            ("Vec<String>", "[leo, van Gogh, 007, true]", r#"["leo", "van Gogh", "007", "true"]"#),
            ("Vec<char>", "[‘a’，“,”, ']',]", r#"["a", ",", "]"]"#),
            ("Vec<Vec<i32>>", "{{1, 2}, {}}", "[[1, 2], []]"),
        ] {
            assert_eq!(read(kind, text), wanted, "{text}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for (kind, text, wanted) in [
            ("i32", "1 2", "wanted i32, found `1 2`"),
            ("String", "\"a\" or \"b\"", "wanted String"),
            ("String", "", "wanted String, found nothing"),
            ("Vec<String>", "[\"a\", b\"]", "wanted Vec<String>"),
            ("Vec<String>", "[\"a\", \"b\", ...]", "wanted Vec<String>"),
        ] {
            let error = read(kind, text);
            assert!(error.starts_with("error") && error.contains(wanted), "{text} gave {error}");
        }
    }
}
