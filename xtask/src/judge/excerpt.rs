//! Short, safe views of a program's bytes.

use itertools::Itertools;

const LINE_BYTES: usize = 160;
const AROUND_BYTES: usize = 20;

/// The part of a line near byte `at`, with its spaces shown too.
pub fn around(line: &[u8], at: usize) -> String {
    if line.is_empty() {
        return "(an empty line)".into();
    }
    cut(line, at.saturating_sub(AROUND_BYTES), at + AROUND_BYTES).replace(' ', "·")
}

/// The first lines of a text.
pub fn start(text: &[u8]) -> String {
    const LINES: usize = 30;
    let more = lines(text).count().saturating_sub(LINES);
    let note = (more > 0).then(|| format!("… and {more} more lines"));
    lines(text).take(LINES).map(|line| cut(line, 0, LINE_BYTES)).chain(note).join("\n")
}

/// The last lines of a text.
pub fn end(text: &[u8]) -> String {
    lines(text)
        .filter(|line| !line.is_empty())
        .tail(8)
        .map(|line| cut(line, 0, LINE_BYTES))
        .join("\n")
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end()
        .split(|byte| *byte == b'\n')
        .map(|line| line.strip_suffix(b"\r").unwrap_or(line))
}

/// About `line[from..to]`, with escapes for all that cannot be seen.
fn cut(line: &[u8], from: usize, to: usize) -> String {
    let boundary = |at: usize| {
        (at..at + 4).find(|&at| line.get(at).is_none_or(|byte| byte & 0xc0 != 0x80)).unwrap_or(at)
    };
    let (from, to) = (if from == 0 { 0 } else { boundary(from) }, boundary(to).min(line.len()));
    let mut text = String::from(if from > 0 { "…" } else { "" });
    for chunk in line[from.min(to)..to].utf8_chunks() {
        for it in chunk.valid().chars() {
            if it.is_ascii_graphic() { text.push(it) } else { text.extend(it.escape_debug()) }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text + if to < line.len() { "…" } else { "" }
}
