//! The settings for comparing text, and when two words agree under them.

use super::pieces::shared_start;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextRules {
    pub spacing: Spacing,
    /// Of the letters A to Z.
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

/// A number passes if it is within either error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    pub const fn either(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }

    pub(super) fn allows(self, wanted: f64, found: f64) -> bool {
        let allowed = self.absolute.max(self.relative * wanted.abs());
        // Reading each decimal number rounds it by up to half an epsilon of its size, and so does
        // each step here. An error of exactly the tolerance must not fail by that much.
        let rounding = f64::EPSILON * (wanted.abs() + 4.0 * allowed);
        (wanted - found).abs() <= allowed + rounding
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spacing {
    /// Spaces and line breaks must match, except at the end of a line or of the text.
    #[default]
    Lines,
    /// Any white space is as good as any other.
    Tokens,
    /// All white space must match, to the last line break.
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WordMatch {
    Same,
    /// Two different integers, of which one is within the tolerance of the other.
    CloseIntegers,
    Different,
}

impl TextRules {
    pub const DEFAULT: Self = Self { spacing: Spacing::Lines, ignore_case: false, tolerance: None };

    pub fn match_words(&self, expected: &[u8], actual: &[u8]) -> WordMatch {
        if expected == actual {
            return WordMatch::Same;
        }
        if let Some(tolerance) = self.tolerance
            && let (Some(wanted), Some(found)) = (number(expected), number(actual))
            && wanted.is_finite()
        {
            return match (integer(expected), integer(actual)) {
                _ if !tolerance.allows(wanted, found) => WordMatch::Different,
                (Some(wanted), Some(found)) if wanted != found => WordMatch::CloseIntegers,
                _ => WordMatch::Same,
            };
        }
        let shared = shared_start(expected, actual);
        let is_same =
            self.ignore_case && expected[shared..].eq_ignore_ascii_case(&actual[shared..]);
        if is_same { WordMatch::Same } else { WordMatch::Different }
    }
}

fn number(word: &[u8]) -> Option<f64> {
    std::str::from_utf8(word).ok()?.parse().ok()
}

/// The sign and the significant digits of an integer of any length.
fn integer(word: &[u8]) -> Option<(bool, &str)> {
    let text = std::str::from_utf8(word).ok()?;
    let digits = text.trim_start_matches(['+', '-']).trim_start_matches('0');
    let is_negative = text.starts_with('-') && !digits.is_empty();
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some((is_negative, digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(tolerance: f64, expected: &str, actual: &str) -> WordMatch {
        let rules =
            TextRules { tolerance: Some(Tolerance::either(tolerance)), ..TextRules::DEFAULT };
        rules.match_words(expected.as_bytes(), actual.as_bytes())
    }

    #[test]
    fn an_error_of_exactly_the_tolerance_passes_on_either_side() {
        // In units of 10^-12, so that the expected results are exact.
        let decimal = |units: i64| format!("{units}e-12");
        for (tolerance, per_thousandth) in [(1e-1, 100_000_000), (1e-6, 1000), (1e-9, 1)] {
            for thousandths in (-3000..=3000_i64).chain([123_456, 999_999]) {
                let value = thousandths * 1_000_000_000;
                let allowed = thousandths.abs().max(1000) * per_thousandth;
                for side in [-1, 1] {
                    let with_error =
                        |error| matches(tolerance, &decimal(value), &decimal(value + side * error));
                    assert_eq!(with_error(allowed), WordMatch::Same, "{value} {tolerance}");
                    assert_eq!(
                        with_error(allowed + 1),
                        WordMatch::Different,
                        "{value} {tolerance}"
                    );
                }
            }
        }
    }

    #[test]
    fn one_kind_of_error_does_not_allow_the_other() {
        let absolute = Tolerance { absolute: 1e-6, relative: 0.0 };
        let relative = Tolerance { absolute: 0.0, relative: 1e-6 };
        assert!(relative.allows(3e6, 3e6 + 0.5) && !absolute.allows(3e6, 3e6 + 0.5));
        assert!(absolute.allows(1e-9, 2e-9) && !relative.allows(1e-9, 2e-9));
    }

    #[test]
    fn integers_and_what_is_no_finite_number() {
        for (expected, actual, result) in [
            ("1000000", "1000000.9", WordMatch::Same),
            ("7", "+007", WordMatch::Same),
            ("0", "-0", WordMatch::Same),
            ("10000000", "10000001", WordMatch::CloseIntegers),
            ("9007199254740992", "9007199254740993", WordMatch::CloseIntegers),
            ("0.5", "NaN", WordMatch::Different),
            ("NaN", "NaN", WordMatch::Same),
            ("inf", "1e308", WordMatch::Different),
            ("0.5", "inf", WordMatch::Different),
            ("x", "y", WordMatch::Different),
        ] {
            assert_eq!(matches(1e-6, expected, actual), result, "{expected} {actual}");
        }
    }
}
