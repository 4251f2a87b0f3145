//! Reads YAML files. A `String` gets a word as it is written, so `007` and `1.50` stay as they are.

use super::package::read_text;
use crate::system::ui;
use anyhow::{Context, Result};
use serde::de::{Deserialize, DeserializeOwned, Deserializer};
use std::path::Path;

/// `None` if the file is empty or absent.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    if !path.exists() {
        return Ok(None);
    }
    yaml_serde::from_str(&read_text(path)?)
        .with_context(|| format!("cannot read {}", ui::path(path)))
}

pub fn null_as_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    value: D,
) -> Result<T, D::Error> {
    Option::deserialize(value).map(Option::unwrap_or_default)
}
