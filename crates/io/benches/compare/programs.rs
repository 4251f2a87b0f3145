//! The rows that come from the package in `benches/programs`.

use crate::jobs::{write_floats, write_grid, write_words, Generator, COUNT, SIDE};
use crate::race::{self, Feed};
use judge_io::Writer;
use judge_kit::Choices;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Each job of `programs/src/jobs.rs`, with the count that its input starts with and the rest.
const JOBS: [(&str, usize, Generator); 9] = [
    ("list", COUNT, write_integers),
    ("loop", COUNT, write_integers),
    ("sums", COUNT, write_integers),
    ("words", COUNT, write_words),
    ("characters", COUNT, write_characters),
    ("floats", COUNT, write_floats),
    ("grid-bytes", SIDE, write_grid),
    ("grid-chars", SIDE, write_grid),
    ("grid-digits", DIGITS_SIDE, write_digits),
];
const DIGITS_SIDE: usize = 1000;

pub fn race_with_proconio(only: &str) -> io::Result<()> {
    let mut has_started = false;
    for (feed, (job, count, generate)) in
        [Feed::File, Feed::Pipe].into_iter().flat_map(|feed| JOBS.map(|job| (feed, job)))
    {
        let name = format!("input-{job}{}", if feed == Feed::Pipe { "-piped" } else { "" });
        if !name.contains(only) {
            continue;
        }
        if !std::mem::replace(&mut has_started, true) {
            output_of(in_package(env!("CARGO")).args(["build", "--release"]))?;
            race::print_heading("proconio");
        }
        let programs = ["with-judge-io", "with-proconio"].map(|program| {
            let mut command = Command::new(target_folder().join("release").join(program));
            command.arg(job);
            command
        });
        let write_input = |choices: &mut Choices, input: &mut Writer| {
            input.line(count);
            generate(choices, input);
        };
        race::race(&name, write_input, feed, programs)?;
    }
    Ok(())
}

fn write_integers(choices: &mut Choices, input: &mut Writer) {
    input.words((0..COUNT).map(|_| choices.int(0..=999_999_999)));
}

fn write_characters(choices: &mut Choices, input: &mut Writer) {
    input.words((0..COUNT).map(|_| choices.pick(&['L', 'R', 'U', 'D'])));
}

fn write_digits(choices: &mut Choices, input: &mut Writer) {
    for _ in 0..DIGITS_SIDE {
        input.words((0..DIGITS_SIDE).map(|_| choices.int(0..=9)));
    }
}

pub fn print_sizes(only: &str) -> io::Result<()> {
    let programs = ["size-sum-input", "size-sum-std-println", "size-sum-run", "size-bigint"];
    for (index, name) in programs.into_iter().filter(|name| name.contains(only)).enumerate() {
        let Some(xtask) = std::env::var_os("XTASK") else {
            println!("skipped {name}: run `cargo xtask bench judge-io` for sizes");
            continue;
        };
        if index == 0 {
            println!("{:<24}{:>11}{:>11}", "bundle", "bytes", "minified");
        }
        let bundle = |flags: &[&str]| {
            output_of(in_package(&xtask).args(["bundle", "--stdout", "--bin", name]).args(flags))
        };
        println!("{name:<24}{:>11}{:>11}", bundle(&[])?.len(), bundle(&["--minify"])?.len());
    }
    Ok(())
}

fn in_package(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs"));
    command.env("CARGO_TARGET_DIR", target_folder());
    command
}

fn target_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("judge-io-programs")
}

fn output_of(command: &mut Command) -> io::Result<Vec<u8>> {
    let output = command.output()?;
    assert!(output.status.success(), "{command:?}:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}
