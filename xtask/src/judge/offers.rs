//! The crates that judges offer.

use anyhow::{Context, Result, ensure};
use cargo_metadata::PackageId;
use cargo_metadata::semver::{Version, VersionReq};
use serde::Deserialize;
use serde_json::Value;

/// A package from crates.io.
#[derive(Debug, Hash)]
pub struct Offer {
    pub package: &'static str,
    /// As much of the version as is known, such as `0.8`.
    pub known_version: String,
    /// The lowest that it may be.
    pub version: Version,
    /// Beyond the default ones.
    pub features: &'static [&'static str],
    /// Whether a new solver for this judge depends on it from the start.
    pub in_new_solvers: bool,
}

/// An entry of a judge's `crates`, as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a version, or a table")]
struct OfferTable<'a> {
    version: &'a str,
    #[serde(default, borrow)]
    features: Vec<&'a str>,
    #[serde(default)]
    in_new_solvers: bool,
}

impl Offer {
    /// `entry` is a version or a table, as for a dependency in a manifest.
    pub(super) fn parse(package: &'static str, entry: &'static Value) -> Result<Self> {
        let table = match entry {
            Value::String(version) => {
                OfferTable { version, features: vec![], in_new_solvers: false }
            }
            _ => OfferTable::deserialize(entry)?,
        };
        for name in table.features.iter().chain([&package]) {
            let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
            ensure!(!name.is_empty() && name.bytes().all(is_plain), "{name:?} is not a name");
        }
        let known_version = table.version.trim_start_matches('=');
        let missing_parts = ".0".repeat(2_usize.saturating_sub(known_version.matches('.').count()));
        let version = Version::parse(&format!("{known_version}{missing_parts}"))
            .ok()
            .with_context(|| format!("{known_version:?} is not a version, such as \"0.14.0\""))?;
        Ok(Self {
            package,
            known_version: known_version.to_owned(),
            version,
            features: table.features.leak(),
            in_new_solvers: table.in_new_solvers,
        })
    }

    /// Whether Cargo's `id` is this package, in a version that the judge may have.
    pub fn is_package(&self, id: &PackageId) -> bool {
        let Some((_, version)) = id.repr.split_once(&format!("#{}@", self.package)) else {
            return false;
        };
        let known = VersionReq::parse(&format!("={}", self.known_version));
        matches!((known, Version::parse(version)), (Ok(known), Ok(version)) if known.matches(&version))
    }

    /// For the manifest of a solver that uses it.
    pub fn dependency_line(&self) -> String {
        let Self { package, known_version: version, .. } = self;
        match self.features {
            [] => format!("{package} = \"{version}\""),
            list => format!("{package} = {{ version = \"{version}\", features = {list:?} }}"),
        }
    }
}
