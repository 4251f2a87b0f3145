//! The crates that xtask copies into a user's repository.

use crate::judge::cases::plain_text;
use crate::system::{stable_hash, transaction, ui};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Once;

/// In a copy's folder. It tells the user's changes from those of another version.
pub const RECORD_FILE: &str = ".checksums";
const RECORD_HEADING: &str = "# The files as xtask wrote them. `xtask update` reads this.\n";

/// In the order of `sources::LIBRARIES`.
#[derive(Clone, Copy, Debug)]
pub enum ShippedCrate {
    Io,
    Kit,
}

/// Texts or checksums, by their files' paths in the crate.
pub type ByPath = BTreeMap<String, String>;

impl ShippedCrate {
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

    fn is_copied_to(self, root: &Path) -> bool {
        root.join(self.folder()).join(RECORD_FILE).exists()
    }

    /// Writes a new copy. Call it in a transaction.
    pub fn copy_to(self, root: &Path) -> Result<()> {
        let mut files = self.files()?;
        files.insert(RECORD_FILE.to_owned(), record(&files));
        let folder = root.join(self.folder());
        files
            .iter()
            .try_for_each(|(path, text)| transaction::save(&folder.join(path), text.as_bytes()))
    }

    /// As this version of xtask has them.
    pub fn files(self) -> Result<ByPath> {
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

    fn manifest(self) -> &'static str {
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

pub fn was_made_by_init(root: &Path) -> bool {
    ShippedCrate::Io.is_copied_to(root)
}

/// Writes judge-kit, if this repository is about to get its first kit. Call it in a transaction.
pub fn add_kit_library(root: &Path) -> Result<()> {
    let is_needed = was_made_by_init(root) && !root.join(ShippedCrate::Kit.folder()).exists();
    if is_needed { ShippedCrate::Kit.copy_to(root) } else { Ok(()) }
}

/// For a command that writes a template or talks to a kit. An older library may not do for that.
pub fn warn_if_outdated(workspace: &Workspace) {
    static ONCE_A_COMMAND: Once = Once::new();
    ONCE_A_COMMAND.call_once(|| {
        for library in ShippedCrate::copied_to(workspace.root()) {
            let (folder, xtask) = (library.folder(), ui::xtask());
            if let (Ok(recorded), Ok(files)) =
                (read_record(&workspace.root().join(folder)), library.files())
                && recorded != checksums(&files)
            {
                ui::warn(format!(
                    "{folder} came with another version of xtask; if a template or a kit fails \
                     with it, run `{xtask} update`"
                ));
            }
        }
    });
}

pub fn record(files: &ByPath) -> String {
    let lines = checksums(files).into_iter().map(|(path, sum)| format!("{sum} {path}\n"));
    RECORD_HEADING.to_owned() + &lines.collect::<String>()
}

pub fn read_record(folder: &Path) -> Result<ByPath> {
    let file = folder.join(RECORD_FILE);
    let text =
        fs::read_to_string(&file).with_context(|| format!("cannot read {}", ui::path(&file)))?;
    let entries = text.lines().filter(|line| !line.contains('#'));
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

#[cfg(test)]
mod tests {
    use super::super::sources;
    use super::*;
    use serde_json::Value;

    const XTASK: &str = env!("CARGO_MANIFEST_DIR");

    #[test]
    fn a_package_gets_the_same_sources_as_a_checkout() {
        for library @ [_, in_package] in sources::LIBRARIES {
            let originals = sources::read(&sources::folder(Path::new(XTASK), library)).unwrap();
            assert!(originals.iter().any(|(path, _)| path == "lib.rs"));
            if cfg!(unix) {
                let linked = sources::read(&Path::new(XTASK).join(in_package)).unwrap();
                assert!(linked == originals, "xtask/{in_package}");
            }
        }
    }

    #[test]
    fn a_copy_has_the_dependencies_and_features_of_its_original() {
        let parse = |text: &str| toml::from_str::<Value>(text).unwrap();
        let read = |path: &str| parse(&fs::read_to_string(Path::new(XTASK).join(path)).unwrap());
        let shared = &read("../Cargo.toml")["workspace"];
        for (library, path) in
            [(ShippedCrate::Io, "../crates/io/Cargo.toml"), (ShippedCrate::Kit, "kit/Cargo.toml")]
        {
            let (mut original, copy) = (read(path), parse(library.manifest()));
            for (name, entry) in original["dependencies"].as_object_mut().into_iter().flatten() {
                if entry["workspace"] == true && name != "judge-io" {
                    *entry = shared["dependencies"][name].clone();
                }
            }
            assert_eq!(copy["dependencies"], original["dependencies"]);
            assert_eq!(copy["features"], original["features"]);
            assert_eq!(copy["package"]["edition"], shared["package"]["edition"]);
        }
    }
}
