//! Tells when a wrong answer would pass under a looser setting.

use super::text;
use super::words::{Spacing, TextRules, Tolerance};
use itertools::Itertools;

/// A float that is further off than this is simply wrong.
const LARGEST_ERROR: Tolerance = Tolerance::either(1e-2);

struct Leniency {
    subject: &'static str,
    setting: &'static str,
    apply: fn(&mut TextRules),
}

const LENIENCIES: [Leniency; 3] = [
    Leniency {
        subject: "spacing",
        setting: "`compare = \"tokens\"`",
        apply: |rules| rules.spacing = Spacing::Tokens,
    },
    Leniency {
        subject: "letter case",
        setting: "`ignore-case = true`",
        apply: |rules| rules.ignore_case = true,
    },
    Leniency {
        subject: "a float's digits",
        setting: "a `tolerance`",
        // One that is set already is the problem's own.
        apply: |rules| rules.tolerance = rules.tolerance.or(Some(LARGEST_ERROR)),
    },
];

/// Advice that names the fewest settings under which `actual` would pass.
pub fn looser_setting(rules: TextRules, expected: &[u8], actual: &[u8]) -> Option<String> {
    let passes = |leniencies: &Vec<&Leniency>| {
        let mut looser = rules;
        leniencies.iter().for_each(|leniency| (leniency.apply)(&mut looser));
        text::compare(looser, expected, actual)
            .is_ok_and(|agreement| agreement.unequal_integers.is_none())
    };
    let all = Some(LENIENCIES.iter().collect()).filter(passes)?;
    let needed = all.into_iter().powerset().skip(1).find(passes)?;
    Some(format!(
        "it differs only in {}; if the judge forgives that,\nset {} under [package.metadata.solver] \
         (cargo-compete: `match`)",
        needed.iter().map(|leniency| leniency.subject).join(" and "),
        needed.iter().map(|leniency| leniency.setting).join(" and "),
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
