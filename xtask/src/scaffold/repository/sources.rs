//! Finds the sources of judge-io and judge-kit. `build.rs` has this file too.
//!
//! A package holds only what lies under `xtask/`, so `xtask/shipped` has a symbolic link to each,
//! which `cargo package` follows. A checkout does not need the links, which Windows may not make.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The place of each one's `src` in a checkout, and in a package.
pub const LIBRARIES: [[&str; 2]; 2] =
    [["../crates/io/src", "shipped/io"], ["kit/src", "shipped/kit"]];

pub fn folder(xtask: &Path, [in_checkout, in_package]: [&str; 2]) -> PathBuf {
    let is_checkout = xtask.join("kit/Cargo.toml").exists();
    xtask.join(if is_checkout { in_checkout } else { in_package })
}

/// Each file's path in `folder`, and its text. There are none if the link was never made.
pub fn read(folder: &Path) -> io::Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    if !folder.is_dir() {
        return Ok(files);
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".rs") && !name.starts_with('.') {
            files.push((name, fs::read_to_string(entry.path())?.replace("\r\n", "\n")));
        } else {
            let below = read(&entry.path())?.into_iter();
            files.extend(below.map(|(path, text)| (format!("{name}/{path}"), text)));
        }
    }
    files.sort();
    Ok(files)
}
