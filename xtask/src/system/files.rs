//! Listing files, and writing them without losing any of the user's.

use super::platform;
use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use std::cmp::Reverse;
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Refuses a path that holds anything but an earlier output, known by `mark` near its top.
pub fn check_replaceable(path: &Path, mark: &str) -> Result<()> {
    let is_ours = |bytes: Vec<u8>| {
        bytes.is_empty() || String::from_utf8_lossy(&bytes).lines().take(4).any(|line| line == mark)
    };
    if path.exists() && !(path.is_file() && fs::read(path).is_ok_and(is_ours)) {
        bail!(
            "{} exists and was not made by this command; remove it, or choose another name",
            path.display()
        );
    }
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
    let describe = || format!("cannot copy {}", from.display());
    if !from.is_dir() {
        // Reading a named pipe could wait for ever.
        anyhow::ensure!(from.is_file(), "{}: it is no file, or a link to none", describe());
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        return fs::copy(from, to).map(drop).with_context(describe);
    }
    let real = fs::canonicalize(from)?;
    let is_same = |parent: &Path| fs::canonicalize(parent).is_ok_and(|parent| parent == real);
    anyhow::ensure!(!from.ancestors().skip(1).any(is_same), "{}: it holds itself", describe());
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from).with_context(describe)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}

/// Also what systems leave among the user's files, as WSL does beside each one from a download.
pub fn is_hidden(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name == b"__MACOSX" || name.ends_with(b":Zone.Identifier")
}

/// What is directly in a folder, in order, without what systems hide there.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        if !is_hidden(&entry.file_name()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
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
    let mut files = vec![path.to_owned()];
    files.extend(folders_below(path).iter().flat_map(|folder| shown_in(folder)));
    files.retain(|path| path.is_file());
    files.sort();
    files
}

/// Likewise, every folder.
pub fn folders_below(path: &Path) -> Vec<PathBuf> {
    /// Keeps a link to a parent folder from being followed for ever.
    const DEEPEST: usize = 12;
    let mut folders = Vec::new();
    let mut unvisited = vec![(path.to_owned(), 0)];
    while let Some((path, depth)) = unvisited.pop() {
        if depth < DEEPEST && path.is_dir() && !is_build_folder(&path) {
            unvisited.extend(shown_in(&path).into_iter().map(|entry| (entry, depth + 1)));
            folders.push(path);
        }
    }
    folders
}

fn is_build_folder(folder: &Path) -> bool {
    let is_beside_manifest = || folder.with_file_name("Cargo.toml").exists();
    folder.join("CACHEDIR.TAG").exists() || folder.ends_with("target") && is_beside_manifest()
}
