//! The Kattis problem package format, in its legacy and 2025-09 versions, as DOMjudge has it too.

mod data;
mod flags;
mod problem_yaml;
mod validator;

use super::description::{Judging, Problem};
use super::package::{Format, milliseconds, read_text};
use crate::judge::cases::Case;
use crate::workspace::settings::Settings;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use problem_yaml::ProblemYaml;
use std::path::Path;

pub const FORMAT: Format = Format {
    name: "Kattis package",
    marks: &["problem.yaml", DOMJUDGE_FILE],
    cases: "data",
    no_cases: &[
        // These test the package's own programs. The last two are BAPCtools's.
        "data/invalid_*/*",
        "data/valid_output*/*",
        "data/bad/*",
        "data/testing_tool_test/*",
        "data/*.files/*",
        "data/*.download",
        "data/*.statement",
        "attachments/*",
        "generators/*",
        "solution/*",
        "submissions/*",
        "*statement/*",
        "*_validator*/*",
    ],
    read,
};

const DOMJUDGE_FILE: &str = "domjudge-problem.ini";
/// What the format calls the typical defaults.
const USUAL_MEMORY_MB: u64 = 2048;
const USUAL_OUTPUT_MB: u64 = 8;
/// Folders that ask for something that xtask cannot do.
const UNSUPPORTED: [(&str, &str); 4] = [
    ("graders", "a grader of its own"),
    ("static_validator", "a static validator"),
    ("include/rust", "files that are added to each submission"),
    ("include/default", "files that are added to each submission"),
];

fn read(root: &Path) -> Result<Problem> {
    let yaml = ProblemYaml::read(root)?;
    for (folder, what) in UNSUPPORTED {
        ensure!(!root.join(folder).exists(), "it has {what}, in {folder}/, which xtask cannot use");
    }
    let mut problem = Problem { warnings: yaml.warnings(), ..Problem::default() };
    problem.add_parts(root, &["problem.yaml", DOMJUDGE_FILE, ".timelimit"]);
    problem.add_parts(root, &validator::FOLDERS);
    let flags =
        data::add_cases(root, &yaml.validator_flags.0, FORMAT.may_be_case(root), &mut problem)?;

    problem.settings = Settings {
        title: yaml.title(),
        time_limit_ms: time_limit(root, &yaml, &mut problem.warnings)?,
        memory_limit_mb: yaml.limits.memory.or(Some(USUAL_MEMORY_MB)),
        ..Settings::default()
    };
    let output_bytes = yaml.limits.output.map(|megabytes| u64::from(megabytes.get()) << 20);
    problem.output_bytes = output_bytes.or_else(|| Some(usual_output_bytes(&problem.cases)));
    let passes = yaml.limits.validation_passes.map_or(2, u32::from);
    problem.most_passes = Some(if yaml.is("multi-pass") { passes } else { 1 });
    let judging = judging(root, &yaml, flags, &mut problem);
    Ok(Problem { judging: Some(judging.unwrap_or_else(Judging::Unavailable)), ..problem })
}

/// With the default validator, this also gives each case its comparison.
fn judging(
    root: &Path,
    yaml: &ProblemYaml,
    flags: Vec<String>,
    problem: &mut Problem,
) -> Result<Judging> {
    if let Some(mut source) = validator::find(root, yaml, problem)? {
        source.flags = flags;
        return Ok(match yaml.is("interactive") {
            true => Judging::Interactor { interactor: source, checker: None },
            false => Judging::Checker(source),
        });
    }
    for key in ["special_compare", "special_run"] {
        ensure!(
            domjudge_setting(root, key)?.is_none(),
            "{DOMJUDGE_FILE} names a `{key}` that only its server has"
        );
    }
    for case in &mut problem.cases {
        let rules = flags::text_rules(case.rules.validator_flags.as_deref().unwrap_or_default());
        case.rules.text = Some(rules.with_context(|| format!("in {}", case.name))?);
    }
    flags::text_rules(&flags).map(Judging::Text)
}

/// In milliseconds. Each system keeps it in a file of its own, and the first of these holds.
fn time_limit(root: &Path, yaml: &ProblemYaml, warnings: &mut Vec<String>) -> Result<Option<u64>> {
    let own_file = root.join(".timelimit");
    let mut stated = Vec::new();
    for (file, text) in [
        ("problem.yaml", yaml.limits.time_limit.clone()),
        (".timelimit", own_file.exists().then(|| read_text(&own_file)).transpose()?),
        (DOMJUDGE_FILE, domjudge_setting(root, "timelimit")?),
    ] {
        let Some(text) = text.as_deref().map(str::trim) else { continue };
        let seconds = text.parse().ok();
        let seconds =
            seconds.with_context(|| format!("{text:?} in {file} is no number of seconds"))?;
        stated.push((file, milliseconds(seconds)));
    }
    if !stated.iter().map(|(_, limit)| limit).all_equal() {
        let list = stated.iter().map(|(file, limit)| format!("{limit} ms in {file}")).join(", ");
        warnings
            .push(format!("the package's time limits disagree, and the first is taken: {list}"));
    }
    Ok(stated.first().map(|(_, limit)| *limit))
}

/// A contest whose answers are longer than the usual limit has raised that on its server.
fn usual_output_bytes(cases: &[Case]) -> u64 {
    let answers = cases.iter().filter_map(|case| case.input.with_extension("ans").metadata().ok());
    answers.map(|answer| 2 * answer.len()).fold(USUAL_OUTPUT_MB << 20, u64::max)
}

fn domjudge_setting(root: &Path, key: &str) -> Result<Option<String>> {
    let file = root.join(DOMJUDGE_FILE);
    let text = if file.exists() { read_text(&file)? } else { String::new() };
    let mut pairs =
        text.split(['\r', '\n']).filter_map(|line| line.split(';').next()?.split_once('='));
    let value =
        pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value);
    let value = value.map(|value| value.trim().trim_matches(['\'', '"']).to_owned());
    Ok(value.filter(|value| !value.is_empty()))
}
