//! The shape of the links to a judge's problems, such as `**/contest/(*)/problem/(*)`.
//!
//! `*` is any one part of the path, and `**` any number of parts. The parts in brackets tell the
//! problem from the judge's others.

use anyhow::{Result, ensure};

#[derive(Debug, Hash)]
pub struct ProblemPath {
    parts: Vec<&'static str>,
}

impl ProblemPath {
    pub(super) fn parse(pattern: &'static str) -> Result<Self> {
        let parts: Vec<_> = pattern.split('/').filter(|part| !part.is_empty()).collect();
        ensure!(
            parts.iter().any(|part| in_brackets(part).is_some()),
            "{pattern:?} must have brackets around the part that names a problem, \
             as in \"problems/(*)\""
        );
        Ok(Self { parts })
    }

    /// The parts of `path` that name the problem, if it has this shape.
    pub fn problem<'a>(&self, path: &'a [String]) -> Option<Vec<&'a str>> {
        capture(&self.parts, path)
    }
}

fn capture<'a>(pattern: &[&str], path: &'a [String]) -> Option<Vec<&'a str>> {
    let Some((&wanted, later)) = pattern.split_first() else {
        return path.is_empty().then(Vec::new);
    };
    if wanted == "**" {
        return (0..=path.len()).find_map(|skipped| capture(later, &path[skipped..]));
    }
    let (part, rest) = path.split_first()?;
    let bare = in_brackets(wanted).unwrap_or(wanted);
    if bare != "*" && !bare.eq_ignore_ascii_case(part) {
        return None;
    }
    let mut captured = capture(later, rest)?;
    if in_brackets(wanted).is_some() {
        captured.insert(0, part);
    }
    Some(captured)
}

fn in_brackets(part: &str) -> Option<&str> {
    part.strip_prefix('(')?.strip_suffix(')')
}
