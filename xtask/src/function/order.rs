//! Answers whose items may come in any order.

use super::types::Type;
use super::value::Value;
use serde::{Deserialize, Deserializer, de};
use std::cmp::Ordering;

/// Which lists of an answer have no order. A tree, a linked list and a string always have one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AnyOrder {
    #[default]
    No,
    /// The answer itself. A list inside it may be a path or a permutation, so it keeps its order.
    Outer,
    Inner,
    All,
}

impl AnyOrder {
    /// The strictest comes first.
    pub const CHOICES: [Self; 4] = [Self::No, Self::Outer, Self::Inner, Self::All];

    /// As the metadata has it. JSON spells it the same.
    pub fn toml(self) -> &'static str {
        match self {
            Self::No => "false",
            Self::Outer => "true",
            Self::Inner => "\"inner\"",
            Self::All => "\"all\"",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::No => "the order of the answer's items counts",
            Self::Outer => {
                "the answer's items may come in any order, while a list among them keeps its own"
            }
            Self::Inner => "the items of each inner list may come in any order, but not the lists",
            Self::All => "the items of the answer and of each inner list may come in any order",
        }
    }

    /// Two answers that differ only as this allows become equal.
    pub fn sort(self, value: &mut Value, kind: &Type) {
        let (Value::List(items), Type::Vec(item_type)) = (value, kind) else { return };
        if matches!(self, Self::Inner | Self::All) {
            items.iter_mut().for_each(|item| Self::All.sort(item, item_type));
        }
        if matches!(self, Self::Outer | Self::All) {
            items.sort_by(compare);
        }
    }
}

impl<'de> Deserialize<'de> for AnyOrder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = serde_json::Value::deserialize(deserializer)?.to_string();
        let choice = Self::CHOICES.into_iter().find(|choice| choice.toml() == written);
        choice.ok_or_else(|| {
            de::Error::custom("`any-order` must be true, false, \"inner\" or \"all\"")
        })
    }
}

/// Floats go by size, so that those within the tolerance end up in the same place.
fn compare(one: &Value, other: &Value) -> Ordering {
    match (one, other) {
        (Value::Integer(one), Value::Integer(other)) => one.cmp(other),
        (Value::Float(one), Value::Float(other)) => one.total_cmp(other),
        (Value::Text(one), Value::Text(other)) => one.cmp(other),
        (Value::List(one), Value::List(other)) => {
            let mut by_item = one.iter().zip(other).map(|(one, other)| compare(one, other));
            by_item.find(|order| order.is_ne()).unwrap_or(one.len().cmp(&other.len()))
        }
        // `null` and a nested list begin with a letter or a bracket, so they follow every number.
        _ => one.to_string().cmp(&other.to_string()),
    }
}
