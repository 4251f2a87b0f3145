//! Makes JSON of a value as a problem's page writes it.
//!
//! A page is typed by hand and then typeset. It may have curly or single quotes or none, `True`,
//! braces around a list, or full-width commas. The value's type says what is meant.

use super::types::Type;
use super::value::{Value, misfit};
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

#[derive(Debug, Clone, Copy, PartialEq)]
enum Token<'a> {
    Open,
    Close,
    Comma,
    /// What stands between the quotes.
    Quoted(&'a str),
    Bare(&'a str),
}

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
        Type::U32 if text.len() == 32 => match u32::from_str_radix(text, 2) {
            Ok(bits) => bits.to_string(),
            Err(_) => return Err(misfit(text, kind)),
        },
        _ => to_json(text, kind),
    };
    Value::parse(&json, kind)
}

/// What cannot be read is left as it is, for the reader of JSON to refuse.
pub fn to_json(text: &str, kind: &Type) -> String {
    // Beside strings in quotes, a bare word is a slip or a remark such as `...`.
    let has_bare_strings = kind.element().is_text() && !text.contains(QUOTES);
    let (mut json, mut rest) = (String::new(), text);
    while let Some((token, after)) = split_token(rest, Place::InList) {
        let spaces = &rest[..rest.len() - rest.trim_start().len()];
        json += if spaces.is_empty() { "" } else { " " };
        match token {
            Token::Open => json.push('['),
            Token::Close => {
                json.truncate(json.trim_end().strip_suffix(',').unwrap_or(&json).len());
                json.push(']');
            }
            Token::Comma => json.push(','),
            Token::Quoted(contents) => json += &quoted_json(contents),
            Token::Bare(word) if has_bare_strings => {
                json += &serde_json::Value::from(word).to_string();
            }
            Token::Bare(word) => json += &bare_json(word),
        }
        rest = after;
    }
    json + rest
}

/// The value at the start of `text`, and what follows it. A list may go on over several lines.
pub fn split_value(text: &str) -> Option<(&str, &str)> {
    let (mut depth, mut rest) = (0_usize, text);
    loop {
        let (token, after) =
            split_token(rest, if depth > 0 { Place::InList } else { Place::Alone })?;
        rest = after;
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.checked_sub(1)?,
            Token::Comma if depth == 0 => return None,
            _ => {}
        }
        if depth == 0 {
            return Some((text[..text.len() - rest.len()].trim_start(), rest));
        }
    }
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

/// A bare word in a list may hold spaces, while one that stands alone ends at the first.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Place {
    InList,
    Alone,
}

/// `None` at the end, or at a quote that is never closed.
fn split_token(text: &str, place: Place) -> Option<(Token<'_>, &str)> {
    let text = text.trim_start();
    let marks = [
        (&OPENING_BRACKETS[..], Token::Open),
        (&CLOSING_BRACKETS, Token::Close),
        (&COMMAS, Token::Comma),
    ];
    for (spellings, token) in marks {
        if let Some(rest) = text.strip_prefix(spellings) {
            return Some((token, rest));
        }
    }
    if text.is_empty() || text.starts_with(QUOTES) {
        return split_quoted(text).map(|(contents, rest)| (Token::Quoted(contents), rest));
    }
    let ends_word = |next: char| {
        marks.iter().any(|(spellings, _)| spellings.contains(&next))
            || next == '\n'
            || place == Place::Alone && (next.is_whitespace() || "(（".contains(next))
    };
    let word = text.split(ends_word).next()?.trim_end();
    (!word.is_empty()).then(|| (Token::Bare(word), &text[word.len()..]))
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
