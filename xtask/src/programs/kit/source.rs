//! What can be told about a kit without building it.

use crate::system::{files, tracker};
use cargo_metadata::{Package, Target};
use std::path::Path;

pub fn target(package: &Package) -> Option<&Target> {
    let name = format!("{}-kit", package.name);
    package.targets.iter().find(|target| target.is_example() && target.name == name)
}

/// Whether the package has a kit with `word` in one of its files, as in `.workloads(..)`.
pub fn mentions(package: &Package, word: &str) -> bool {
    let folder = target(package).and_then(|target| target.src_path.parent());
    let sources = folder.map(|folder| files::below(folder.as_ref())).unwrap_or_default();
    let has_word =
        |file: &Path| tracker::read_to_string(file).is_ok_and(|text| text.contains(word));
    sources.iter().any(|file| has_word(file))
}
