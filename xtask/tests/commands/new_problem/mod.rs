//! The road from a new problem to a submission: `new`, `stress`, and all that lies between.

mod extension;
mod imports;
mod kits;
mod names;
mod outside_helpers;
mod own_repository;
mod stress;

use crate::common::scratch::{Said, Scratch};

#[track_caller]
fn replace(scratch: &Scratch, file: &str, old: &str, new: &str) {
    let text = scratch.read(file);
    assert!(text.contains(old), "{file} lacks {old:?}");
    scratch.write(file, text.replacen(old, new, 1));
}

#[track_caller]
fn assert_contains(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}

/// The names in a folder, in order.
fn listing(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(scratch.path(folder)).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name != ".gitkeep");
    names.sort();
    names
}

/// Runs xtask with variables, which a kit can read and a solver cannot.
fn xtask_with(scratch: &Scratch, variables: &[(&str, &str)], arguments: &[&str]) -> Said {
    let mut command = scratch.command(arguments);
    command.envs(variables.iter().copied());
    Said::by(command)
}
