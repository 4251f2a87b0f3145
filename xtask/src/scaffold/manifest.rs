//! Writes a new solver's `Cargo.toml`.

use crate::function::AnyOrder;
use crate::judge::Profile;
use crate::workspace::settings::{HelperName, Settings};
use itertools::Itertools;

/// Names of packages need no escaping.
pub fn text(name: &str, settings: &Settings, judge: &Profile, dependencies: &str) -> String {
    let (edition, table) = (judge.edition, solver_table(settings, judge));
    format!(
        r#"[package]
name = "{name}"
version.workspace = true
edition = "{edition}"

[package.metadata.solver]
{table}

[dependencies]
{dependencies}
"#
    )
}

/// The keys that an import can set.
fn solver_table(settings: &Settings, judge: &Profile) -> String {
    let text = |text: &Option<String>| text.as_deref().filter(|text| !text.is_empty()).map(quoted);
    let flag = |is_set: bool| is_set.then(|| "true".to_owned());
    let helper = |name: &Option<HelperName>| match name.as_ref()? {
        HelperName::File(file) => Some(quoted(file)),
        HelperName::Command(words) => Some(format!("[{}]", words.iter().map(quoted).join(", "))),
    };
    let any_order = settings.any_order.filter(|order| *order != AnyOrder::No);
    let values = [
        ("judge", text(&settings.judge)),
        ("title", text(&settings.title)),
        ("url", text(&settings.url)),
        ("function", text(&settings.function)),
        ("input-file", text(&settings.input_file)),
        ("output-file", text(&settings.output_file)),
        ("any-order", any_order.map(|order| order.toml().to_owned())),
        ("judge-crates", flag(!judge.crates.is_empty())),
        // With both, a user who removes the interactor has the cases skipped. A package's own
        // interactor needs neither.
        ("interactive", flag(settings.interactor.is_some())),
        ("interactor", helper(&settings.interactor)),
        ("scorer", helper(&settings.scorer)),
        ("tester", helper(&settings.tester)),
        ("objective", settings.objective.map(|way| quoted(format!("{way:?}").to_lowercase()))),
        // The limits are written even when they are the defaults, to show where they are set.
        ("time-limit-ms", Some(settings.time_ms(judge).to_string())),
        ("memory-limit-mb", Some(settings.memory_mb(judge).to_string())),
    ];
    values.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).join("\n")
}

/// As a TOML string, on one line.
pub fn quoted(text: impl AsRef<str>) -> String {
    serde_json::Value::from(text.as_ref().replace(char::is_control, " ")).to_string()
}
