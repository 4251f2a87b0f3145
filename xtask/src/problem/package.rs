//! What the formats of packages share.

use super::description::Problem;
use crate::judge::cases::plain_text;
use crate::system::{tracker, ui};
use anyhow::{Context, Result};
use std::path::Path;

pub struct Format {
    pub name: &'static str,
    /// A package has one of these files.
    pub marks: &'static [&'static str],
    /// The folder below it that holds its cases.
    pub cases: &'static str,
    /// Patterns of the files that may look like cases, and that the format has another use for.
    pub no_cases: &'static [&'static str],
    pub read: fn(&Path) -> Result<Problem>,
}

impl Format {
    pub fn is_at(&self, folder: &Path) -> bool {
        self.marks.iter().any(|mark| folder.join(mark).is_file())
    }

    /// Tells whether a file of the package at `root` may be a case.
    pub fn may_be_case(&self, root: &Path) -> impl Fn(&Path) -> bool {
        let patterns: Vec<_> =
            self.no_cases.iter().flat_map(|text| glob::Pattern::new(text)).collect();
        move |file| {
            let inner = file.strip_prefix(root).unwrap_or(file);
            !patterns.iter().any(|pattern| pattern.matches_path(inner))
        }
    }
}

pub fn read_text(file: &Path) -> Result<String> {
    let bytes = tracker::read(file).with_context(|| format!("cannot read {}", ui::path(file)))?;
    Ok(String::from_utf8_lossy(&plain_text(bytes)).into_owned())
}

pub fn milliseconds(seconds: f64) -> u64 {
    (seconds * 1000.0).round() as u64
}
