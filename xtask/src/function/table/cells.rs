//! Splits one line of a pasted table into cells.

use crate::function::literal::split_quoted;

/// What stands between the cells of a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Separator {
    /// As a browser copies a table.
    Tab,
    /// Markdown.
    Bar,
    /// Prose, or a row whose tabs an editor has turned into spaces.
    Space,
}

#[derive(Debug)]
pub struct Cells {
    pub separator: Separator,
    pub texts: Vec<String>,
}

pub fn split(line: &str) -> Cells {
    let line = line.trim();
    let by_bars = split_outside_strings(line, |character| character == '|');
    let has_outer_bar = line.starts_with('|');
    let (separator, mut texts): (_, Vec<String>) =
        if has_outer_bar || by_bars.len() > 1 && !line.contains('\t') {
            (Separator::Bar, by_bars.into_iter().map(from_markdown).collect())
        } else if line.contains('\t') {
            let cells = line.split('\t');
            (Separator::Tab, cells.map(|cell| without_emphasis(cell).into()).collect())
        } else {
            (Separator::Space, split_at_spaces(line))
        };
    // The bars at the two ends of a Markdown row enclose no cell.
    if has_outer_bar {
        texts.remove(0);
    }
    if separator == Separator::Bar && line.ends_with('|') {
        texts.pop();
    }
    Cells { separator, texts }
}

/// `is_separator` is shown, in order, each character that is neither in a string nor escaped.
fn split_outside_strings(text: &str, mut is_separator: impl FnMut(char) -> bool) -> Vec<&str> {
    let mut pieces = Vec::new();
    let (mut start, mut index) = (0, 0);
    while let Some(character) = text[index..].chars().next() {
        // An apostrophe within a word opens no string.
        let is_in_word = text[..index].ends_with(char::is_alphanumeric);
        if let Some((_, rest)) = split_quoted(&text[index..]).filter(|_| !is_in_word) {
            index = text.len() - rest.len();
            continue;
        }
        let end = index + character.len_utf8();
        if !text[..index].ends_with('\\') && is_separator(character) {
            pieces.push(&text[start..index]);
            start = end;
        }
        index = end;
    }
    pieces.push(&text[start..]);
    pieces
}

/// Only a pair of marks is Markdown's. A string with no quotes may well end in `*`.
fn without_emphasis(cell: &str) -> &str {
    let mut cell = cell.trim();
    for mark in ["**", "`"] {
        let inside = cell.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
        let has_text = |inside: &&str| inside.contains(|character| character != '*');
        cell = inside.filter(has_text).unwrap_or(cell).trim();
    }
    cell
}

fn split_at_spaces(text: &str) -> Vec<String> {
    let mut depth = 0;
    let pieces = split_outside_strings(text, |character| {
        depth += i32::from(character == '[') - i32::from(character == ']');
        character == ' ' && depth == 0
    });
    pieces
        .into_iter()
        .filter(|piece| !piece.is_empty())
        .map(|piece| without_emphasis(piece).into())
        .collect()
}

/// Drops the backslash before Markdown's own punctuation, which JSON never escapes.
fn from_markdown(cell: &str) -> String {
    let mut plain = String::new();
    let mut characters = without_emphasis(cell).chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            plain.push(character);
            continue;
        }
        match characters.next() {
            Some(escaped) if "|[]_*`<>#-.".contains(escaped) => plain.push(escaped),
            other => plain.extend(std::iter::once('\\').chain(other)),
        }
    }
    plain
}
