//! The rows that come from the package in `benches/programs`.

use crate::race;
use judge_io::Writer;
use judge_kit::Choices;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

const COUNT: usize = 1_000_000;

pub fn race_with_proconio(only: &str) -> io::Result<()> {
    let jobs = ["input-list", "input-loop"].into_iter().filter(|name| name.contains(only));
    for (index, name) in jobs.enumerate() {
        if index == 0 {
            output_of(in_package(env!("CARGO")).args(["build", "--release"]))?;
            race::print_heading("proconio");
        }
        let programs = ["with-judge-io", "with-proconio"].map(|program| {
            let mut command = Command::new(target_folder().join("release").join(program));
            command.arg(name);
            command
        });
        race::race(name, write_integers, programs)?;
    }
    Ok(())
}

fn write_integers(choices: &mut Choices, input: &mut Writer) {
    input.line(COUNT);
    input.words((0..COUNT).map(|_| choices.int(0..=1_000_000_000)));
}

pub fn print_sizes(only: &str) -> io::Result<()> {
    let programs = ["size-sum-input", "size-sum-run", "size-bigint"];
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
