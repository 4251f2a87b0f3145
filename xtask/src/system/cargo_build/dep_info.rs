//! Beside its output, the compiler lists each file and each variable that it read.

use crate::system::files;
use crate::system::tracker::{self, Input};
use cargo_metadata::Artifact;
use itertools::Itertools;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct DepInfo {
    pub files: Vec<PathBuf>,
    /// With `None` for a variable that was not set.
    pub variables: Vec<(String, Option<String>)>,
}

/// The list that lies beside one of the artifact's files. The compiler's own is the better one, as
/// Cargo's, which lies beside a final output, names no variables.
pub fn path_of(artifact: &Artifact) -> Option<PathBuf> {
    artifact.filenames.iter().rev().find_map(|output| {
        if artifact.target.is_custom_build() {
            return only_list_in(output.parent()?.as_ref());
        }
        let stem = output.file_stem()?;
        let stems = [stem, stem.strip_prefix("lib").unwrap_or(stem)];
        let lists = stems.into_iter().map(|stem| output.with_file_name(format!("{stem}.d")));
        lists.map(PathBuf::from).find(|list| list.is_file())
    })
}

/// Cargo renames a build script, so its list does not share its name.
fn only_list_in(folder: &Path) -> Option<PathBuf> {
    let is_list = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "d");
    files::shown_in(folder).into_iter().filter(is_list).exactly_one().ok()
}

impl DepInfo {
    /// The files of workspace members are named from `workspace`. Empty if there is no list.
    pub fn read(artifact: &Artifact, workspace: &Path) -> Self {
        let text = path_of(artifact).and_then(|list| std::fs::read_to_string(list).ok());
        Self::parse(&text.unwrap_or_default(), workspace)
    }

    /// The compiler ran in `folder`.
    pub fn parse(text: &str, folder: &Path) -> Self {
        let files = prerequisites(text).into_iter().map(|file| folder.join(file));
        let variables = text.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
        let variables = variables.map(|variable| match variable.split_once('=') {
            Some((name, value)) => (name.into(), Some(unescape(value))),
            None => (variable.into(), None),
        });
        Self { files: files.collect(), variables: variables.collect() }
    }

    pub fn depend_on_files(&self) {
        for file in &self.files {
            tracker::depend_on_files_below(file, "");
            // A module with both `m.rs` and `m/mod.rs` does not compile.
            let twin = match file.parent() {
                Some(folder) if file.ends_with("mod.rs") => folder.with_extension("rs"),
                _ => file.with_extension("").join("mod.rs"),
            };
            tracker::depend_on(Input::Presence(twin));
        }
    }

    pub fn depend_on_variables(&self) {
        for (name, _) in &self.variables {
            tracker::depend_on(Input::Variable(name.clone()));
        }
    }
}

fn unescape(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace("\\n", "\n").replace("\\r", "\r")).join("\\")
}

/// The prerequisites of the first rule in a Makefile that a compiler wrote.
pub fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = joined.lines().next().unwrap_or_default();
    let names = rule.split_once(": ").map_or("", |(_target, names)| names);
    // NUL is in no path, so it can stand for an escaped space while the names are split.
    let names = names.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let names = names.split(' ').filter(|name| !name.is_empty());
    names.map(|name| name.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_continued_lines() {
        let makefile = "C:\\a\\ b\\x.o: my\\ solvers/c.cpp \\\n  \\#1$$.h C:\\z.h\n\nz.h:\n";
        assert_eq!(
            prerequisites(makefile),
            ["my solvers/c.cpp", "#1$.h", "C:\\z.h"].map(PathBuf::from)
        );
    }
}
