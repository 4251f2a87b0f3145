//! `compete.toml`: where the test suites are, and what a new solution starts as.

use crate::judge::cases::plain_text;
use crate::system::{tracker, ui};
use anyhow::{Context, Result, ensure};
use heck::ToKebabCase;
use serde_json::Value;
use std::path::Path;

pub const FILE: &str = "compete.toml";
const USUAL_TEST_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

#[derive(Debug)]
pub struct Config(Value);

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
    pub fn test_suite(&self, variables: &[(&str, &str)]) -> Result<String> {
        let template = self.0["test-suite"].as_str().unwrap_or(USUAL_TEST_SUITE);
        render(template, variables).with_context(|| format!("cannot use `test-suite` in {FILE}"))
    }

    pub fn template(&self) -> Option<&str> {
        let in_older_versions = self.0["new"]["template"]["src"]["content"].as_str();
        self.0["template"]["src"].as_str().or(in_older_versions)
    }
}

/// Of the Liquid language, this knows variables and cargo-compete's own filter.
fn render(template: &str, variables: &[(&str, &str)]) -> Result<String> {
    ensure!(!template.contains("{%"), "Liquid's `{{% .. %}}` tags are not supported");
    let mut pieces = template.split("{{");
    let mut path = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (expression, text) = piece.split_once("}}").context("a `{{` is not closed")?;
        let mut steps = expression.split('|').map(str::trim);
        let name = steps.next().unwrap_or_default();
        let variable = variables.iter().find(|(known, _)| *known == name);
        let (_, value) =
            variable.with_context(|| format!("the variable `{name}` is not supported"))?;
        let mut value = value.to_string();
        for filter in steps {
            ensure!(filter == "kebabcase", "the filter `{filter}` is not supported");
            value = value.to_kebab_case();
        }
        path += &value;
        path += text;
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_filled_in_or_refused_by_name() {
        let names = [
            ("manifest_dir", "/r/abc1"),
            ("bin_name", "abc1-ex"),
            ("bin_alias", "Ex_partTwo"),
            ("problem", "Ex_partTwo"),
            ("contest", "abc001"),
        ];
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
