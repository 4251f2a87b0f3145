//! Reads YAML into the value type that the rest of xtask uses.

use super::package::read_text;
use crate::system::ui;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::Path;
use yaml_rust2::scanner::{Scanner, TokenType};
use yaml_rust2::{Yaml, YamlLoader};

/// Each alias is a copy, so a few dozen that refer to each other could fill the memory.
const MOST_ALIASES: usize = 30;

/// An empty file gives null.
pub fn read(path: &Path) -> Result<Value> {
    parse(&read_text(path)?).with_context(|| format!("cannot read {}", ui::path(path)))
}

/// For a file of keys and values, or an empty one.
pub fn read_table(path: &Path) -> Result<Value> {
    let value = read(path)?;
    ensure!(value.is_object() || value.is_null(), "{} holds no table of keys", ui::path(path));
    Ok(value)
}

fn parse(text: &str) -> Result<Value> {
    let aliases = Scanner::new(text.chars()).filter(|token| matches!(token.1, TokenType::Alias(_)));
    ensure!(aliases.count() <= MOST_ALIASES, "it has more than {MOST_ALIASES} aliases");
    Ok(YamlLoader::load_from_str(text)?.first().map_or(Value::Null, to_json))
}

fn to_json(yaml: &Yaml) -> Value {
    match yaml {
        Yaml::Boolean(truth) => Value::from(*truth),
        Yaml::Integer(number) => Value::from(*number),
        Yaml::Real(_) => Value::from(yaml.as_f64()),
        Yaml::String(text) => Value::from(text.as_str()),
        Yaml::Array(items) => items.iter().map(to_json).collect(),
        Yaml::Hash(entries) => {
            entries.iter().map(|(key, value)| (text(&to_json(key)), to_json(value))).collect()
        }
        Yaml::Null | Yaml::Alias(_) | Yaml::BadValue => Value::Null,
    }
}

/// A word that needs no quotes may have been read as a number.
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn values_keep_their_kinds() {
        let value = parse("a: [x, 1, 1e-6, ~] # remark\n2: |\n  two\n  lines\n").unwrap();
        assert_eq!(value, json!({ "a": ["x", 1, 1e-6, null], "2": "two\nlines\n" }));
        assert_eq!(parse("# nothing\n").unwrap(), Value::Null);
    }

    #[test]
    fn aliases_cannot_fill_the_memory() {
        let doubling = (1..60).map(|n| format!("k{n}: &a{n} [*a{0}, *a{0}]\n", n - 1));
        let text = "k0: &a0 x\n".to_owned() + &doubling.collect::<String>();
        assert!(parse(&text).unwrap_err().to_string().contains("aliases"));
    }
}
