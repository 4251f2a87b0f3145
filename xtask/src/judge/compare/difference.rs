//! Shows two texts side by side: whole if they are short, or else around their first difference.

use super::pieces::{lines, trimmed};
use crate::system::excerpt;
use itertools::Itertools;
use std::fmt;

/// As many as are shown of an input.
const SHORT_LINES: usize = 20;
const LINES_AROUND: usize = 3;

#[derive(Debug)]
pub struct TextDifference<'a> {
    pub expected: MarkedText<'a>,
    pub actual: MarkedText<'a>,
    /// Whether the white space at the end of a line may be the difference.
    pub shows_line_ends: bool,
}

/// A text, cut at the line where it first differs from another.
#[derive(Debug)]
pub struct MarkedText<'a> {
    above: &'a [u8],
    /// From the start of that line. Empty if the text has ended.
    rest: &'a [u8],
    /// Of the difference, in `rest`.
    offset: usize,
}

impl<'a> MarkedText<'a> {
    /// `part` is a slice of `text` that begins at the difference, unless the text has ended.
    pub fn new(text: &'a [u8], part: Option<&[u8]>) -> Self {
        let Some(part) = part else { return Self { above: trimmed(text), rest: b"", offset: 0 } };
        let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
        let line_start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
        let (above, rest) = text.split_at(line_start);
        Self { above, rest, offset: before.len() - line_start }
    }

    /// With at most `reach` lines on either side of the marked one.
    fn column(&self, heading: &str, reach: usize, shows_line_end: bool) -> Vec<String> {
        let plain = |line| format!("  {}", excerpt::around(trimmed(line), 0));
        // There may be millions of lines above, so only the last few are cut apart.
        let start = memchr::memrchr_iter(b'\n', self.above).nth(reach + 1).map_or(0, |end| end + 1);
        let hidden = lines(&self.above[start..]).count().saturating_sub(reach);
        let mut column = vec![format!("  {heading}")];
        column.extend((hidden > 0).then(|| "  …".into()));
        column.extend(lines(&self.above[start..]).skip(hidden).map(plain));
        let marked = match lines(self.rest).next() {
            None => "(no more lines)".into(),
            Some(line) if !shows_line_end && trimmed(line).is_empty() => "(an empty line)".into(),
            Some(line) => {
                let line = if shows_line_end { line } else { trimmed(line) };
                excerpt::around(line, self.offset).replace(' ', "·")
            }
        };
        column.push(format!("> {marked}"));
        let mut below = lines(trimmed(self.rest)).skip(1);
        column.extend(below.by_ref().take(reach).map(plain));
        column.extend(below.next().map(|_| "  …".into()));
        column
    }

    fn is_short(&self) -> bool {
        lines(self.above).chain(lines(trimmed(self.rest))).nth(SHORT_LINES).is_none()
    }
}

impl fmt::Display for TextDifference<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { expected, actual, shows_line_ends } = self;
        let line = 1 + lines(actual.above).count();
        let column = 1 + String::from_utf8_lossy(&actual.rest[..actual.offset]).chars().count();
        write!(formatter, "first difference at line {line}, column {column}")?;

        let reach =
            if expected.is_short() && actual.is_short() { SHORT_LINES } else { LINES_AROUND };
        let left = expected.column("expected", reach, *shows_line_ends);
        let right = actual.column("actual", reach, *shows_line_ends);
        let width = left.iter().map(|cell| cell.chars().count()).max().unwrap_or_default();
        for cells in left.into_iter().zip_longest(right) {
            let (left, right) = cells.or_default();
            write!(formatter, "\n{}", format!("{left:width$} | {right}").trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::judge::compare::{TextRules, text};
    use itertools::Itertools;

    fn table(expected: &str, actual: &str) -> Vec<String> {
        let found = text::compare(TextRules::DEFAULT, expected.as_bytes(), actual.as_bytes());
        let shown = found.unwrap_err().to_string();
        shown.lines().skip(2).map(|row| row.split_whitespace().join(" ")).collect()
    }

    #[test]
    fn short_outputs_are_shown_whole() {
        let wanted = ["a | a", "b | b", "c | c", "d | d", "> 1·2 | > 1·3", "e f |"];
        assert_eq!(table("a\r\nb\r\nc\r\nd\r\n1 2\r\ne f\r\n", "a\nb\nc\nd\n1 3\n"), wanted);
        assert_eq!(table("1\n2\n", "1"), ["1 | 1", "> 2 | > (no more lines)"]);
        assert_eq!(table("1\n", "\n1\n"), ["> 1 | > (an empty line)", "| 1"]);
    }

    #[test]
    fn long_outputs_are_shown_around_the_difference() {
        let expected = (1..=99).join("\n");
        assert_eq!(
            table(&expected, &expected.replace("50", "0")).join(", "),
            "… | …, 47 | 47, 48 | 48, 49 | 49, > 50 | > 0, 51 | 51, 52 | 52, 53 | 53, … | …"
        );
    }
}
