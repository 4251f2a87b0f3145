//! Arguments and answers, read from JSON as the types of a signature.

use super::types::Type;
use crate::system::excerpt;
use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use serde_json::value::RawValue;
use std::fmt;

/// 2^53 - 1. Past it, a JavaScript number or any other `f64` skips some integers.
const LARGEST_EXACT_INTEGER: u64 = (1 << 53) - 1;

/// Any two can be compared, since a float is always finite.
#[derive(Debug, Clone, PartialEq, PartialOrd)]
pub enum Value {
    Integer(i64),
    Float(f64),
    Bool(bool),
    Text(String),
    /// A `Vec`, a linked list, or a tree in level order. So no value is deeper than its type.
    List(Vec<Value>),
    /// A `NestedInteger` that is a list, as JSON with no spaces. It may be of any depth.
    Nested(String),
    /// A tree's missing child, or what a method gives that returns nothing.
    Null,
}

impl Value {
    /// Reads one JSON value, which must be the whole text.
    pub fn parse(text: &str, kind: &Type) -> Result<Self> {
        let json = serde_json::from_str(text).map_err(|_| misfit(text, kind))?;
        Self::from_json(json, kind)
    }

    /// Numbers are read from their own digits, so that none is rounded on the way.
    fn from_json(json: &RawValue, kind: &Type) -> Result<Self> {
        let text = json.get();
        let value = match kind {
            Type::I32 => Self::integer::<i32>(text),
            Type::I64 => Self::integer::<i64>(text),
            Type::U32 => Self::integer::<u32>(text),
            Type::F64 => {
                text.parse().ok().filter(|number: &f64| number.is_finite()).map(Self::Float)
            }
            Type::Bool => text.parse().ok().map(Self::Bool),
            Type::String => serde_json::from_str(text).ok().map(Self::Text),
            Type::Char => serde_json::from_str(text).ok().map(|one: char| Self::Text(one.into())),
            Type::Vec(item_type) => Some(Self::list(items_of(text, kind)?, item_type)?),
            Type::LinkedList => Some(Self::list(items_of(text, kind)?, &Type::I32)?),
            Type::Tree => Some(Self::tree(text)?),
            Type::NestedInteger => Self::integer::<i32>(text).or_else(|| Self::nested(text)),
            Type::Unit => (text == "null").then_some(Self::Null),
        };
        value.ok_or_else(|| misfit(text, kind))
    }

    fn integer<T: TryFrom<i64>>(text: &str) -> Option<Self> {
        parse_integer(text).filter(|&number| T::try_from(number).is_ok()).map(Self::Integer)
    }

    fn list(items: Vec<&RawValue>, item_type: &Type) -> Result<Self> {
        let items = items.into_iter().map(|item| Self::from_json(item, item_type));
        items.try_collect().map(Self::List)
    }

    /// Each node is followed, a level later, by its two children. Last `null`s are dropped.
    fn tree(text: &str) -> Result<Self> {
        let mut nodes = Vec::new();
        for item in items_of(text, &Type::Tree)? {
            let kind = if item.get() == "null" { Type::Unit } else { Type::I32 };
            nodes.push(Self::from_json(item, &kind)?);
        }
        while nodes.last() == Some(&Self::Null) {
            nodes.pop();
        }
        let mut free_places = 1;
        for node in &nodes {
            ensure!(
                free_places > 0,
                "the tree `{}` has a node with no parent",
                excerpt::brief(text)
            );
            free_places += if *node == Self::Null { -1 } else { 1 };
        }
        Ok(Self::List(nodes))
    }

    /// `text` is JSON, so its brackets and commas are in order.
    fn nested(text: &str) -> Option<Self> {
        let compact: String = text.split_ascii_whitespace().collect();
        let mut numbers = compact.split(['[', ',', ']']).filter(|number| !number.is_empty());
        numbers.all(|number| number.parse::<i32>().is_ok()).then_some(Self::Nested(compact))
    }

    /// Whether it holds an integer that a JavaScript number cannot.
    pub fn needs_big_integers(&self) -> bool {
        match self {
            Self::Integer(number) => number.unsigned_abs() > LARGEST_EXACT_INTEGER,
            Self::List(items) => items.iter().any(Self::needs_big_integers),
            _ => false,
        }
    }
}

/// As JSON, on one line. `{:#}` gives LeetCode's notation: no spaces, and five decimals.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(formatter, "{number}"),
            Self::Float(number) => {
                let rounded = format!("{number:.5}");
                if formatter.alternate() && rounded.parse() == Ok(*number) {
                    return formatter.write_str(&rounded);
                }
                write!(formatter, "{number:?}")
            }
            Self::Bool(flag) => write!(formatter, "{flag}"),
            Self::Text(text) => write!(formatter, "{}", serde_json::Value::from(text.as_str())),
            Self::List(items) if formatter.alternate() => {
                write!(formatter, "[{:#}]", items.iter().format(","))
            }
            Self::List(items) => write!(formatter, "[{}]", items.iter().format(", ")),
            Self::Nested(json) => formatter.write_str(json),
            Self::Null => formatter.write_str("null"),
        }
    }
}

fn items_of<'a>(text: &'a str, kind: &Type) -> Result<Vec<&'a RawValue>> {
    serde_json::from_str(text).map_err(|_| misfit(text, kind))
}

/// `1e9` and `4.0` are integers too, as long as an `f64` is sure to hold them exactly.
fn parse_integer(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let number: f64 = text.parse().ok()?;
        let is_exact = number.fract() == 0.0 && number.abs() <= LARGEST_EXACT_INTEGER as f64;
        is_exact.then_some(number as i64)
    })
}

fn misfit(text: &str, kind: &Type) -> anyhow::Error {
    let text = text.trim_ascii();
    if text.is_empty() {
        return anyhow!("wanted {kind}, found nothing");
    }
    let hint = match kind {
        _ if kind.element().is_text() && !text.contains('"') => "; text goes in double quotes",
        Type::Tree | Type::LinkedList if parse_integer(text).is_some() => {
            "; a problem that gives a node by its value needs the site's own driver"
        }
        _ => "",
    };
    anyhow!("wanted {kind}, found `{}`{hint}", excerpt::brief(text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::function::leetcode::signature_of;
    use crate::function::parse_arguments;

    fn read(parameters: &str, input: &str) -> String {
        let signature = signature_of(&format!("fn f({parameters}) -> i32 {{}}"));
        match parse_arguments(input.as_bytes(), &signature) {
            Ok(arguments) => arguments.iter().join(" "),
            Err(error) => format!("{error:#}"),
        }
    }

    #[test]
    fn any_spelling_gives_the_same_value() {
        assert_eq!(
            read("a: Vec<Vec<i32>>, b: bool", " [ [1,2e1 ],\r\n[]]\ttrue\n"),
            "[[1, 20], []] true"
        );
        assert_eq!(read("a: String", r#""\uac00 \ud83d\ude00\/\n""#), r#""가 😀/\n""#);
        assert_eq!(read("a: f64, b: f64", "3 0.10000000000000001"), "3.0 0.1");
        assert_eq!(read("a: i64", "-9223372036854775807"), "-9223372036854775807");
    }

    #[test]
    fn trees_and_nested_integers_have_one_spelling() {
        let tree = "a: Option<Rc<RefCell<TreeNode>>>";
        assert_eq!(read(tree, "[1,null,2,null,null]"), "[1, null, 2]");
        assert_eq!(read(tree, "[null]"), "[]");
        assert!(read(tree, "[1,null,null,2]").ends_with("has a node with no parent"));
        assert_eq!(read("a: Vec<NestedInteger>", "[1, [2, [ ], [-3]]]"), "[1, [2,[],[-3]]]");
        let deep = "[".repeat(100_000) + &"]".repeat(100_000);
        assert!(read("a: NestedInteger", &deep) == deep);
    }

    #[test]
    fn a_misfit_is_named() {
        for (parameters, input, wanted) in [
            ("a: Vec<i32>", "[1, 2147483648]", "argument `a`: wanted i32, found `2147483648`"),
            ("a: i32", "1.5", "argument `a`: wanted i32, found `1.5`"),
            (
                "a: i64",
                "9007199254740993.0",
                "argument `a`: wanted i64, found `9007199254740993.0`",
            ),
            ("a: u32", "-1", "argument `a`: wanted u32, found `-1`"),
            ("a: char", "\"ab\"", "argument `a`: wanted char, found `\"ab\"`"),
            ("a: NestedInteger", "[1, [true]]", "argument `a`: wanted NestedInteger"),
            ("a: Option<Box<ListNode>>", "[1, null]", "argument `a`: wanted i32, found `null`"),
            ("a: f64", "1e999", "argument `a`: wanted f64, found `1e999`"),
            ("a: i32", "\"1\"", "argument `a`: wanted i32, found `\"1\"`"),
            ("a: String", "leo", "argument `a`: wanted String, found `leo`; text goes in double"),
            ("a: String", r#""\ud83d""#, "argument `a`: wanted String"),
            ("a: i32, b: i32", "1", "argument `b`: wanted i32, found nothing"),
            ("a: i32, b: i32", "1, 2", "argument `b`: wanted i32, found `, 2`"),
            ("a: i32", "12\n7 7\n", "`7 7` is left over"),
        ] {
            assert!(read(parameters, input).starts_with(wanted), "{}", read(parameters, input));
        }
    }
}
