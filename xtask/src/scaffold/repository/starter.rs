//! The files that `init` writes beside the io crate.

use serde_json::Value;
use std::{env, fs};

pub const WORKFLOW_FILE: &str = ".github/workflows/ci.yml";

/// Each one's path from the root, and its text.
pub fn files(source: &InstallSource) -> [(&'static str, String); 6] {
    let workflow = include_str!("../../../templates/repository/ci.yml");
    [
        ("Cargo.toml", include_str!("../../../templates/repository/workspace.toml").into()),
        ("README.md", include_str!("../../../templates/repository/README.md").into()),
        (".gitignore", include_str!("../../../templates/repository/gitignore").into()),
        // On a save, rust-analyzer reads this key from the editor and not from `rust-analyzer.toml`.
        (
            ".vscode/settings.json",
            include_str!("../../../templates/repository/settings.json").into(),
        ),
        ("fixtures/.gitkeep", String::new()),
        (WORKFLOW_FILE, workflow.replace("<url>", &source.url).replace("<commit>", &source.commit)),
    ]
}

/// The git commit from which this program was installed, and which CI must install too.
/// What is not known is empty, and the workflow then stops with a word of it.
#[derive(Debug, Default)]
pub struct InstallSource {
    /// Empty too if CI could not reach it.
    pub url: String,
    commit: String,
}

impl InstallSource {
    /// `cargo install` keeps a list of what it installed beside its `bin` folder.
    pub fn find() -> Option<Self> {
        let program = env::current_exe().ok()?;
        let list = fs::read_to_string(program.parent()?.with_file_name(".crates.toml")).ok()?;
        let list: Value = toml::from_str(&list).ok()?;
        list.get("v1")?.as_object()?.keys().find_map(|entry| Self::parse(entry))
    }

    /// `entry` is such as `xtask 0.1.0 (git+URL?branch=main#COMMIT)`.
    fn parse(entry: &str) -> Option<Self> {
        let (_version, source) = entry.strip_prefix("xtask ")?.split_once(" (git+")?;
        let (url, commit) = source.strip_suffix(')')?.rsplit_once('#')?;
        let (scheme, address) = url.split('?').next()?.split_once("://")?;
        // A password or a token in the URL must not be published.
        let (authority, path) = address.split_once('/')?;
        let url = format!("{scheme}://{}/{path}", authority.rsplit('@').next()?);
        let is_usable = scheme.starts_with("http") && !url.contains(['"', '\\', '$']);
        Some(Self { url: if is_usable { url } else { String::new() }, commit: commit.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_workflow_gets_no_branch_no_secret_and_no_local_path() {
        for (source, url, commit) in [
            ("git+https://me:token@git.test/a/b?branch=x#1f", "https://git.test/a/b", "1f"),
            ("git+ssh://git@git.test/a.git#1f", "", "1f"),
            ("git+file:///home/my%20clone#1f", "", "1f"),
            ("path+file:///unpacked/xtask-0.1.0", "", ""),
        ] {
            let source = InstallSource::parse(&format!("xtask 0.1.0 ({source})"));
            let [.., (_, workflow)] = files(&source.unwrap_or_default());
            let lines = format!("XTASK_GIT: {url:?}\n  XTASK_REV: {commit:?}\n");
            assert!(workflow.contains(&lines), "{workflow}");
        }
        assert!(InstallSource::parse("xtask-other 0.1.0 (git+https://git.test/a#1f)").is_none());
    }
}
