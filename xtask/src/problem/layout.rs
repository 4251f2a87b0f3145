//! How a helper that comes as a file or as a folder is to be built.

use crate::system::{files, platform, ui};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

#[derive(Debug, PartialEq)]
pub enum HelperLayout {
    Rust(PathBuf),
    /// C or C++ sources that make one program.
    Native(Vec<PathBuf>),
    Python(PathBuf),
    /// A folder with a `build` script, a `run` script or both, as in a Kattis package.
    Scripts(PathBuf),
    Executable(PathBuf),
}

impl HelperLayout {
    pub fn of(path: &Path) -> Result<Self> {
        ensure!(path.exists(), "there is no file {}", ui::path(path));
        if path.is_dir() {
            return Self::of_folder(path);
        }
        Self::of_source(path).map(Ok).unwrap_or_else(|| {
            ensure!(
                platform::is_executable(path),
                "{} is not executable, and is no .rs, .c, .cpp or .py file",
                ui::path(path)
            );
            Ok(Self::Executable(path.to_owned()))
        })
    }

    fn of_source(file: &Path) -> Option<Self> {
        Some(match file.extension().and_then(OsStr::to_str)? {
            "rs" => Self::Rust(file.to_owned()),
            "c" | "cpp" | "cc" | "cxx" | "c++" | "C" => Self::Native(vec![file.to_owned()]),
            "py" | "py2" | "py3" => Self::Python(file.to_owned()),
            _ => return None,
        })
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        if folder.join("build").is_file() || folder.join("run").is_file() {
            return Ok(Self::Scripts(folder.to_owned()));
        }
        let entries = files::visible_entries(folder)?;
        let is_native = |file: &&PathBuf| matches!(Self::of_source(file), Some(Self::Native(_)));
        let native = entries.iter().filter(is_native).cloned().collect_vec();
        if !native.is_empty() {
            return Ok(Self::Native(native));
        }
        let is_main = |file: &&PathBuf| {
            ["__main__.py", "main.py", "main.rs"].iter().any(|name| file.ends_with(name))
        };
        let main = entries.iter().find(is_main).and_then(|file| Self::of_source(file));
        let only = entries.iter().filter_map(|file| Self::of_source(file)).exactly_one().ok();
        match main.or(only) {
            Some(layout) => Ok(layout),
            None => bail!(
                "{} holds {}; xtask can run C, C++, Python with one file or a main.py, \
                 or a `run` script",
                ui::path(folder),
                entries.iter().filter_map(|path| path.file_name()).map(OsStr::display).join(", ")
            ),
        }
    }
}
