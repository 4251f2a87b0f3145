//! A repository of the user's own, as `init` makes it: a workspace that holds no xtask.

mod library;
#[cfg(any(test, not(feature = "embedded")))]
mod sources;
mod update;
mod workflow;

pub use library::Library;
pub use update::Update;
pub use workflow::Origin;

use crate::system::{transaction, ui};
use crate::workspace::Workspace;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

pub const WORKFLOW_FILE: &str = ".github/workflows/ci.yml";

/// Files to write: each one's path and text. This module's paths start at the repository's root.
pub type Files = Vec<(PathBuf, String)>;

/// What a repository cannot do without.
pub fn core_files() -> Result<Files> {
    let manifest = include_str!("../../../templates/repository/workspace.toml");
    let mut files = Library::Io.new_copy()?;
    files.push(("Cargo.toml".into(), manifest.into()));
    Ok(files)
}

/// What the user may have a version of already.
pub fn other_files(origin: Option<&Origin>) -> Files {
    vec![
        ("README.md".into(), include_str!("../../../templates/repository/README.md").into()),
        (".gitignore".into(), "/target\n".into()),
        ("fixtures/.gitkeep".into(), String::new()),
        (WORKFLOW_FILE.into(), workflow::text(origin)),
    ]
}

pub fn was_made_by_init(root: &Path) -> bool {
    Library::Io.is_copied_to(root)
}

/// Writes judge-kit, if this repository is about to get its first kit. Call it in a transaction.
pub fn add_kit_library(root: &Path) -> Result<()> {
    if was_made_by_init(root) && !root.join(Library::Kit.folder()).exists() {
        for (path, text) in Library::Kit.new_copy()? {
            transaction::save(&root.join(path), text.as_bytes())?;
        }
    }
    Ok(())
}

/// For a command that writes a template or talks to a kit. An older library may not do for that.
pub fn warn_if_outdated(workspace: &Workspace) {
    static HAS_LOOKED: AtomicBool = AtomicBool::new(false);
    if HAS_LOOKED.swap(true, Ordering::Relaxed) {
        return;
    }
    for library in Library::copied_to(workspace.root()) {
        if library.is_from_other_version(workspace.root()).unwrap_or(false) {
            ui::warn(format!(
                "{} came with another version of xtask; if a template or a kit fails with it, \
                 run `{} update`",
                library.folder(),
                ui::xtask()
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;
    use std::fs;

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
            [(Library::Io, "../crates/io/Cargo.toml"), (Library::Kit, "kit/Cargo.toml")]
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
