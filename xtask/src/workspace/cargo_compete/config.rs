//! `compete.toml`: where the test suites are, and what a new solution starts as.

use crate::judge::cases::plain_text;
use crate::system::{tracker, ui};
use anyhow::{Context, Result, bail, ensure};
use heck::ToKebabCase;
use serde_json::Value;
use std::path::Path;

pub const FILE: &str = "compete.toml";
const USUAL_TEST_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

#[derive(Debug)]
pub struct Config(Value);

/// What the path of a test suite may be made of.
#[derive(Debug)]
pub struct SuiteVariables<'a> {
    pub manifest_dir: &'a Path,
    pub bin_name: &'a str,
    pub bin_alias: &'a str,
    pub url: &'a str,
}

impl Config {
    /// The file that the contest in `folder` names, or else the nearest one. There may be none.
    pub fn read(folder: &Path, named: Option<&str>) -> Result<Self> {
        let nearest = folder.ancestors().map(|folder| folder.join(FILE));
        let mut candidates = named.map(|path| folder.join(path)).into_iter().chain(nearest);
        let Some(file) = candidates.find(|file| file.is_file()) else {
            return Ok(Self(Value::Null));
        };
        let read =
            || anyhow::Ok(toml::from_str(&String::from_utf8(plain_text(tracker::read(&file)?))?)?);
        read().map(Self).with_context(|| format!("cannot read {}", ui::path(&file)))
    }

    /// Its path, from the workspace's root.
    pub fn test_suite(&self, names: &SuiteVariables) -> Result<String> {
        let template = self.0["test-suite"].as_str().unwrap_or(USUAL_TEST_SUITE);
        render(template, names).with_context(|| format!("cannot use `test-suite` in {FILE}"))
    }

    pub fn template(&self) -> Option<&str> {
        let in_older_versions = self.0["new"]["template"]["src"]["content"].as_str();
        self.0["template"]["src"].as_str().or(in_older_versions)
    }
}

/// Of the Liquid language, this knows variables and cargo-compete's own filter.
fn render(template: &str, names: &SuiteVariables) -> Result<String> {
    ensure!(!template.contains("{%"), "Liquid's `{{% .. %}}` tags are not supported");
    let mut pieces = template.split("{{");
    let mut path = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (expression, text) = piece.split_once("}}").context("a `{{` is not closed")?;
        let mut steps = expression.split('|').map(str::trim);
        let mut value = match steps.next().unwrap_or_default() {
            "manifest_dir" => names.manifest_dir.to_string_lossy().into_owned(),
            "bin_name" => names.bin_name.to_owned(),
            "bin_alias" | "problem" => names.bin_alias.to_owned(),
            "contest" => contest_in(names.url).to_owned(),
            other => bail!("the variable `{other}` is not supported"),
        };
        for filter in steps {
            ensure!(filter == "kebabcase", "the filter `{filter}` is not supported");
            value = value.to_kebab_case();
        }
        path += &value;
        path += text;
    }
    Ok(path)
}

fn contest_in(url: &str) -> &str {
    let mut parts =
        url.split('/').skip_while(|part| !["contests", "contest", "gym"].contains(part));
    parts.nth(1).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_filled_in_or_refused_by_name() {
        let names = SuiteVariables {
            manifest_dir: Path::new("/r/abc1"),
            bin_name: "abc1-ex",
            bin_alias: "Ex_partTwo",
            url: "https://atcoder.jp/contests/abc001/tasks/abc001_h",
        };
        for (template, outcome) in [
            (USUAL_TEST_SUITE, "/r/abc1/testcases/Ex_partTwo.yml"),
            ("./t/{{contest}}/{{ problem | kebabcase }}.yml", "./t/abc001/ex-part-two.yml"),
            ("{{ bin_name }}.yml", "abc1-ex.yml"),
            ("{{ bin_name | upcase }}", "the filter `upcase` is not supported"),
            ("{{ year }}", "the variable `year` is not supported"),
            ("{% if contest %}a{% endif %}", "Liquid's `{% .. %}` tags are not supported"),
        ] {
            assert_eq!(render(template, &names).unwrap_or_else(|error| error.to_string()), outcome);
        }
    }
}
