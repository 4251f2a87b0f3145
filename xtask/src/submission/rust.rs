//! A finished bundle, and what the user is told about it.

use crate::bundler::{Bundle, CrateChoices};
use crate::judge::Profile;
use crate::system::ui;
use anyhow::{Result, bail};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct RustBundle {
    /// Of the binary or the example.
    pub name: String,
    pub contents: Bundle,
    pub(super) is_minified: bool,
    /// `None` unless the judge's crates were asked for.
    pub(super) crates: Option<CrateChoices>,
    pub(super) skipped_version_check: bool,
}

impl RustBundle {
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.contents.warnings.iter().map(|warning| format!("{}: {warning}", self.name))
    }

    pub fn skipped_check(&self, profile: &Profile) -> Option<String> {
        let version = profile.rust_version.filter(|_| self.skipped_version_check)?;
        Some(format!("the search for items newer than Rust {version}: it needs clippy"))
    }

    /// Says which crates are left to the judge, and which are in the file.
    pub fn print_crates(&self, profile: &Profile) {
        let Some(choices) = &self.crates else { return };
        if profile.crates.is_empty() {
            return ui::status("Inlined", format!("every crate, since {} has none", profile.name));
        }
        let packages = choices.packages_named_in(&self.contents.source);
        let left_out = profile.crates.iter().filter(|offer| packages.contains(&offer.package));
        let left_out =
            left_out.map(|offer| format!("{} {}", offer.package, offer.known_version)).join(", ");
        if !left_out.is_empty() {
            ui::status("Left out", format!("{left_out}, which {} has", profile.name));
        }
        let mut inlined = Vec::new();
        for (package, reason) in &choices.inlined {
            if self.contents.sizes.iter().any(|(kept, _)| kept == package) {
                let reason = reason.as_ref().map(|reason| format!(" ({reason})"));
                inlined.push(format!("{package}{}", reason.unwrap_or_default()));
            }
        }
        if !inlined.is_empty() {
            ui::status("Inlined", inlined.join(", "));
        }
    }

    pub(super) fn check_size(&self, profile: &Profile) -> Result<()> {
        let size = self.contents.source.len();
        let Some(limit) = profile.source_limit.filter(|&limit| size > limit) else { return Ok(()) };
        let mut sizes = String::new();
        for (name, bytes) in &self.contents.sizes {
            sizes += &format!("\n{:>11} {name}", ui::number(*bytes));
        }
        let advice = if self.crates.is_none() && !profile.crates.is_empty() {
            "try --judge-crates or --minify"
        } else if self.is_minified {
            "it is minified already, so use less of the largest crates"
        } else {
            "try --minify"
        };
        let (name, judge) = (&self.name, profile.name);
        let (size, limit) = (ui::number(size), ui::number(limit));
        bail!(
            "{name} is {size} bytes, and {judge} takes {limit}; bytes per crate:{sizes}\n{advice}"
        );
    }
}
