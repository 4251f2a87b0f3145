//! A solver's `[package.metadata.solver]` table.

use crate::function::AnyOrder;
use crate::judge::scoring::Objective;
use crate::judge::{
    MOST_MEMORY_MB, MOST_TIME_MS, NamedFiles, Profile, Protocol, Spacing, TextRules, Tolerance,
};
use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_TIME_MS: u64 = 2000;
const DEFAULT_MEMORY_MB: u64 = 256;
const DEFAULT_CARGO_TEST_MS: u64 = 60_000;
const LOOSEST_TOLERANCE: f64 = 0.1;

// A setting that would have no effect is refused, so that nobody relies on it.
/// No key of a pair's first list goes with one of its second.
const CONFLICTS: [(&[&str], &[&str]); 3] = [
    (
        &["tolerance", "compare", "ignore-case", "any-order"],
        &["checker", "interactor", "scorer", "tester"],
    ),
    (&["scorer", "tester"], &["checker", "interactor", "function", "input-file", "output-file"]),
    (&["scorer"], &["tester", "interactive"]),
];
/// A key, those of which it needs one, and how a message names them.
const NEEDS: [(&str, &[&str], &str); 5] = [
    ("scorer", &["objective"], "`objective = \"max\"` or `\"min\"`"),
    ("tester", &["objective"], "`objective = \"max\"` or `\"min\"`"),
    ("objective", &["scorer", "tester"], "a `scorer` or a `tester`"),
    ("any-order", &["function"], "a `function`"),
    ("validator-flags", &["checker", "interactor"], "a `checker` or an `interactor`"),
];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub judge: Option<String>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    pub cargo_test_limit_ms: Option<u64>,
    /// Whether the bundle leaves out the crates that the judge has.
    pub judge_crates: bool,
    /// An attempt, whose failures fail no run of several solvers.
    pub unsolved: bool,

    /// A folder of cases or a problem package, in place of `fixtures/NAME`.
    pub fixtures: Option<PathBuf>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,

    pub compare: Option<Spacing>,
    pub ignore_case: bool,
    pub tolerance: Option<Value>,

    pub checker: Option<HelperName>,
    pub interactor: Option<HelperName>,
    /// With no interactor, this has the cases skipped.
    pub interactive: bool,
    pub protocol: Protocol,
    pub validator_flags: Vec<String>,
    pub reference: Option<HelperName>,
    pub generator: Option<HelperName>,
    /// Folders with the headers of C++ helpers.
    pub include: Vec<String>,

    pub scorer: Option<HelperName>,
    pub tester: Option<HelperName>,
    /// Set exactly when there is a scorer or a tester.
    pub objective: Option<Objective>,

    /// The function that the judge calls: `solution`, or on LeetCode `Solution::two_sum`.
    pub function: Option<String>,
    pub any_order: Option<AnyOrder>,
    pub port: Option<Port>,
}

/// How the user names a checker, an interactor, a reference or a generator.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a helper must be a file name, or a command as a list of words")]
pub enum HelperName {
    File(String),
    Command(Vec<String>),
}

/// The solver's function again, in C++.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Port {
    pub source: String,
    from: Option<i32>,
    to: Option<i32>,
}

impl Port {
    /// The values of n for which it must equal the Rust.
    pub fn range(&self) -> Option<RangeInclusive<i64>> {
        Some(self.from?.into()..=self.to?.into())
    }
}

impl Settings {
    pub fn parse(table: &Value) -> Result<Self> {
        let settings = Self::deserialize(table)?;
        settings.check_limits()?;
        // Cargo hands the table over as JSON, in which `nan` and `inf` become null.
        let is_sound = |Tolerance { absolute, relative }| {
            absolute + relative > 0.0
                && absolute >= 0.0
                && (0.0..=LOOSEST_TOLERANCE).contains(&relative)
        };
        ensure!(
            table.get("tolerance").is_none() || settings.tolerance().is_some_and(is_sound),
            "`tolerance` must be above 0 and at most {LOOSEST_TOLERANCE}, such as 1e-6; \
             for one kind of error only, write {{ absolute = 1e-6 }} or {{ relative = 1e-6 }}"
        );
        settings.check_files()?;
        check_combination(table)?;
        settings.check_port()?;
        Ok(settings)
    }

    pub fn time_ms(&self, judge: &Profile) -> u64 {
        self.time_limit_ms.or(judge.time_limit_ms).unwrap_or(DEFAULT_TIME_MS)
    }

    pub fn memory_mb(&self, judge: &Profile) -> u64 {
        self.memory_limit_mb.or(judge.memory_limit_mb).unwrap_or(DEFAULT_MEMORY_MB)
    }

    /// Where the judge's stack is not known, it may take the whole memory limit.
    pub fn stack_bytes(&self, judge: &Profile) -> u64 {
        judge.stack.unwrap_or(self.memory_mb(judge) << 20)
    }

    pub fn cargo_test_limit(&self) -> Duration {
        Duration::from_millis(self.cargo_test_limit_ms.unwrap_or(DEFAULT_CARGO_TEST_MS))
    }

    pub fn files(&self) -> NamedFiles {
        NamedFiles { input: self.input_file.clone(), output: self.output_file.clone() }
    }

    /// `None` if no key says how to compare.
    pub fn text_rules(&self) -> Option<TextRules> {
        let is_set = self.compare.is_some() || self.ignore_case || self.tolerance.is_some();
        is_set.then(|| TextRules {
            spacing: self.compare.unwrap_or_default(),
            ignore_case: self.ignore_case,
            tolerance: self.tolerance(),
        })
    }

    fn tolerance(&self) -> Option<Tolerance> {
        match self.tolerance.as_ref()? {
            Value::Number(error) => error.as_f64().map(Tolerance::either),
            table => Tolerance::deserialize(table).ok(),
        }
    }

    /// Whether the function belongs to a type, and the judge adds its driver to the user's Rust.
    pub fn is_for_leetcode(&self) -> bool {
        self.function.as_ref().is_some_and(|function| function.contains("::"))
    }

    pub fn check_limits(&self) -> Result<()> {
        for (key, value, most) in [
            ("time-limit-ms", self.time_limit_ms, MOST_TIME_MS),
            ("memory-limit-mb", self.memory_limit_mb, MOST_MEMORY_MB),
            ("cargo-test-limit-ms", self.cargo_test_limit_ms, MOST_TIME_MS),
        ] {
            let is_sound = value.is_none_or(|value| (1..=most).contains(&value));
            ensure!(is_sound, "`{key}` must be from 1 to {most}");
        }
        Ok(())
    }

    pub fn check_files(&self) -> Result<()> {
        let files = self.files();
        let uses_streams = self.function.is_some() || self.interactive || self.interactor.is_some();
        ensure!(
            files == NamedFiles::default() || !uses_streams,
            "a function or an interactive problem can have no `input-file` or `output-file`"
        );
        files.check()
    }

    fn check_port(&self) -> Result<()> {
        let Some(port) = &self.port else { return Ok(()) };
        ensure!(!self.is_for_leetcode(), "a LeetCode problem can have no `port`");
        ensure!(port.from.is_some() == port.to.is_some(), "give the port both `from` and `to`");
        ensure!(port.from <= port.to, "the port's `from` is above its `to`");
        ensure!(
            self.function.is_some() || port.from.is_some(),
            "a port needs `from` and `to`, or a `function` whose cases it is judged on"
        );
        Ok(())
    }
}

fn check_combination(table: &Value) -> Result<()> {
    let is_set = |key: &str| ![json!(null), json!(false), json!([])].contains(&table[key]);
    for (key, other) in
        CONFLICTS.iter().flat_map(|&(keys, others)| keys.iter().cartesian_product(others))
    {
        ensure!(!(is_set(key) && is_set(other)), "set `{key}` or `{other}`, not both");
    }
    for (key, needed, wording) in NEEDS {
        ensure!(!is_set(key) || needed.iter().any(|key| is_set(key)), "`{key}` needs {wording}");
    }
    let is_interactive = is_set("interactive") || is_set("interactor");
    ensure!(!(is_set("function") && is_interactive), "a `function` cannot be interactive");
    ensure!(
        !(table["protocol"] == "kattis" && is_set("checker") && is_set("interactor")),
        "a Kattis interactor decides alone, so remove `checker`"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_work_is_refused() {
        for (table, cause) in [
            (json!({ "tolerance": null }), "`tolerance` must be above 0"),
            (json!({ "tolerance": 0.5 }), "`tolerance` must be above 0"),
            (json!({ "time-limit-ms": 0 }), "`time-limit-ms` must be from 1"),
            (json!({ "compare": "words" }), "`lines`, `tokens`, `exact`"),
            (json!({ "tolerance": { "absolut": 0.5 } }), "{ absolute = 1e-6 }"),
            (json!({ "validator-flags": ["x"] }), "needs a `checker`"),
            (json!({ "input-file": "../x" }), "no folder"),
            (json!({ "protocol": "icpc" }), "expected `testlib` or `kattis`"),
            (
                json!({ "ignore-case": true, "checker": "c" }),
                "`ignore-case` or `checker`, not both",
            ),
            (json!({ "protocol": "kattis", "checker": "c", "interactor": "i" }), "decides alone"),
            (json!({ "function": "f", "interactive": true }), "cannot be interactive"),
            (json!({ "port": { "source": "p.cpp" } }), "needs `from` and `to`, or a `function`"),
            (json!({ "port": { "source": "p.cpp", "to": 9 } }), "both `from` and `to`"),
            (json!({ "scorer": "s" }), "needs `objective"),
            (json!({ "objective": "min" }), "needs a `scorer`"),
            (json!({ "tester": "t", "objective": "min", "checker": "c" }), "not both"),
            (json!({ "checker": 5 }), "a file name, or a command"),
        ] {
            let error = Settings::parse(&table).unwrap_err().to_string();
            assert!(error.contains(cause), "{table}: {error}");
        }
    }
}
