//! The compiler's lints that find code whose meaning an edition changes.

use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditionChange {
    /// The code stops compiling, or an edit always mends it.
    Loud,
    /// The code compiles under both editions, and may behave differently.
    Silent,
}

/// Each lint, with the edition that brought its change.
const LINTS: [(u16, &str, EditionChange); 24] = [
    (2018, "absolute_paths_not_starting_with_crate", EditionChange::Loud),
    (2018, "anonymous_parameters", EditionChange::Loud),
    (2018, "keyword_idents_2018", EditionChange::Loud),
    (2021, "array_into_iter", EditionChange::Silent),
    (2021, "bare_trait_objects", EditionChange::Loud),
    (2021, "ellipsis_inclusive_range_patterns", EditionChange::Loud),
    (2021, "non_fmt_panics", EditionChange::Loud),
    (2021, "rust_2021_incompatible_closure_captures", EditionChange::Silent),
    (2021, "rust_2021_incompatible_or_patterns", EditionChange::Loud),
    (2021, "rust_2021_prefixes_incompatible_syntax", EditionChange::Loud),
    (2021, "rust_2021_prelude_collisions", EditionChange::Loud),
    (2024, "boxed_slice_into_iter", EditionChange::Silent),
    (2024, "dependency_on_unit_never_type_fallback", EditionChange::Loud),
    (2024, "deprecated_safe_2024", EditionChange::Loud),
    (2024, "edition_2024_expr_fragment_specifier", EditionChange::Loud),
    (2024, "if_let_rescope", EditionChange::Silent),
    (2024, "impl_trait_overcaptures", EditionChange::Loud),
    (2024, "keyword_idents_2024", EditionChange::Loud),
    (2024, "missing_unsafe_on_extern", EditionChange::Loud),
    (2024, "rust_2024_guarded_string_incompatible_syntax", EditionChange::Loud),
    (2024, "rust_2024_incompatible_pat", EditionChange::Loud),
    (2024, "rust_2024_prelude_collisions", EditionChange::Loud),
    (2024, "tail_expr_drop_order", EditionChange::Silent),
    (2024, "unsafe_attr_outside_unsafe", EditionChange::Loud),
];

pub fn year(edition: Edition) -> u16 {
    edition.as_str().parse().unwrap_or(2024)
}

/// The flags that report all that must be edited for any older code to have this edition.
pub fn lint_flags(edition: u16) -> Vec<String> {
    let lints = LINTS.iter().filter(|(since, ..)| *since <= edition);
    lints.map(|(_, name, _)| format!("--force-warn={name}")).collect()
}

/// The flags that report, in code compiled under `older`, what would behave differently under `newer`.
pub fn hazard_flags(older: u16, newer: u16) -> Vec<String> {
    let mut flags = Vec::new();
    for (since, name, change) in LINTS {
        if older < since && since <= newer && change == EditionChange::Silent {
            flags.push(format!("--force-warn={name}"));
        }
    }
    flags
}

/// The edition and the change that a diagnostic is about, if it comes from one of these lints.
pub fn change_reported_by(diagnostic: &Diagnostic) -> Option<(u16, EditionChange)> {
    let (since, _, change) = LINTS.iter().find(|(_, name, _)| *name == code(diagnostic))?;
    Some((*since, *change))
}

/// `E0308`, or the name of a lint.
pub fn code(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_changes_between_two_editions_are_watched() {
        assert!(hazard_flags(2021, 2021).is_empty());
        assert!(hazard_flags(2018, 2021).contains(&"--force-warn=array_into_iter".into()));
        assert!(!hazard_flags(2021, 2024).contains(&"--force-warn=array_into_iter".into()));
    }
}
