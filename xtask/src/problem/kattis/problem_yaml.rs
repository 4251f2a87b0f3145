//! The keys of `problem.yaml` that bear on a verdict.

use super::flags::Words;
use crate::problem::yaml;
use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::Path;

const VERSIONS: [&str; 6] =
    ["legacy", "legacy-icpc", "2023-07", "2023-07-draft", "2025-09", "2025-09-draft"];
const KINDS: [&str; 6] = ["pass-fail", "interactive", "multi-pass", "scoring", "default", "custom"];
#[rustfmt::skip]
const KEYS: [&str; 7] =
    ["limits", "validation", "validator_flags", "memory", "output", "time_limit", "validation_passes"];

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a table of keys")]
pub struct ProblemYaml {
    problem_format_version: Option<String>,
    /// One title, or one for each language.
    name: Value,
    r#type: Words,
    validation: Words,
    languages: Words,
    pub validator_flags: Words,
    #[serde(deserialize_with = "yaml::null_as_empty")]
    pub limits: StatedLimits,
    pub constants: Option<BTreeMap<String, IgnoredAny>>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "a table of limits")]
pub struct StatedLimits {
    /// In seconds.
    pub time_limit: Option<String>,
    pub memory: Option<u64>,
    pub output: Option<NonZeroU32>,
    pub validation_passes: Option<NonZeroU32>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

impl ProblemYaml {
    pub fn read(root: &Path) -> Result<Self> {
        let yaml: Self = yaml::read(&root.join("problem.yaml"))?.unwrap_or_default();
        let version = yaml.problem_format_version.as_deref().unwrap_or("legacy");
        ensure!(
            VERSIONS.contains(&version),
            "xtask does not know `problem_format_version: {version}`, only legacy and 2025-09"
        );
        for (key, Words(words)) in [("type", &yaml.r#type), ("validation", &yaml.validation)] {
            for word in words {
                let is_known = KINDS.contains(&word.as_str());
                ensure!(is_known, "problem.yaml has `{key}: {word}`, which xtask cannot judge");
            }
        }
        Ok(yaml)
    }

    /// Whether `type` has this word, or `validation`, where the legacy version has some of them.
    pub fn is(&self, kind: &str) -> bool {
        self.r#type.has(kind) || self.validation.has(kind)
    }

    /// The English one, if it has several.
    pub fn title(&self) -> Option<String> {
        let translations = self.name.as_object();
        let translation = translations.and_then(|all| all.get("en").or(all.values().next()));
        match translation.unwrap_or(&self.name) {
            Value::Number(number) => Some(number.to_string()),
            name => name.as_str().map(String::from),
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        // A package has many keys that do not bear on a verdict, so only a near miss is worth a word.
        let others = self.others.keys().chain(self.limits.others.keys());
        let mut warnings: Vec<String> = others
            .cartesian_product(KEYS)
            .filter(|(key, known)| strsim::osa_distance(key, known) <= 2)
            .map(|(key, known)| {
                format!(
                    "`{key}` in problem.yaml is not read; is it a misplaced or misspelt `{known}`?"
                )
            })
            .collect();
        let languages = &self.languages;
        let takes_rust = languages.0.is_empty() || languages.has("rust") || languages.has("all");
        for (applies, warning) in [
            (
                self.is("scoring"),
                "is `scoring`: each case gets a verdict, and no points are added up",
            ),
            (!takes_rust, "has `languages` that do not include Rust"),
            (
                self.limits.others.contains_key("code"),
                "has a limit on `code`, which is not checked",
            ),
        ] {
            warnings.extend(applies.then(|| format!("the package {warning}")));
        }
        warnings
    }
}
