//! Finds the first place where two texts differ.

use super::difference::{Difference, Place};
use super::words::{Spacing, TextRules, WordMatch};
use crate::judge::{bytes, excerpt};
use itertools::{EitherOrBoth, Itertools};

const LINE_BREAKS: &[u8] = b"\r\n";
const WHITE_SPACE: &[u8] = b" \n\r\t\x0b\x0c";
/// More than a report shows before a difference.
const CONTEXT_BYTES: usize = 64;

#[derive(Debug, Default)]
pub struct Agreement {
    /// The first expected and actual integers that agree only through the tolerance.
    pub unequal_integers: Option<(String, String)>,
}

#[derive(Clone, Copy, Debug)]
struct Word<'a> {
    text: &'a [u8],
    place: Place<'a>,
}

pub fn compare<'a>(
    rules: TextRules,
    expected: &'a [u8],
    actual: &'a [u8],
) -> Result<Agreement, Difference<'a>> {
    if expected == actual {
        return Ok(Agreement::default());
    }
    let (skipped, expected) = expected.split_at(skippable_start(expected, actual));
    let actual = &actual[skipped.len()..];
    let mut comparer = Comparer { rules, agreement: Agreement::default() };
    let compared = match rules.spacing {
        Spacing::Lines => comparer.compare_lines(expected, actual),
        Spacing::Tokens => comparer.compare_tokens(expected, actual),
        Spacing::Exact => comparer
            .compare_tokens(expected, actual)
            .and_then(|()| compare_white_space(expected, actual)),
    };
    compared.map(|()| comparer.agreement).map_err(|difference| Difference { skipped, ..difference })
}

/// The bytes that both texts start with, up to the start of a word that is well before their end.
fn skippable_start(expected: &[u8], actual: &[u8]) -> usize {
    let shared = &expected[..bytes::shared_start(expected, actual).saturating_sub(CONTEXT_BYTES)];
    bytes::start_after(shared.trim_ascii_end(), b" \r\n")
}

/// For texts whose words agree.
fn compare_white_space<'a>(expected: &'a [u8], actual: &'a [u8]) -> Result<(), Difference<'a>> {
    let (mut wanted, mut found) = (0, 0);
    while wanted < expected.len() || found < actual.len() {
        let space =
            |text: &[u8], at| text.get(at).copied().filter(|byte| WHITE_SPACE.contains(byte));
        if space(expected, wanted) != space(actual, found) {
            // With its line break, which may be the difference.
            let place = |text: &'a [u8], at: usize| {
                let start = bytes::start_after(&text[..at], b"\n");
                let end = text.len().min(at + bytes::length_before(&text[at..], b"\n") + 1);
                Some(Place { line: &text[start..end], offset: at - start })
            };
            let line_number = 1 + bytes::count(&actual[..found], b'\n');
            return Err(Difference::new(
                line_number,
                place(expected, wanted),
                place(actual, found),
            ));
        }
        wanted += bytes::length_before(&expected[wanted..], WHITE_SPACE).max(1);
        found += bytes::length_before(&actual[found..], WHITE_SPACE).max(1);
    }
    Ok(())
}

#[derive(Debug)]
struct Comparer {
    rules: TextRules,
    agreement: Agreement,
}

impl Comparer {
    fn compare_lines<'a>(
        &mut self,
        expected: &'a [u8],
        actual: &'a [u8],
    ) -> Result<(), Difference<'a>> {
        for (line_number, pair) in (1..).zip(lines(expected).zip_longest(lines(actual))) {
            let EitherOrBoth::Both(expected, actual) = pair else {
                let start = |line| Place { line, offset: 0 };
                let (expected, actual) = pair.map_any(start, start).left_and_right();
                return Err(Difference::new(line_number, expected, actual));
            };
            if expected == actual {
                continue;
            }
            let split = |line| words(line, b" ");
            for pair in split(expected).zip_longest(split(actual)) {
                let (wanted, found) = pair.left_and_right();
                self.compare_words(line_number, wanted, found).map_err(|difference| {
                    let end = |line: &'a [u8]| Some(Place { line, offset: line.len() });
                    Difference {
                        expected: difference.expected.or(end(expected)),
                        actual: difference.actual.or(end(actual)),
                        ..difference
                    }
                })?;
            }
        }
        Ok(())
    }

    fn compare_tokens<'a>(
        &mut self,
        expected: &'a [u8],
        actual: &'a [u8],
    ) -> Result<(), Difference<'a>> {
        let mut last_line = 0;
        for pair in tokens(expected).zip_longest(tokens(actual)) {
            let (wanted, found) = pair.left_and_right();
            last_line = found.map_or(last_line + 1, |(line_number, _)| line_number);
            self.compare_words(last_line, wanted.unzip().1, found.unzip().1)?;
        }
        Ok(())
    }

    fn compare_words<'a>(
        &mut self,
        line_number: usize,
        expected: Option<Word<'a>>,
        actual: Option<Word<'a>>,
    ) -> Result<(), Difference<'a>> {
        let mut shared_bytes = 0;
        if let Some((expected, actual)) = expected.zip(actual) {
            match self.rules.match_words(expected.text, actual.text) {
                WordMatch::Same => return Ok(()),
                WordMatch::CloseIntegers => {
                    let show = |word: Word| excerpt::around(word.text, 0);
                    let first = &mut self.agreement.unequal_integers;
                    first.get_or_insert_with(|| (show(expected), show(actual)));
                    return Ok(());
                }
                WordMatch::Different => shared_bytes = shared_start(expected.text, actual.text),
            }
        }
        let place =
            |word: Word<'a>| Place { offset: word.place.offset + shared_bytes, ..word.place };
        Err(Difference::new(line_number, expected.map(place), actual.map(place)))
    }
}

/// The lines, with LF, CRLF or CR between them. Spaces at the end of a line, and blank lines at
/// the end of the text, are left out.
fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    while let [rest @ .., b' ' | b'\r' | b'\n'] = text {
        text = rest;
    }
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = bytes::length_before(text, LINE_BREAKS);
        let (mut line, rest) = text.split_at(end);
        text = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        while let [shorter @ .., b' '] = line {
            line = shorter;
        }
        Some(line)
    })
}

/// Two separators in a row have an empty word between them.
fn words<'a>(line: &'a [u8], separators: &'static [u8]) -> impl Iterator<Item = Word<'a>> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let (rest, place) = (line.get(offset..)?, Place { line, offset });
        let text = &rest[..bytes::length_before(rest, separators)];
        offset += text.len() + 1;
        Some(Word { text, place })
    })
}

/// Every word that is not empty, with the number of its line.
fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, Word<'_>)> {
    (1..).zip(lines(text)).flat_map(|(line_number, line)| {
        let tokens = words(line, WHITE_SPACE).filter(|word| !word.text.is_empty());
        tokens.map(move |word| (line_number, word))
    })
}

/// The bytes of the whole characters that both words start with.
fn shared_start(one: &[u8], other: &[u8]) -> usize {
    let mut length = bytes::shared_start(one, other);
    while length > 0 && other.get(length).is_some_and(|byte| excerpt::is_inside_character(*byte)) {
        length -= 1;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Tolerance;

    fn check(rules: TextRules, table: &[(&str, &str, Option<&str>)]) {
        for (expected, actual, place) in table {
            let difference = compare(rules, expected.as_bytes(), actual.as_bytes()).err();
            let report = difference.map(|difference| difference.to_string());
            let found = report.as_ref().map(|text| &text.lines().next().unwrap()[20..]);
            assert_eq!(found, *place, "{actual:?}");
        }
    }

    #[test]
    fn exact() {
        let table = [
            ("1 2\n3\n", "1 2  \r\n3", None),
            ("1\n2", "1\r2\r\r \r", None),
            ("", "\n", None),
            ("1\n", "\n1\n", Some("line 1, column 1")),
            ("1\n", " 1\n", Some("line 1, column 1")),
            ("1 2\n", "1  2\n", Some("line 1, column 3")),
            ("1\n", "1\t\n", Some("line 1, column 2")),
            ("1\n\n2\n", "1\n2\n", Some("line 2, column 1")),
            ("1\n2\n", "1\n", Some("line 2, column 1")),
            ("1\n", "\u{feff}1\n", Some("line 1, column 1")),
            ("가나\n", "가난\n", Some("line 1, column 2")),
            ("YES", "Yes", Some("line 1, column 2")),
        ];
        check(TextRules::DEFAULT, &table);
    }

    #[test]
    fn exact_spacing_counts_to_the_end() {
        let table = [
            ("a\t1\n", "A\t1\n", None),
            ("1\n", "1", Some("line 1, column 2")),
            ("1\n2\n", "1\n2 \n", Some("line 2, column 2")),
            ("1 2\n", "1\t2\n", Some("line 1, column 2")),
            (" 1", "1 ", Some("line 1, column 1")),
        ];
        check(TextRules { spacing: Spacing::Exact, ignore_case: true, tolerance: None }, &table);
    }

    #[test]
    fn a_long_shared_start_only_moves_the_place() {
        for (start, place) in [
            ("가 ".repeat(3000), "line 1, column 6002"),
            ("x".repeat(9000), "line 1, column 9002"),
            ("1 2\r\n\n".repeat(900), "line 1801, column 2"),
            ("1\r".repeat(900) + &"1 ".repeat(900), "line 901, column 1802"),
        ] {
            let [expected, wrong, right] = ["12\n", "13\n", "12 "].map(|end| start.clone() + end);
            check(
                TextRules::DEFAULT,
                &[(&expected, &wrong, Some(place)), (&expected, &right, None)],
            );
        }
    }

    #[test]
    fn a_tolerance_still_wants_the_same_spacing() {
        let table = [
            ("x 0.5", "x 0.5000009", None),
            ("0.5", "0.500002", Some("line 1, column 4")),
            ("NaN 1", "NaN 1.0", None),
            ("0", "NaN", Some("line 1, column 1")),
            ("1 2", "1", Some("line 1, column 2")),
            ("1", "1 2", Some("line 1, column 3")),
            ("1 2", "1\n2", Some("line 1, column 2")),
        ];
        check(TextRules { tolerance: Some(Tolerance::either(1e-6)), ..TextRules::DEFAULT }, &table);
    }

    #[test]
    fn tokens_letter_case_and_tolerance_combine() {
        let table = [
            ("YES\n0.5 2\n", "\n yes\t0.5000001\n\n2", None),
            ("1 2", "12", Some("line 1, column 2")),
            ("1 2", "1", Some("line 2, column 1")),
            ("1", "1\n\n 2", Some("line 3, column 2")),
        ];
        let rules = TextRules {
            spacing: Spacing::Tokens,
            ignore_case: true,
            tolerance: Some(Tolerance::either(1e-6)),
        };
        check(rules, &table);
    }
}
