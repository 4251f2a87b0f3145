//! Short views of a program's bytes, with nothing in them that a terminal would act on.

use itertools::Itertools;
use memchr::memchr_iter;

const LINE_BYTES: usize = 160;
/// Two lines of this length fit side by side.
const WHOLE_BYTES: usize = 72;
const AROUND_BYTES: usize = 20;
const FIRST_LINES: usize = 20;
const LAST_LINES: usize = 12;

/// A short line, or the part of a long one that is near byte `at`.
pub fn around(line: &[u8], at: usize) -> String {
    let reach = if line.len() <= WHOLE_BYTES { WHOLE_BYTES } else { AROUND_BYTES };
    cut(line, at.saturating_sub(reach), at.max(reach) + reach)
}

/// The start of a text, on one line, for a message to quote.
pub fn brief(text: impl ToString) -> String {
    cut(text.to_string().as_bytes(), 0, WHOLE_BYTES)
}

/// The first lines of a text.
pub fn start(text: &[u8]) -> String {
    let more = (memchr_iter(b'\n', text.trim_ascii_end()).count() + 1).saturating_sub(FIRST_LINES);
    let note = (more > 0).then(|| format!("… and {more} more lines"));
    lines(text).take(FIRST_LINES).map(|line| cut(line, 0, LINE_BYTES)).chain(note).join("\n")
}

/// The first line that is not empty.
pub fn first_line(text: &[u8]) -> String {
    let mut lines = lines(text.trim_ascii_start());
    let first = cut(lines.next().unwrap_or_default(), 0, LINE_BYTES);
    if lines.next().is_some() { first + " …" } else { first }
}

/// The last lines of a text that are not empty.
pub fn end(text: &[u8]) -> String {
    let filled_lines = || lines(text).filter(|line| !line.is_empty());
    let earlier = filled_lines().count().saturating_sub(LAST_LINES);
    let note = (earlier > 0).then(|| format!("… {earlier} earlier lines"));
    let last = filled_lines().skip(earlier).map(|line| cut(line, 0, LINE_BYTES));
    note.into_iter().chain(last).join("\n")
}

/// Whether it is a byte of UTF-8 that does not begin a character.
fn is_inside_character(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// Like [`slice::split`], and many times quicker on a long text.
pub fn split(text: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr_iter(separator, text).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    split(text.trim_ascii_end(), b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line))
}

/// About `line[from..to]`, in whole characters, with `…` where it was cut.
fn cut(line: &[u8], from: usize, to: usize) -> String {
    let next_character = |offset: usize| {
        let is_start = |at: &usize| line.get(*at).is_none_or(|byte| !is_inside_character(*byte));
        (offset..offset + 4).find(is_start).unwrap_or(offset)
    };
    let to = next_character(to).min(line.len());
    let from = if from == 0 { 0 } else { next_character(from).min(to) };
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(from > 0), escape(&line[from..to]), mark(to < line.len()))
}

/// With escapes for all that cannot be seen.
pub fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_ascii_graphic() {
                text.push(character);
            } else {
                text.extend(character.escape_debug());
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}
