//! Lists of flags, and what they mean to the format's default validator.

use crate::judge::{Spacing, TextRules, Tolerance};
use crate::problem::yaml;
use anyhow::{Context, Result, bail};
use serde_json::Value;

/// The legacy version has one text where the newer has a list.
pub fn words(table: &Value, key: &str) -> Result<Option<Vec<String>>> {
    Ok(Some(match &table[key] {
        Value::Null => return Ok(None),
        Value::Array(words) => words.iter().map(yaml::text).collect(),
        Value::Object(_) => bail!("`{key}` is a table, and xtask takes only words there"),
        text => yaml::text(text).split_whitespace().map(String::from).collect(),
    }))
}

pub fn text_rules(flags: &[String]) -> Result<TextRules> {
    let mut rules = TextRules { spacing: Spacing::Tokens, ignore_case: true, tolerance: None };
    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        let mut error = || {
            let number = words.next().and_then(|word| word.parse::<f64>().ok());
            let number = number.filter(|error| error.is_finite() && *error >= 0.0);
            number.with_context(|| format!("the flag `{flag}` needs a number after it"))
        };
        match flag.as_str() {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.spacing = Spacing::Exact,
            "float_tolerance" => rules.tolerance = Some(Tolerance::either(error()?)),
            "float_absolute_tolerance" => {
                rules.tolerance.get_or_insert_default().absolute = error()?
            }
            "float_relative_tolerance" => {
                rules.tolerance.get_or_insert_default().relative = error()?
            }
            _ => bail!("the default validator has no flag `{flag}`"),
        }
    }
    Ok(rules)
}
