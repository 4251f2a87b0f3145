//! A problem's folder in Library Checker's repository, once its `generate.py` has made the cases.

use super::description::{Judging, PackageBuild, Problem, ValidatorSource};
use super::package::{Format, milliseconds, read_text};
use crate::judge::Protocol;
use crate::judge::cases::{Case, Expected, natural_order};
use crate::system::files;
use crate::workspace::settings::Settings;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::path::Path;

pub const FORMAT: Format = Format {
    name: "Library Checker problem",
    marks: &["info.toml"],
    cases: "in",
    no_cases: &["gen/*", "sol/*", "common/*"],
    read,
};

const MEMORY_MB: u64 = 1024;
/// Its longest answers are larger than what other judges allow.
const OUTPUT_BYTES: u64 = 256 << 20;
const HEADER: &str = "common/testlib.h";

#[derive(Deserialize)]
struct InfoToml {
    title: Option<String>,
    /// In seconds.
    timelimit: Option<f64>,
    #[serde(default)]
    tests: Vec<CaseBatch>,
}

/// The cases of one generator.
#[derive(Deserialize)]
struct CaseBatch {
    number: Option<u32>,
}

fn read(root: &Path) -> Result<Problem> {
    let info: InfoToml =
        toml::from_str(&read_text(&root.join("info.toml"))?).context("cannot read info.toml")?;
    let mut problem = Problem {
        cases: cases(root, &info.tests)?,
        settings: Settings {
            title: info.title,
            judge: Some("library-checker".into()),
            time_limit_ms: info.timelimit.map(milliseconds),
            memory_limit_mb: Some(MEMORY_MB),
            ..Settings::default()
        },
        output_bytes: Some(OUTPUT_BYTES),
        ..Problem::default()
    };
    problem.add_parts(root, &["info.toml", "in", "out", "checker.cpp"]);
    for path in files::visible_entries(root)? {
        if path.extension().is_some_and(|kind| kind == "h" || kind == "hpp") {
            problem.add_parts(root, &[path.strip_prefix(root)?]);
        }
    }

    let mut build = PackageBuild { standard: "c++17".into(), ..PackageBuild::default() };
    // A copy has the common headers in itself, and the repository has them two folders up.
    let real_root = dunce::canonicalize(root)?;
    if let Some(repository) =
        real_root.ancestors().take(3).find(|folder| folder.join(HEADER).is_file())
    {
        problem.add_parts(repository, &["common"]);
        build.include.push(repository.join("common"));
    }
    let checker = ValidatorSource::in_package(&root.join("checker.cpp"), Protocol::Testlib, build)?;
    Ok(Problem { judging: Some(Judging::Checker(checker)), ..problem })
}

fn cases(root: &Path, batches: &[CaseBatch]) -> Result<Vec<Case>> {
    let advice = format!(
        "its cases have not all been made; run `./generate.py -p {}` in its repository",
        root.file_name().unwrap_or_default().display()
    );
    let mut cases = Vec::new();
    for input in files::shown_in(&root.join("in")) {
        let file_name = input.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let Some(name) = file_name.strip_suffix(".in") else { continue };
        let answer = root.join("out").join(format!("{name}.out"));
        ensure!(answer.is_file(), advice);
        cases.push(Case::new(name.to_owned(), input, Expected::Answer(vec![answer])));
    }
    let listed: u64 = batches.iter().filter_map(|batch| batch.number).map(u64::from).sum();
    ensure!(cases.len() as u64 >= listed.max(1), advice);
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    Ok(cases)
}
