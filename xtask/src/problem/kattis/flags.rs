//! Lists of flags, and what they mean to the format's default validator.

use crate::judge::{Spacing, TextRules, Tolerance};
use anyhow::{Context, Result, bail};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};
use std::fmt;

/// The legacy version has one text where the newer has a list.
#[derive(Clone, Default)]
pub struct Words(pub Vec<String>);

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}

/// An untagged enum would read `1.50` in a list as a number, and lose its spelling.
impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Words {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("words in quotes, or a list of words")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(vec![number.to_string()]))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self, E> {
        Ok(Self(vec![number.to_string()]))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.split_whitespace().map(String::from).collect()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Self)
    }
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
