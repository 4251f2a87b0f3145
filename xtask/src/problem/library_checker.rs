//! A problem's folder in Library Checker's repository, once its `generate.py` has made the cases.

use super::package::{read_text, seconds};
use super::{Judging, Problem, ValidatorSource};
use crate::judge::Protocol;
use crate::judge::cases::{Case, Expected, natural_order};
use crate::system::files;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::Path;

const MEMORY_BYTES: u64 = 1024 << 20;
/// Its longest answers are larger than what other judges allow.
const OUTPUT_BYTES: u64 = 256 << 20;
const HEADER: &str = "common/testlib.h";

pub fn read(root: &Path) -> Result<Problem> {
    let info: Value =
        toml::from_str(&read_text(&root.join("info.toml"))?).context("cannot read info.toml")?;
    let mut problem = Problem {
        title: info["title"].as_str().map(String::from),
        judge: Some("library-checker"),
        time_limit: info.get("timelimit").map(|limit| seconds(&limit.to_string())).transpose()?,
        memory_bytes: Some(MEMORY_BYTES),
        output_bytes: Some(OUTPUT_BYTES),
        cases: cases(root, &info)?,
        ..Problem::default()
    };
    problem.add_parts(root, ["info.toml", "in", "out"]);
    // Its checker, and the headers that that may include.
    let is_source = |path: &Path| {
        path.ends_with("checker.cpp")
            || path.extension().is_some_and(|kind| kind == "h" || kind == "hpp")
    };
    let sources = files::visible_entries(root)?;
    problem.add_parts(
        root,
        sources.iter().filter(|path| is_source(path)).filter_map(|path| path.file_name()),
    );

    let mut checker = ValidatorSource::in_package(&root.join("checker.cpp"), Protocol::Testlib)?;
    // A copy has the common headers in itself, and the repository has them two folders up.
    let real_root = dunce::canonicalize(root)?;
    if let Some(repository) =
        real_root.ancestors().take(3).find(|folder| folder.join(HEADER).is_file())
    {
        problem.add_parts(repository, ["common"]);
        checker.include.push(repository.join("common"));
    }
    Ok(Problem { judging: Some(Judging::Checker(checker)), ..problem })
}

fn cases(root: &Path, info: &Value) -> Result<Vec<Case>> {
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
    let generators = info["tests"].as_array().into_iter().flatten();
    let listed = generators
        .filter_map(|generator| generator["number"].as_u64())
        .fold(0, u64::saturating_add);
    ensure!(cases.len() as u64 >= listed.max(1), advice);
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    Ok(cases)
}
