//! Listing files, and writing them without losing any of the user's.

use super::{platform, ui};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::de::DeserializeOwned;
use std::cmp::Reverse;
use std::ffi::OsStr;
use std::fs;
use std::io::{IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::{DirEntry, WalkDir};

/// Refuses a path that holds anything but an earlier output, known by `mark` near its top.
pub fn check_replaceable(path: &Path, mark: &str) -> Result<()> {
    let is_ours = |bytes: Vec<u8>| {
        bytes.is_empty() || String::from_utf8_lossy(&bytes).lines().take(4).any(|line| line == mark)
    };
    ensure!(
        !path.exists() || path.is_file() && fs::read(path).is_ok_and(is_ours),
        "{} exists and was not made by this command; remove it, or choose another name",
        path.display()
    );
    Ok(())
}

/// Writes the whole file or none of it.
pub fn save(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Made by hand, since `tempfile` would let only its owner read it.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(contents)?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// For what xtask wrote itself. `None` if the file is gone, or is not whole.
pub fn read_json<T: DeserializeOwned>(file: &Path) -> Option<T> {
    serde_json::from_str(&fs::read_to_string(file).ok()?).ok()
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

/// Copies a file, or a folder with all that is in it. A link becomes a copy of what it leads to.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let describe = |path: &Path| format!("cannot copy {}", path.display());
    for entry in WalkDir::new(from).follow_links(true) {
        let source = entry.with_context(|| describe(from))?.into_path();
        let copy: PathBuf = to.join(source.strip_prefix(from)?).components().collect();
        if source.is_dir() {
            fs::create_dir_all(copy)?;
            continue;
        }
        // Reading a named pipe could wait for ever.
        ensure!(source.is_file(), "{}: it is no file", describe(&source));
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(&source, copy).with_context(|| describe(&source))?;
    }
    Ok(())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension() == Some(extension.as_ref())
}

/// All that the user gives as `path`, where `-` is stdin. `what` is such as "the input".
pub fn read_or_stdin(path: &Path, what: &str) -> std::io::Result<Vec<u8>> {
    if path != Path::new("-") {
        return fs::read(path);
    }
    if std::io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        ui::status("Reading", format!("{what}; type or paste, then press {end}"));
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}

/// Also what systems leave among the user's files, as WSL does beside each one from a download.
pub fn is_hidden(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name == b"__MACOSX" || name.ends_with(b":Zone.Identifier")
}

/// What is directly in a folder, in order, without what systems hide there.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let visible = entries.into_iter().filter(|entry| !is_hidden(&entry.file_name()));
    Ok(visible.map(|entry| entry.path()).sorted().collect())
}

/// The same, and empty for what is no folder or cannot be read.
pub fn shown_in(folder: &Path) -> Vec<PathBuf> {
    visible_entries(folder).unwrap_or_default()
}

/// The path of a folder in `all`. If it is a new one, only the `kept` latest others stay.
pub fn among_latest(all: &Path, name: &str, kept: usize) -> PathBuf {
    if !all.join(name).exists() {
        let mut newest_first = shown_in(all);
        newest_first.sort_by_cached_key(|folder| Reverse(platform::change_time(folder)));
        for old in newest_first.iter().skip(kept) {
            let _ = fs::remove_dir_all(old);
        }
    }
    all.join(name)
}

/// Every file at or below `path`, in order, without hidden files and Cargo's build folders.
pub fn below(path: &Path) -> Vec<PathBuf> {
    walk(path).filter(|path| path.is_file()).collect()
}

/// Those of them that are Rust.
pub fn rust_below(path: &Path) -> Vec<PathBuf> {
    below(path).into_iter().filter(|file| has_extension(file, "rs")).collect()
}

/// Likewise, every folder. Each comes before those in it.
pub fn folders_below(path: &Path) -> Vec<PathBuf> {
    walk(path).filter(|path| path.is_dir()).collect()
}

fn walk(path: &Path) -> impl Iterator<Item = PathBuf> {
    let is_shown = |entry: &DirEntry| {
        let is_built = entry.file_type().is_dir() && is_build_folder(entry.path());
        !is_built && (entry.depth() == 0 || !is_hidden(entry.file_name()))
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(is_shown).flatten().map(DirEntry::into_path)
}

fn is_build_folder(folder: &Path) -> bool {
    let is_beside_manifest = || folder.with_file_name("Cargo.toml").exists();
    folder.join("CACHEDIR.TAG").exists() || folder.ends_with("target") && is_beside_manifest()
}
