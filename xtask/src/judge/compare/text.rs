//! Finds the first place where two texts differ.

use super::difference::{MarkedText, TextDifference};
use super::pieces::{is_space, lines, shared_start, trimmed, words_and_spaces};
use super::words::{Spacing, TextRules, WordMatch};
use crate::system::excerpt;
use itertools::{EitherOrBoth, Itertools};

#[derive(Debug, Default)]
pub struct Agreement {
    /// The first expected and actual integers that agree only through the tolerance.
    pub unequal_integers: Option<(String, String)>,
}

/// The parts of the expected and the actual text that begin at a difference. `None` is a text that
/// has run out.
type Mismatch<'a> = (Option<&'a [u8]>, Option<&'a [u8]>);

pub fn compare<'a>(
    rules: TextRules,
    expected: &'a [u8],
    actual: &'a [u8],
) -> Result<Agreement, TextDifference<'a>> {
    let mut comparer = Comparer { rules, agreement: Agreement::default() };
    let start = skippable_start(expected, actual);
    let rests = [&expected[start..], &actual[start..]];
    let compared = match rules.spacing {
        _ if expected == actual => Ok(()),
        Spacing::Lines => comparer.compare_lines(rests),
        Spacing::Exact => comparer.compare_stretches(rests, words_and_spaces),
        Spacing::Tokens => {
            let tokens = |text| words_and_spaces(text).filter(|word| !is_space(word[0]));
            comparer.compare_words(rests.map(tokens))
        }
    };
    compared.map(|()| comparer.agreement).map_err(|(wanted, found)| TextDifference {
        expected: MarkedText::new(expected, wanted),
        actual: MarkedText::new(actual, found),
        shows_line_ends: rules.spacing == Spacing::Exact,
    })
}

/// The bytes that both texts start with, up to the start of their last shared word.
fn skippable_start(expected: &[u8], actual: &[u8]) -> usize {
    let shared = expected[..shared_start(expected, actual)].trim_ascii_end();
    memchr::memrchr3(b' ', b'\r', b'\n', shared).map_or(0, |gap| gap + 1)
}

#[derive(Debug)]
struct Comparer {
    rules: TextRules,
    agreement: Agreement,
}

impl Comparer {
    /// Spaces at the end of a line, and blank lines at the end of the text, do not count.
    fn compare_lines<'a>(&mut self, texts: [&'a [u8]; 2]) -> Result<(), Mismatch<'a>> {
        let [expected, actual] = texts.map(|text| lines(trimmed(text)).map(trimmed));
        for pair in expected.zip_longest(actual) {
            let EitherOrBoth::Both(expected, actual) = pair else {
                return Err(pair.left_and_right());
            };
            if expected != actual {
                self.compare_stretches([expected, actual], |line| excerpt::split(line, b' '))?;
            }
        }
        Ok(())
    }

    /// One that has too few words differs at its end.
    fn compare_stretches<'a, Words: Iterator<Item = &'a [u8]>>(
        &mut self,
        [expected, actual]: [&'a [u8]; 2],
        split: fn(&'a [u8]) -> Words,
    ) -> Result<(), Mismatch<'a>> {
        let end = |text: &'a [u8]| text.get(text.len()..);
        self.compare_words([split(expected), split(actual)])
            .map_err(|(wanted, found)| (wanted.or(end(expected)), found.or(end(actual))))
    }

    fn compare_words<'a>(
        &mut self,
        [expected, actual]: [impl Iterator<Item = &'a [u8]>; 2],
    ) -> Result<(), Mismatch<'a>> {
        for pair in expected.zip_longest(actual) {
            let EitherOrBoth::Both(expected, actual) = pair else {
                return Err(pair.left_and_right());
            };
            match self.rules.match_words(expected, actual) {
                WordMatch::Same => {}
                WordMatch::CloseIntegers => {
                    let show = || (excerpt::around(expected, 0), excerpt::around(actual, 0));
                    self.agreement.unequal_integers.get_or_insert_with(show);
                }
                WordMatch::Different => {
                    // The two may part in the middle of a character.
                    let shared = expected[..shared_start(expected, actual)].utf8_chunks().next();
                    let shared = shared.map_or(0, |whole| whole.valid().len());
                    return Err((expected.get(shared..), actual.get(shared..)));
                }
            }
        }
        Ok(())
    }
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
