//! Tells when a wrong answer would pass under a looser setting.

use super::text;
use super::words::{Spacing, TextRules, Tolerance};
use itertools::Itertools;

/// A float that is further off than this is simply wrong.
const LARGEST_ERROR: Tolerance = Tolerance::either(1e-2);

#[derive(Clone, Copy, Debug)]
enum Leniency {
    Spacing,
    LetterCase,
    FloatDigits,
}

impl Leniency {
    fn applied_to(self, rules: TextRules) -> TextRules {
        match self {
            Self::Spacing => TextRules { spacing: Spacing::Tokens, ..rules },
            Self::LetterCase => TextRules { ignore_case: true, ..rules },
            Self::FloatDigits => TextRules { tolerance: Some(LARGEST_ERROR), ..rules },
        }
    }

    fn subject(self) -> &'static str {
        match self {
            Self::Spacing => "spacing",
            Self::LetterCase => "letter case",
            Self::FloatDigits => "a float's digits",
        }
    }

    fn setting(self) -> &'static str {
        match self {
            Self::Spacing => "`compare = \"tokens\"`",
            Self::LetterCase => "`ignore-case = true`",
            Self::FloatDigits => "a `tolerance`",
        }
    }
}

/// Advice that names the fewest settings under which `actual` would pass.
pub fn looser_setting(rules: TextRules, expected: &[u8], actual: &[u8]) -> Option<String> {
    let passes = |leniencies: &[Leniency]| {
        let looser = leniencies.iter().fold(rules, |rules, leniency| leniency.applied_to(rules));
        text::compare(looser, expected, actual)
            .is_ok_and(|agreement| agreement.unequal_integers.is_none())
    };
    let mut all = vec![Leniency::Spacing, Leniency::LetterCase];
    // A tolerance that is set already is the problem's own.
    all.extend(rules.tolerance.is_none().then_some(Leniency::FloatDigits));
    if !passes(&all) {
        return None;
    }
    let needed = all.into_iter().powerset().skip(1).find(|leniencies| passes(leniencies))?;
    Some(format!(
        "it differs only in {}; if the judge forgives that,\nset {} under [package.metadata.solver]",
        needed.iter().map(|leniency| leniency.subject()).join(" and "),
        needed.iter().map(|leniency| leniency.setting()).join(" and "),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_settings_that_are_needed_are_named() {
        for (expected, actual, subject) in [
            ("1 2", "1\n2", Some("spacing")),
            ("YES", "Yes", Some("letter case")),
            ("0.33", "0.333333", Some("a float's digits")),
            ("YES 1.0", "yes\n1", Some("spacing and letter case and a float's digits")),
            ("1000", "1001", None),
            ("0.5", "0.6", None),
            ("YES", "NO", None),
        ] {
            let hint = looser_setting(TextRules::DEFAULT, expected.as_bytes(), actual.as_bytes());
            let named = hint.as_ref().map(|hint| &hint.split(';').next().unwrap()[19..]);
            assert_eq!(named, subject);
        }
    }
}
