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

    /// Two answers that differ only as this allows become equal.
    pub fn sort(self, value: &mut Value, kind: &Type) {
        let (Value::List(items), Type::Vec(item_type)) = (value, kind) else { return };
        if matches!(self, Self::Inner | Self::All) {
            items.iter_mut().for_each(|item| Self::All.sort(item, item_type));
        }
        if matches!(self, Self::Outer | Self::All) {
            // Floats go by size, so those within the tolerance end up in the same place.
            items.sort_by(|one, other| one.partial_cmp(other).unwrap_or(Ordering::Equal));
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
