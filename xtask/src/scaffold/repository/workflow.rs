//! The CI workflow of a user's repository, which must install the same xtask as they have.

use serde_json::Value;
use std::{env, fs};

const TEMPLATE: &str = include_str!("../../../templates/repository/ci.yml");

/// The git repository from which this program was installed.
#[derive(Debug, PartialEq)]
pub struct Origin {
    url: String,
    commit: String,
}

impl Origin {
    /// `cargo install` keeps a list of what it installed beside its `bin` folder.
    pub fn find() -> Option<Self> {
        let program = env::current_exe().ok()?;
        let list = fs::read_to_string(program.parent()?.with_file_name(".crates.toml")).ok()?;
        let list: Value = toml::from_str(&list).ok()?;
        list["v1"].as_object()?.keys().find_map(|entry| Self::parse(entry))
    }

    /// `entry` is such as `xtask 0.1.0 (git+URL?branch=main#COMMIT)`.
    fn parse(entry: &str) -> Option<Self> {
        let (_version, source) = entry.strip_prefix("xtask ")?.split_once(" (git+")?;
        let (url, commit) = source.strip_suffix(')')?.rsplit_once('#')?;
        let (scheme, address) = url.split('?').next()?.split_once("://")?;
        // A password or a token in the URL must not be published.
        let (authority, path) = address.split_once('/')?;
        let host = authority.rsplit('@').next()?;
        let user = if scheme == "ssh" && authority.starts_with("git@") { "git@" } else { "" };
        let url = format!("{scheme}://{user}{host}/{path}");
        let is_plain = !format!("{url}{commit}").contains(['"', '\\', '$']);
        is_plain.then(|| Self { url, commit: commit.to_owned() })
    }

    pub fn is_on_this_machine(&self) -> bool {
        self.url.starts_with("file:")
    }
}

pub fn text(origin: Option<&Origin>) -> String {
    let (url, commit) = origin.map_or(("", "HEAD"), |origin| (&origin.url, &origin.commit));
    TEMPLATE.replace("<url>", url).replace("<commit>", commit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_origin_has_no_branch_and_no_secret() {
        for (source, url) in [
            ("git+https://me:token@git.test/a/b?branch=x#1f", Some("https://git.test/a/b")),
            ("git+ssh://git@git.test/a.git#1f", Some("ssh://git@git.test/a.git")),
            ("git+file:///home/my%20clone#1f", Some("file:///home/my%20clone")),
            ("path+file:///unpacked/xtask-0.1.0", None),
        ] {
            let expected = url.map(|url| Origin { url: url.into(), commit: "1f".into() });
            assert_eq!(Origin::parse(&format!("xtask 0.1.0 ({source})")), expected);
        }
        assert_eq!(Origin::parse("xtask-other 0.1.0 (git+https://git.test/a#1f)"), None);
    }
}
