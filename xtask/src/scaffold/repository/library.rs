//! The crates that xtask copies into a user's repository.

use super::Files;
use crate::judge::cases::plain_text;
use crate::system::{stable_hash, ui};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// In a copy's folder. It tells the user's changes from those of another version.
pub const RECORD_FILE: &str = ".checksums";
const RECORD_HEADING: &str = "# The files as xtask wrote them. `xtask update` reads this.\n";

/// In the order of `sources::LIBRARIES`.
#[derive(Clone, Copy, Debug)]
pub enum Library {
    Io,
    Kit,
}

/// Texts or checksums, by their files' paths in the crate.
pub type ByPath = BTreeMap<String, String>;

impl Library {
    pub fn copied_to(root: &Path) -> impl Iterator<Item = Self> {
        [Self::Io, Self::Kit].into_iter().filter(|library| library.is_copied_to(root))
    }

    /// From the repository's root.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Io => "crates/io",
            Self::Kit => "crates/judge-kit",
        }
    }

    pub(super) fn is_copied_to(self, root: &Path) -> bool {
        root.join(self.folder()).join(RECORD_FILE).exists()
    }

    pub(super) fn new_copy(self) -> Result<Files> {
        let mut files = self.files()?;
        files.insert(RECORD_FILE.to_owned(), record(&files));
        Ok(files
            .into_iter()
            .map(|(path, text)| (Path::new(self.folder()).join(path), text))
            .collect())
    }

    pub(super) fn is_from_other_version(self, root: &Path) -> Result<bool> {
        Ok(read_record(&root.join(self.folder()))? != checksums(&self.files()?))
    }

    /// As this version of xtask has them.
    pub(super) fn files(self) -> Result<ByPath> {
        let sources = self.sources()?;
        ensure!(
            !sources.is_empty(),
            "this xtask lacks the sources of {}, since it was packaged from a checkout without \
             symbolic links; install it with `cargo install --locked --git` instead",
            self.folder()
        );
        let sources = sources.into_iter().map(|(path, text)| (format!("src/{path}"), text));
        Ok(sources.chain([("Cargo.toml".to_owned(), self.manifest().to_owned())]).collect())
    }

    pub(super) fn manifest(self) -> &'static str {
        match self {
            Self::Io => include_str!("../../../templates/repository/io.toml"),
            Self::Kit => include_str!("../../../templates/repository/kit.toml"),
        }
    }

    #[cfg(feature = "embedded")]
    fn sources(self) -> Result<Vec<(String, String)>> {
        static SOURCES: [&[(&str, &str)]; 2] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
        Ok(SOURCES[self as usize].iter().map(|&(path, text)| (path.into(), text.into())).collect())
    }

    #[cfg(not(feature = "embedded"))]
    fn sources(self) -> Result<Vec<(String, String)>> {
        use super::sources::{LIBRARIES, folder, read};
        Ok(read(&folder(Path::new(env!("CARGO_MANIFEST_DIR")), LIBRARIES[self as usize]))?)
    }
}

pub fn record(files: &ByPath) -> String {
    let lines = checksums(files).into_iter().map(|(path, sum)| format!("{sum} {path}\n"));
    RECORD_HEADING.to_owned() + &lines.collect::<String>()
}

pub fn read_record(folder: &Path) -> Result<ByPath> {
    let file = folder.join(RECORD_FILE);
    let bytes = fs::read(&file).with_context(|| format!("cannot read {}", ui::path(&file)))?;
    let text = String::from_utf8_lossy(&plain_text(bytes)).into_owned();
    let entries = text.lines().filter(|line| !line.starts_with('#'));
    let entries = entries.filter_map(|line| line.split_once(' '));
    Ok(entries.map(|(sum, path)| (path.to_owned(), sum.to_owned())).collect())
}

fn checksums(files: &ByPath) -> ByPath {
    files.iter().map(|(path, text)| (path.clone(), checksum(text.as_bytes()))).collect()
}

/// Line endings that git has changed make no difference.
pub fn checksum(bytes: &[u8]) -> String {
    stable_hash::of(&plain_text(bytes.to_vec()))
}
