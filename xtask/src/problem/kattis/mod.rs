//! The Kattis problem package format, in its legacy and 2025-09 versions, as DOMjudge has it too.

mod data;
mod flags;

use super::package::{read_text, seconds};
use super::{Judging, Problem, ValidatorSource, yaml};
use crate::judge::Protocol;
use crate::judge::cases::Case;
use crate::system::{files, ui};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::time::Duration;

const VERSIONS: [&str; 6] =
    ["legacy", "legacy-icpc", "2023-07", "2023-07-draft", "2025-09", "2025-09-draft"];
const DOMJUDGE_FILE: &str = "domjudge-problem.ini";
const VALIDATOR_FOLDERS: [&str; 2] = ["output_validator", "output_validators"];
const PARTS: [&str; 7] = [
    "problem.yaml",
    DOMJUDGE_FILE,
    ".timelimit",
    "data/testdata.yaml",
    "data/test_group.yaml",
    "data/sample",
    "data/secret",
];
/// Those of problem.yaml that bear on a verdict.
const KEYS: [&str; 3] = ["limits", "validation", "validator_flags"];
const LIMIT_KEYS: [&str; 4] = ["memory", "output", "time_limit", "validation_passes"];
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

/// What the keys `type` and `validation` say. The legacy version has some of it in each.
#[derive(Debug, Default)]
struct ProblemType {
    is_interactive: bool,
    is_multi_pass: bool,
    is_scoring: bool,
    /// `None` if `validation` does not say.
    has_own_validator: Option<bool>,
}

pub fn read(root: &Path) -> Result<Problem> {
    let description = root.join("problem.yaml");
    let description =
        if description.exists() { yaml::read_table(&description)? } else { Value::Null };
    refuse_unsupported(root, &description)?;
    let kind = ProblemType::of(&description)?;
    let limits = &description["limits"];
    let mut problem = Problem {
        title: title(&description["name"]),
        time_limit: time_limit(root, limits)?,
        memory_bytes: Some(whole_number(limits, "memory")?.unwrap_or(USUAL_MEMORY_MB) << 20),
        output_bytes: whole_number(limits, "output")?.map(|megabytes| megabytes << 20),
        most_passes: Some(match kind.is_multi_pass {
            true => whole_number(limits, "validation_passes")?.unwrap_or(2) as u32,
            false => 1,
        }),
        warnings: warnings(&description, &kind),
        ..Problem::default()
    };
    problem.add_parts(root, PARTS.iter().chain(&VALIDATOR_FOLDERS));

    let common_flags = flags::words(&description, "validator_flags")?.unwrap_or_default();
    let data = data::read(root, &common_flags)?;
    problem.cases = data.cases;
    problem.output_bytes.get_or_insert_with(|| usual_output_bytes(&problem.cases));
    let judging = judging(root, &description, &kind, data.secret_flags, &mut problem);
    Ok(Problem { judging: Some(judging.unwrap_or_else(Judging::unavailable)), ..problem })
}

/// With the default validator, this also gives each case its comparison.
fn judging(
    root: &Path,
    description: &Value,
    kind: &ProblemType,
    flags: Vec<String>,
    problem: &mut Problem,
) -> Result<Judging> {
    let program = validator(root, kind, &mut problem.warnings)?;
    refuse_constants(&description["constants"], program.as_deref(), problem)?;
    if let Some(program) = program {
        let source =
            ValidatorSource { flags, ..ValidatorSource::in_package(&program, Protocol::Kattis)? };
        return Ok(match kind.is_interactive {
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

impl ProblemType {
    fn of(description: &Value) -> Result<Self> {
        let mut kind = Self::default();
        for key in ["type", "validation"] {
            for word in flags::words(description, key)?.unwrap_or_default() {
                match word.as_str() {
                    "pass-fail" => {}
                    "interactive" => kind.is_interactive = true,
                    "multi-pass" => kind.is_multi_pass = true,
                    "scoring" => kind.is_scoring = true,
                    "default" | "custom" => kind.has_own_validator = Some(word == "custom"),
                    _ => bail!("problem.yaml has `{key}: {word}`, which xtask cannot judge"),
                }
            }
        }
        Ok(kind)
    }
}

fn refuse_unsupported(root: &Path, description: &Value) -> Result<()> {
    if let Some(version) = description.get("problem_format_version").map(yaml::text) {
        ensure!(
            VERSIONS.contains(&version.as_str()),
            "xtask does not know `problem_format_version: {version}`, only legacy and 2025-09"
        );
    }
    for (folder, what) in UNSUPPORTED {
        ensure!(!root.join(folder).exists(), "it has {what}, in {folder}/, which xtask cannot use");
    }
    Ok(())
}

/// The judge would put each constant's value in the place of `{{name}}`.
fn refuse_constants(constants: &Value, program: Option<&Path>, problem: &Problem) -> Result<()> {
    let Some(constants) = constants.as_object() else { return Ok(()) };
    let sources = program.into_iter().flat_map(files::below).map(|file| read_text(&file));
    let mut texts: Vec<String> = sources.try_collect()?;
    for rules in problem.cases.iter().map(|case| &case.rules) {
        texts.extend(rules.validator_flags.iter().flatten().chain(&rules.arguments).cloned());
    }
    for name in constants.keys() {
        let uses = ["}}", "."].map(|end| format!("{{{{{name}{end}"));
        ensure!(
            !texts.iter().cartesian_product(&uses).any(|(text, used)| text.contains(used)),
            "its judging uses `{name}` of the `constants`, which xtask does not fill in"
        );
    }
    Ok(())
}

fn warnings(description: &Value, kind: &ProblemType) -> Vec<String> {
    let languages = flags::words(description, "languages").ok().flatten();
    let takes_rust =
        languages.is_none_or(|all| all.iter().any(|one| one == "rust" || one == "all"));
    let mut warnings = mistyped_keys(description, &KEYS);
    warnings.extend(mistyped_keys(&description["limits"], &LIMIT_KEYS));
    if kind.is_scoring {
        let warning =
            "the package is `scoring`: each case gets a verdict, and no points are added up";
        warnings.push(warning.into());
    }
    if !takes_rust {
        warnings.push("the package's `languages` do not include Rust".into());
    }
    if !description["limits"]["code"].is_null() {
        warnings.push("the package's limit on `code` is not checked".into());
    }
    warnings
}

/// A package has many keys that do not bear on a verdict, so only a near miss is worth a word.
fn mistyped_keys(table: &Value, known: &[&str]) -> Vec<String> {
    let keys = table.as_object().into_iter().flat_map(|table| table.keys());
    let near_misses = keys.cartesian_product(known);
    near_misses
        .filter(|(key, known)| (1..=2).contains(&strsim::osa_distance(key, known)))
        .map(|(key, known)| format!("`{key}` in problem.yaml is not read; is it `{known}`?"))
        .collect()
}

/// The file or the folder of the package's own validator.
fn validator(
    root: &Path,
    kind: &ProblemType,
    warnings: &mut Vec<String>,
) -> Result<Option<PathBuf>> {
    let is_needed =
        kind.has_own_validator == Some(true) || kind.is_interactive || kind.is_multi_pass;
    let has_entries = |folder: &PathBuf| !files::below(folder).is_empty();
    let Some(folder) = VALIDATOR_FOLDERS.iter().map(|name| root.join(name)).find(has_entries)
    else {
        ensure!(
            !is_needed,
            "problem.yaml asks for a validator, and there is none in output_validator/"
        );
        return Ok(None);
    };
    let is_legacy = folder.ends_with("output_validators");
    if !is_needed && (is_legacy || kind.has_own_validator == Some(false)) {
        let folder = ui::path(&folder);
        warnings.push(format!("{folder} is not used, as problem.yaml has no `validation: custom`"));
        return Ok(None);
    }
    let mut programs = files::visible_entries(&folder)?;
    programs.retain(|path| {
        path.extension()
            .is_none_or(|kind| !["md", "txt", "h", "hpp"].iter().any(|other| kind == *other))
    });
    match &programs[..] {
        [only] if only.is_dir() || is_legacy && !only.ends_with("run") => Ok(Some(only.clone())),
        [_, _, ..]
            if is_legacy && !folder.join("run").exists() && !folder.join("build").exists() =>
        {
            bail!("it has several programs in output_validators/, and xtask runs only one")
        }
        _ => Ok(Some(folder)),
    }
}

/// The English one, if it has several.
fn title(name: &Value) -> Option<String> {
    let name = match name {
        Value::Object(names) => names.get("en").or(names.values().next())?,
        name => name,
    };
    (!name.is_null()).then(|| yaml::text(name))
}

fn time_limit(root: &Path, limits: &Value) -> Result<Option<Duration>> {
    let file = root.join(".timelimit");
    let stated = match limits.get("time_limit").filter(|limit| !limit.is_null()) {
        Some(limit) => Some(yaml::text(limit)),
        None if file.exists() => Some(read_text(&file)?),
        None => domjudge_setting(root, "timelimit")?,
    };
    stated.as_deref().map(seconds).transpose()
}

/// A contest whose answers are longer than the usual limit has raised that on its server.
fn usual_output_bytes(cases: &[Case]) -> u64 {
    let answers = cases.iter().filter_map(|case| case.input.with_extension("ans").metadata().ok());
    answers.map(|answer| 2 * answer.len()).fold(USUAL_OUTPUT_MB << 20, u64::max)
}

fn domjudge_setting(root: &Path, key: &str) -> Result<Option<String>> {
    let file = root.join(DOMJUDGE_FILE);
    let text = if file.exists() { read_text(&file)? } else { String::new() };
    let mut pairs = text.lines().filter_map(|line| line.split(';').next()?.split_once('='));
    let value = pairs.find(|(name, _)| name.trim() == key).map(|(_, value)| value);
    let value = value.map(|value| value.trim().trim_matches(['\'', '"']).to_owned());
    Ok(value.filter(|value| !value.is_empty()))
}

fn whole_number(limits: &Value, key: &str) -> Result<Option<u64>> {
    let Some(value) = limits.get(key).filter(|value| !value.is_null()) else { return Ok(None) };
    let number = value.as_u64().filter(|number| (1..1 << 30).contains(number));
    number
        .map(Some)
        .with_context(|| format!("the limit `{key}: {value}` is no whole number above 0"))
}
