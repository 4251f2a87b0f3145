//! Writes a new solver's `Cargo.toml`.

use crate::function::AnyOrder;
use crate::judge::{NamedFiles, Offer, Profile};
use crate::workspace::settings::{DEFAULT_MEMORY_MB, DEFAULT_TIME_MS};
use itertools::Itertools;

pub const INTERACTOR_FILE: &str = "interact.rs";

/// What goes into `[package.metadata.solver]`.
#[derive(Debug, Default)]
pub struct Metadata {
    pub judge: Option<Profile>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    pub interactive: bool,
    /// Whether its fixtures are a package, which says how it is judged.
    pub has_package: bool,
    pub scoring: Option<Scoring>,
    pub files: NamedFiles,
    pub function: Option<String>,
    pub any_order: AnyOrder,
}

#[derive(Debug)]
pub struct Scoring {
    /// `scorer` or `tester`.
    pub key: &'static str,
    pub command: Vec<String>,
    pub objective: String,
}

impl Metadata {
    /// The judge's crates that a new solver starts with.
    pub fn usual_crates(&self) -> impl Iterator<Item = &'static Offer> + use<> {
        self.judge.into_iter().flat_map(|judge| judge.crates).filter(|offer| offer.in_new_solvers)
    }

    /// In milliseconds: the problem's, or else what is usual at its judge.
    pub fn time_limit(&self) -> u64 {
        self.time_limit_ms.or_else(|| self.judge?.time_limit_ms).unwrap_or(DEFAULT_TIME_MS)
    }

    /// In MiB.
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit_mb.or_else(|| self.judge?.memory_limit_mb).unwrap_or(DEFAULT_MEMORY_MB)
    }

    pub fn needs_interactor(&self) -> bool {
        self.interactive && !self.has_package
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (key, text) in [
            ("judge", self.judge.map(|judge| judge.name)),
            ("title", self.title.as_deref()),
            ("url", self.url.as_deref()),
            ("function", self.function.as_deref()),
            ("input-file", self.files.input.as_deref()),
            ("output-file", self.files.output.as_deref()),
        ] {
            if let Some(text) = text.filter(|text| !text.is_empty()) {
                lines.push(format!("{key} = {}", toml_string(text)));
            }
        }
        if self.any_order != AnyOrder::No {
            lines.push(format!("any-order = {}", self.any_order.toml()));
        }
        if self.judge.is_some_and(|judge| !judge.crates.is_empty()) {
            lines.push("judge-crates = true".to_owned());
        }
        if self.needs_interactor() {
            // With both, a user who removes the interactor has the cases skipped.
            lines.push("interactive = true".to_owned());
            lines.push(format!("interactor = \"{INTERACTOR_FILE}\""));
        }
        if let Some(Scoring { key, command, objective }) = &self.scoring {
            let words = command.iter().map(|word| toml_string(word)).join(", ");
            lines.push(format!("{key} = [{words}]"));
            lines.push(format!("objective = {}", toml_string(objective)));
        }
        // The limits are written even when they are the defaults, to show where they are set.
        lines.push(format!("time-limit-ms = {}", self.time_limit()));
        lines.push(format!("memory-limit-mb = {}", self.memory_limit()));
        lines
    }
}

#[derive(Debug)]
pub struct Dependency {
    pub package: String,
    /// A TOML value. With none, the package is one of the `[workspace.dependencies]`.
    pub source: Option<String>,
}

impl Dependency {
    pub fn offered(offer: &Offer) -> Self {
        Self { package: offer.package.to_owned(), source: Some(offer.dependency()) }
    }

    fn line(&self) -> String {
        match &self.source {
            Some(source) => format!("{} = {source}", self.package),
            None => format!("{}.workspace = true", self.package),
        }
    }
}

/// Names of packages need no escaping.
pub fn text(name: &str, metadata: &Metadata, dependencies: &[Dependency]) -> String {
    let edition = metadata.judge.map_or(2021, |judge| judge.edition);
    let metadata = metadata.lines().join("\n");
    let dependencies = dependencies.iter().map(Dependency::line).join("\n");
    format!(
        r#"[package]
name = "{name}"
version.workspace = true
edition = "{edition}"

[package.metadata.solver]
{metadata}

[dependencies]
{dependencies}
"#
    )
}

/// What follows [`text`] for a solver that has a kit.
pub fn kit(name: &str, metadata: &Metadata) -> String {
    let dependency = match metadata.function {
        Some(_) => r#"judge-kit = { workspace = true, features = ["function"] }"#,
        None => "judge-kit.workspace = true",
    };
    format!("\n[dev-dependencies]\n{dependency}\n{}", kit_target(name))
}

pub fn kit_target(name: &str) -> String {
    format!("\n[[example]]\nname = \"{name}-kit\"\npath = \"kit/main.rs\"\ntest = true\n")
}

/// `text` in quotes, on one line.
pub fn toml_string(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("\"{escaped}\"")
}
