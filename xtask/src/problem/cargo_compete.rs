//! A test suite of cargo-compete: one YAML file with the cases, or with patterns for their files.

use super::description::{Judging, Problem, ValidatorSource};
use super::yaml;
use crate::judge::cases::Case;
use crate::judge::{Protocol, Spacing, TextRules, Tolerance};
use crate::system::process::temporary;
use crate::system::{files, tracker, ui};
use crate::workspace::settings::HelperName;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// For a suite whose `timelimit` is null.
const GENEROUS_TIME_MS: u64 = 10_000;
/// Runs the suite's command, which is `$0`, as a testlib checker. Any failure of it means WA, unless
/// the shell could not start it.
const CHECKER_SCRIPT: &str = r#"INPUT=$1 ACTUAL_OUTPUT=$2 EXPECTED_OUTPUT=$3 bash -c "$0" >&2
case $? in 0) exit 0 ;; 126 | 127) exit 3 ;; *) exit 1 ;; esac"#;

#[derive(Deserialize)]
struct Suite {
    r#type: SuiteType,
    cases: Option<Vec<WrittenCase>>,
    extend: Option<Vec<Extension>>,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Debug, PartialEq, Deserialize)]
enum SuiteType {
    Batch,
    Interactive,
    Unsubmittable,
}

/// A suite has these keys, and some of its cases may have them again.
#[derive(Deserialize)]
struct Terms {
    timelimit: Option<String>,
    r#match: Option<Matching>,
}

#[derive(Deserialize)]
enum Matching {
    Exact,
    Lines,
    SplitWhitespace,
    Float { absolute_error: Option<f64>, relative_error: Option<f64> },
    Checker { cmd: String, shell: String },
}

#[derive(Deserialize)]
struct WrittenCase {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
enum Extension {
    Text {
        path: PathBuf,
        r#in: String,
        out: String,
        #[serde(flatten)]
        terms: Terms,
    },
    SystemTestCases,
}

pub fn is_suite(path: &Path) -> bool {
    !path.is_dir() && path.extension().is_some_and(|ending| ending == "yml" || ending == "yaml")
}

pub fn read(path: &Path) -> Result<Problem> {
    let mut problem = Problem { format: Some("cargo-compete test suite"), ..Problem::default() };
    match yaml::read(path)? {
        Some(suite) => fill(&mut problem, suite, path.parent().unwrap_or(path))
            .with_context(|| format!("in {}", ui::path(path)))?,
        None => problem.warnings.push(format!("there is no test suite in {}", ui::path(path))),
    }
    Ok(problem)
}

fn fill(problem: &mut Problem, suite: Suite, folder: &Path) -> Result<()> {
    problem.settings.time_limit_ms = suite.terms.time_limit_ms()?.or(Some(GENEROUS_TIME_MS));
    problem.settings.check_limits()?;
    problem.settings.interactive = suite.r#type == SuiteType::Interactive;
    if suite.r#type != SuiteType::Batch {
        problem.warnings.push(format!("a suite of the type {:?} cannot be judged", suite.r#type));
        return Ok(());
    }
    problem.judging = Some(suite.terms.r#match.context("it has no `match`")?.judging(folder)?);

    let texts = temporary::folder()?.keep();
    for (number, case) in (1..).zip(suite.cases.unwrap_or_default()) {
        let write = |ending: &str, text: String| {
            let file = texts.join(format!("{number}.{ending}"));
            fs::write(&file, text).map(|()| file)
        };
        let name = case.name.unwrap_or(format!("case-{number}"));
        let answer = case.out.map(|text| write("out", text)).transpose()?;
        case.terms.add(vec![Case::new(name, write("in", case.r#in)?, answer.into())], problem)?;
    }
    for extension in suite.extend.unwrap_or_default() {
        match extension {
            Extension::Text { path, r#in, out, terms } => {
                terms.add(cases_in_files(&folder.join(path), &r#in, &out)?, problem)?;
            }
            Extension::SystemTestCases => problem.warnings.push(
                "`SystemTestCases` is not supported, so those cases are left out; \
                 give their folder to `test --fixtures`"
                    .to_owned(),
            ),
        }
    }
    Ok(())
}

impl Terms {
    fn time_limit_ms(&self) -> Result<Option<u64>> {
        let Some(text) = &self.timelimit else { return Ok(None) };
        let time = humantime::parse_duration(text).ok();
        let time =
            time.with_context(|| format!("`timelimit` is {text:?}, and no time such as 2s"))?;
        Ok(Some(time.as_millis().try_into()?))
    }

    /// Adds the `cases` that have these terms of their own.
    fn add(&self, mut cases: Vec<Case>, problem: &mut Problem) -> Result<()> {
        let own_limit = self.time_limit_ms()?;
        ensure!(
            cases.is_empty() || own_limit.is_none() || own_limit == problem.settings.time_limit_ms,
            "a `timelimit` for only some of the cases is not supported"
        );
        if let Some(matching) = &self.r#match {
            let (Judging::Text(rules), Some(Judging::Text(_))) =
                (matching.judging(Path::new(""))?, &problem.judging)
            else {
                bail!("a `Checker` for only some of the cases is not supported");
            };
            cases.iter_mut().for_each(|case| case.rules.text = Some(rules));
        }
        problem.cases.append(&mut cases);
        Ok(())
    }
}

impl Matching {
    fn judging(&self, suite_folder: &Path) -> Result<Judging> {
        let (spacing, tolerance) = match self {
            Self::Exact => (Spacing::Exact, None),
            Self::Lines => (Spacing::Lines, None),
            Self::SplitWhitespace => (Spacing::Tokens, None),
            Self::Float { absolute_error, relative_error } => {
                let errors = [absolute_error, relative_error].map(|error| error.unwrap_or(0.0));
                let is_sound = errors.iter().all(|error| (0.0..f64::INFINITY).contains(error));
                ensure!(is_sound, "each error of `Float` must be a number above 0");
                (Spacing::Lines, Some(Tolerance { absolute: errors[0], relative: errors[1] }))
            }
            Self::Checker { cmd, shell } => {
                ensure!(shell == "Bash", "the shell {shell:?} is not supported");
                // cargo-compete runs it in the contest's folder.
                let contest =
                    suite_folder.ancestors().find(|above| above.join("Cargo.toml").is_file());
                return Ok(Judging::Checker(ValidatorSource {
                    name: HelperName::Command(
                        ["bash", "-c", CHECKER_SCRIPT, cmd].map(String::from).into(),
                    ),
                    folder: contest.unwrap_or(suite_folder).to_owned(),
                    protocol: Protocol::Testlib,
                    flags: Vec::new(),
                    build: None,
                }));
            }
        };
        Ok(Judging::Text(TextRules { spacing, ignore_case: false, tolerance }))
    }
}

/// An input and an answer go together if their files have the same stem.
fn cases_in_files(folder: &Path, inputs: &str, answers: &str) -> Result<Vec<Case>> {
    let folder: PathBuf = folder.components().collect();
    tracker::depend_on_names_below(&folder, "");
    let mut answers = files_by_stem(&folder, answers)?;
    let mut cases = Vec::new();
    for (name, input) in files_by_stem(&folder, inputs)? {
        let expected = answers.remove(&name).into();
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::cases::Expected;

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
        assert_eq!(problem.settings.time_limit_ms, Some(2500));
        let Some(Judging::Text(rules)) = problem.judging else { panic!() };
        assert_eq!(rules.tolerance, Some(Tolerance { absolute: 1e-8, relative: 0.0 }));
        assert!(problem.warnings[0].contains("SystemTestCases"));
    }

    #[test]
    fn a_text_without_quotes_keeps_its_spelling() {
        for word in ["007", "+5", "0x10", "-0", "1.50", "1e5", "True", "99999999999999999999999"] {
            let suite =
                format!("{{ type: Batch, match: Exact, cases: [{{ in: {word}, out: {word} }}] }}");
            let case = read_among(&suite, &[]).unwrap().cases.remove(0);
            assert_eq!(case.read_input().unwrap(), word.as_bytes());
            assert_eq!(case.read_answer().unwrap().unwrap(), word.as_bytes());
        }
    }

    #[test]
    fn what_is_not_supported_is_refused_by_name() {
        for (fields, cause) in [
            ("type: Scored", "`Scored`"),
            ("type: Batch, match: Words", "`Words`"),
            ("type: Batch, match: Lines, timelimit: soon", "`timelimit` is \"soon\""),
            ("type: Batch, match: { Checker: { cmd: x, shell: Fish } }", "shell \"Fish\""),
            (
                "type: Batch, match: Lines, cases: [{ in: a, timelimit: 1s }]",
                "`timelimit` for only",
            ),
            ("type: Batch, match: Lines, extend: [{ type: Zip }]", "`Zip`"),
        ] {
            let error = format!("{:#}", read_among(&format!("{{ {fields} }}"), &[]).unwrap_err());
            assert!(error.contains(cause), "{fields}: {error}");
        }
    }
}
