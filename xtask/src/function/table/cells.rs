//! Splits the lines of a pasted table into cells.

use super::thousands::is_grouped_number;
use crate::function::literal::{QUOTES, split_quoted};
use serde::de::IgnoredAny;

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

/// Those of one line.
#[derive(Debug)]
pub struct Cells {
    /// The line's, counted from 1.
    pub number: usize,
    pub separator: Separator,
    pub texts: Vec<String>,
}

impl Cells {
    pub fn text(&self, position: usize) -> &str {
        self.texts.get(position).map_or("", String::as_str)
    }

    pub fn has_value(&self) -> bool {
        self.texts.iter().any(|text| is_value(text))
    }

    /// A line that is only somewhat like a row is one, so that its fault is named. But below rows
    /// with tabs or bars, a heading may well have a word for each column.
    pub fn continues(&self, first_row: &Self, width: usize) -> bool {
        let has_same_shape = first_row.separator == Separator::Space && self.texts.len() == width;
        self.separator != Separator::Space
            || is_value(&self.texts[0])
            || has_same_shape && (self.has_value() || !first_row.has_value())
    }
}

/// Whether it is meant as a value, be it a faulty one. A string with no quotes cannot be told.
pub fn is_value(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
        || is_grouped_number(text)
        || text.starts_with(QUOTES)
        || text.starts_with('[') && (text.contains(',') || text.contains(QUOTES))
}

/// A line that ends in the middle of a list takes the next one too. Blank lines are left out, and
/// so is Markdown's `| --- | :-: |`.
pub fn of_lines(text: &str) -> Vec<Cells> {
    let mut lines: Vec<(usize, String)> = Vec::new();
    let is_in_list = |line: &str| line.contains('[') && line.trim_end().ends_with([',', '[']);
    for (number, line) in (1..).zip(text.lines().map(str::trim_start)) {
        match lines.last_mut() {
            Some((_, above)) if is_in_list(above) || line.starts_with(']') => *above += line,
            _ => lines.push((number, line.to_owned())),
        }
    }
    let has_text = |cells: &Cells| cells.texts.concat().contains(|next| !"-:".contains(next));
    lines.iter().map(|(number, line)| split(*number, line)).filter(has_text).collect()
}

fn split(number: usize, line: &str) -> Cells {
    let line = line.trim();
    // The bars at the two ends of a Markdown row enclose no cell.
    let inside = line.strip_prefix('|').unwrap_or(line);
    let by_bars = split_outside_strings(inside.strip_suffix('|').unwrap_or(inside), |c| c == '|');
    let (separator, texts) = if line.starts_with('|') || by_bars.len() > 1 && !line.contains('\t') {
        (Separator::Bar, by_bars)
    } else if line.contains('\t') {
        (Separator::Tab, line.split('\t').collect())
    } else {
        (Separator::Space, split_at_spaces(line))
    };
    let plain = if separator == Separator::Bar { from_markdown } else { str::to_owned };
    Cells { number, separator, texts: texts.into_iter().map(without_emphasis).map(plain).collect() }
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

fn split_at_spaces(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let pieces = split_outside_strings(text, |character| {
        depth += i32::from(character == '[') - i32::from(character == ']');
        character == ' ' && depth == 0
    });
    pieces.into_iter().filter(|piece| !piece.is_empty()).collect()
}

/// Drops the backslash before Markdown's own punctuation, which JSON never escapes.
fn from_markdown(cell: &str) -> String {
    let unescape = |text: String, mark: char| text.replace(&format!("\\{mark}"), &mark.to_string());
    let parts = cell.split(r"\\").map(|part| "|[]_*`<>#-.".chars().fold(part.into(), unescape));
    parts.collect::<Vec<_>>().join(r"\\")
}
