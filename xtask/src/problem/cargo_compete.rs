//! A test suite of cargo-compete: one YAML file with the cases, or with patterns for their files.

use super::{Judging, Problem, ValidatorSource, yaml};
use crate::judge::cases::{Case, Expected};
use crate::judge::{MOST_TIME_MS, Protocol, Spacing, TextRules, Tolerance};
use crate::system::process::temporary;
use crate::system::{files, tracker, ui};
use crate::workspace::settings::HelperName;
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// For a suite whose `timelimit` is null.
const GENEROUS_TIME: Duration = Duration::from_secs(10);
/// Runs the suite's command, which is `$0`, as a testlib checker. Any failure of it means WA, unless
/// the shell could not start it.
const CHECKER_SCRIPT: &str = r#"INPUT=$1 ACTUAL_OUTPUT=$2 EXPECTED_OUTPUT=$3 bash -c "$0" >&2
case $? in 0) exit 0 ;; 126 | 127) exit 3 ;; *) exit 1 ;; esac"#;

pub fn is_suite(path: &Path) -> bool {
    !path.is_dir() && path.extension().is_some_and(|ending| ending == "yml" || ending == "yaml")
}

pub fn is_interactive(path: &Path) -> bool {
    yaml::read(path).is_ok_and(|suite| suite["type"] == "Interactive")
}

pub fn read(path: &Path) -> Result<Problem> {
    let mut problem = Problem { format: Some("cargo-compete test suite"), ..Problem::default() };
    if !path.exists() {
        problem.warnings.push(format!("there is no test suite {}", ui::path(path)));
        return Ok(problem);
    }
    let suite = yaml::read(path)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    fill(&mut problem, &suite, folder).with_context(|| format!("in {}", ui::path(path)))?;
    Ok(problem)
}

fn fill(problem: &mut Problem, suite: &Value, folder: &Path) -> Result<()> {
    problem.time_limit = Some(time_limit(&suite["timelimit"])?.unwrap_or(GENEROUS_TIME));
    match suite["type"].as_str().context("it has no `type`")? {
        "Batch" => {}
        kind @ ("Interactive" | "Unsubmittable") => {
            problem.warnings.push(format!("a test suite of the type {kind} cannot be judged"));
            return Ok(());
        }
        other => bail!("the type `{other}` is not supported"),
    }
    problem.judging = Some(judging(&suite["match"], folder)?);

    let texts = temporary::folder()?.keep();
    for (index, entry) in list(suite, "cases")?.iter().enumerate() {
        let case = written_case(entry, index + 1, &texts)?;
        add(problem, entry, vec![case])?;
    }
    for entry in list(suite, "extend")? {
        match entry["type"].as_str().context("an `extend` has no `type`")? {
            "Text" => add(problem, entry, cases_in_files(entry, folder)?)?,
            "SystemTestCases" => problem.warnings.push(
                "`SystemTestCases` is not supported, so those cases are left out; \
                 give their folder to `test --fixtures`"
                    .to_owned(),
            ),
            other => bail!("an `extend` of the type `{other}` is not supported"),
        }
    }
    Ok(())
}

fn list<'a>(suite: &'a Value, key: &str) -> Result<&'a [Value]> {
    match &suite[key] {
        Value::Null => Ok(&[]),
        Value::Array(entries) => Ok(entries),
        _ => bail!("`{key}` must be a list"),
    }
}

/// Adds `cases` with the settings that their `entry` has of its own.
fn add(problem: &mut Problem, entry: &Value, mut cases: Vec<Case>) -> Result<()> {
    let own_limit = time_limit(&entry["timelimit"])?;
    ensure!(
        cases.is_empty() || own_limit.is_none() || own_limit == problem.time_limit,
        "a `timelimit` for only some of the cases is not supported"
    );
    if !entry["match"].is_null() {
        let has_checker = matches!(problem.judging, Some(Judging::Checker(_)));
        ensure!(
            !has_checker && entry["match"].get("Checker").is_none(),
            "a `Checker` for only some of the cases is not supported"
        );
        let rules = text_rules(&entry["match"])?;
        cases.iter_mut().for_each(|case| case.rules.text = Some(rules));
    }
    problem.cases.append(&mut cases);
    Ok(())
}

fn time_limit(value: &Value) -> Result<Option<Duration>> {
    if value.is_null() {
        return Ok(None);
    }
    let sound = Duration::from_millis(1)..=Duration::from_millis(MOST_TIME_MS);
    let limit = humantime::parse_duration(&yaml::text(value)).ok().filter(|it| sound.contains(it));
    limit.map(Some).with_context(|| format!("`timelimit` is {value}, and not a time such as 2s"))
}

fn judging(matching: &Value, folder: &Path) -> Result<Judging> {
    let Some(checker) = matching.get("Checker") else {
        return text_rules(matching).map(Judging::Text);
    };
    let command = checker["cmd"].as_str().context("the `Checker` has no `cmd`")?;
    ensure!(checker["shell"] == "Bash", "the shell {} is not supported", checker["shell"]);
    let words = ["bash", "-c", CHECKER_SCRIPT, command];
    // cargo-compete runs it in the contest's folder.
    let contest = folder.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
    Ok(Judging::Checker(ValidatorSource {
        name: HelperName::Command(words.map(String::from).into()),
        folder: contest.unwrap_or(folder).to_owned(),
        protocol: Protocol::Testlib,
        flags: Vec::new(),
        include: Vec::new(),
    }))
}

fn text_rules(matching: &Value) -> Result<TextRules> {
    let rules = |spacing, tolerance| TextRules { spacing, ignore_case: false, tolerance };
    if let Some(errors) = matching.get("Float") {
        let error = |key: &str| match &errors[key] {
            Value::Null => Ok(0.0),
            value => {
                let error = value.as_f64().filter(|error| *error > 0.0);
                error.with_context(|| format!("`{key}` must be a number above 0"))
            }
        };
        let (absolute, relative) = (error("absolute_error")?, error("relative_error")?);
        return Ok(rules(Spacing::Lines, Some(Tolerance { absolute, relative })));
    }
    match matching.as_str() {
        Some("Exact") => Ok(rules(Spacing::Exact, None)),
        Some("Lines") => Ok(rules(Spacing::Lines, None)),
        Some("SplitWhitespace") => Ok(rules(Spacing::Tokens, None)),
        _ => bail!(
            "`match` is {matching}; only Exact, Lines, SplitWhitespace, Float and Checker are \
             supported"
        ),
    }
}

/// A case whose texts are in the suite. They are put in files in `folder`.
fn written_case(entry: &Value, number: usize, folder: &Path) -> Result<Case> {
    let name = match &entry["name"] {
        Value::Null => format!("case-{number}"),
        name => yaml::text(name),
    };
    let write = |key: &str| -> Result<Option<PathBuf>> {
        let text = match &entry[key] {
            Value::Null => return Ok(None),
            // Any other number or word has lost its spelling.
            value if value.is_string() || value.is_i64() => yaml::text(value),
            _ => bail!("put the `{key}` of the case {name} in quotes, or after `|`"),
        };
        let file = folder.join(format!("{number}.{key}"));
        fs::write(&file, text)?;
        Ok(Some(file))
    };
    let input = write("in")?.with_context(|| format!("the case {name} has no `in`"))?;
    let expected = expected(write("out")?);
    Ok(Case::new(name, input, expected))
}

/// An input and an answer go together if their files have the same stem.
fn cases_in_files(entry: &Value, suite_folder: &Path) -> Result<Vec<Case>> {
    let text = |key| entry[key].as_str().with_context(|| format!("an `extend` has no `{key}`"));
    let folder: PathBuf = suite_folder.join(text("path")?).components().collect();
    tracker::depend_on_names_below(&folder, "");
    let mut answers = files_by_stem(&folder, text("out")?)?;
    let mut cases = Vec::new();
    for (name, input) in files_by_stem(&folder, text("in")?)? {
        let expected = expected(answers.remove(&name));
        cases.push(Case::new(name, input, expected));
    }
    match answers.values().next() {
        Some(answer) => bail!("no input goes with {}", ui::path(answer)),
        None => Ok(cases),
    }
}

/// `pattern` is as in a `.gitignore`: with no slash, it fits a file's name at any depth.
fn files_by_stem(folder: &Path, pattern: &str) -> Result<BTreeMap<String, PathBuf>> {
    ensure!(
        !pattern.contains('{') && !pattern.starts_with('!'),
        "`{{..}}` and `!` in a pattern are not supported: {pattern}"
    );
    let depth = if pattern.contains('/') { "" } else { "**/" };
    let glob = glob::Pattern::new(&format!("{depth}{}", pattern.trim_start_matches('/')))
        .with_context(|| format!("cannot use the pattern {pattern}"))?;
    let options =
        glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    let mut found = BTreeMap::new();
    for file in files::below(folder) {
        if glob.matches_path_with(file.strip_prefix(folder)?, options) {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if let Some(other) = found.insert(stem, file.clone()) {
                bail!("{} and {} are named alike", ui::path(&other), ui::path(&file));
            }
        }
    }
    Ok(found)
}

fn expected(answer: Option<PathBuf>) -> Expected {
    answer.map_or(Expected::Missing, |answer| Expected::Answer(vec![answer]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_among(suite: &str, others: &[&str]) -> Result<Problem> {
        let folder = tempfile::tempdir()?;
        for file in others {
            files::save(&folder.path().join(file), b"")?;
        }
        fs::write(folder.path().join("a.yml"), suite)?;
        read(&folder.path().join("a.yml"))
    }

    #[test]
    fn cases_come_from_the_suite_and_from_the_files_that_it_extends_to() {
        let suite = "\u{feff}---\ntype: Batch\ntimelimit: 2s 500ms\n\
            match:\n  Float:\n    relative_error: ~\n    absolute_error: 1e-8\n\
            cases:\n  - name: sample1\n    in: |\n      1\n       2\n    out: 3\n  \
                     - { in: '', out: x, match: Exact }\n\
            extend:\n  - { type: Text, path: ./a, in: /in/*.txt, out: '*.ans' }\n  \
                     - { type: Text, path: absent, in: /in/*.txt, out: /out/*.txt }\n  \
                     - type: SystemTestCases\n";
        let files = ["a/in/big.txt", "a/in/old/no.txt", "a/deep/er/big.ans", "b/in/other.txt"];
        let problem = read_among(&suite.replace('\n', "\r\n"), &files).unwrap();

        let [sample, unnamed, big] = &problem.cases[..] else { panic!("{problem:?}") };
        assert_eq!([&sample.name, &unnamed.name, &big.name], ["sample1", "case-2", "big"]);
        assert_eq!(sample.read_input().unwrap(), b"1\n 2\n");
        assert_eq!(sample.read_answer().unwrap().unwrap(), b"3");
        assert_eq!(unnamed.rules.text.unwrap().spacing, Spacing::Exact);
        assert!(matches!(&big.expected, Expected::Answer(files) if files[0].ends_with("big.ans")));
        assert_eq!(problem.time_limit, Some(Duration::from_millis(2500)));
        let Some(Judging::Text(rules)) = problem.judging else { panic!() };
        assert_eq!(rules.tolerance, Some(Tolerance { absolute: 1e-8, relative: 0.0 }));
        assert!(problem.warnings[0].contains("SystemTestCases"));
    }

    #[test]
    fn what_is_not_supported_is_refused_by_name() {
        for (fields, cause) in [
            ("type: Scored", "type `Scored`"),
            ("type: Batch, match: Words", "`match` is \"Words\""),
            ("type: Batch, match: Lines, timelimit: soon", "`timelimit` is \"soon\""),
            ("type: Batch, match: { Checker: { cmd: x, shell: Fish } }", "shell \"Fish\""),
            (
                "type: Batch, match: Lines, cases: [{ in: a, timelimit: 1s }]",
                "`timelimit` for only",
            ),
            (
                "type: Batch, match: Lines, cases: [{ in: a, out: 1.50 }]",
                "`out` of the case case-1",
            ),
            ("type: Batch, match: Lines, extend: [{ type: Zip }]", "type `Zip`"),
        ] {
            let error = format!("{:#}", read_among(&format!("{{ {fields} }}"), &[]).unwrap_err());
            assert!(error.contains(cause), "{fields}: {error}");
        }
    }
}
