//! Speaks like Cargo: results on stdout, progress on stderr, colour only on a terminal.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use std::env;
use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
pub const LABEL: Style = AnsiColor::Cyan.on_default();

/// A line on stdout. A closed pipe is the reader's choice, and no reason to panic.
pub fn print(line: impl Display) {
    clear_progress();
    let _ = writeln!(anstream::stdout(), "{line}");
}

pub fn result(style: Style, verb: &str, fact: impl Display) {
    print(format_args!("{style}{verb:>12}{style:#} {fact}"));
}

/// Lines that belong to the result above them.
pub fn details(text: &str) {
    text.lines().for_each(|line| print(format!("{:13}{line}", "").trim_end()));
}

/// A labelled part of the details of the result above it.
pub fn section(label: &str, text: &str) {
    let (first_line, rest) = text.split_once('\n').unwrap_or((text, ""));
    result(LABEL, label, first_line);
    details(rest);
}

/// Rows on stdout, in columns as wide as they need to be.
pub fn table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| width(column).unwrap_or(0));
    for row in rows {
        let mut cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}"));
        print(cells.join("  ").trim_end());
    }
}

/// Names to choose from, each on a line of its own after a message.
pub fn choices(names: impl IntoIterator<Item = impl Display>) -> String {
    const MOST_LISTED: usize = 12;
    let mut names = names.into_iter();
    let listed = names.by_ref().take(MOST_LISTED).map(|name| format!("\n  {name}")).join("");
    match names.count() {
        0 => listed,
        more => format!("{listed}\n  … and {more} more"),
    }
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&std::io::stderr()) != anstream::ColorChoice::Never
}

/// Quoted, if a shell would not take it as one word.
pub fn shell_word(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-_./:+".contains(character);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

pub fn status(verb: &str, fact: impl Display) {
    eprint(format_args!("{GOOD}{verb:>12}{GOOD:#} {fact}"));
}

pub fn warn(message: impl Display) {
    eprint(format_args!("{UNSURE}warning{UNSURE:#}: {message}"));
}

pub fn error(error: &anyhow::Error) {
    eprint(format_args!("{BAD}error{BAD:#}: {error:#}"));
}

/// A line that the next one replaces. It shows only on a terminal.
pub fn progress(verb: &str, fact: impl Display) {
    if std::io::stderr().is_terminal() {
        let fact: String = fact.to_string().chars().take(64).collect();
        let _ =
            write!(anstream::AutoStream::always(std::io::stderr()), "\r\x1b[K{verb:>12} {fact}");
    }
}

pub fn clear_progress() {
    if std::io::stderr().is_terminal() {
        let _ = write!(anstream::AutoStream::always(std::io::stderr()), "\r\x1b[K");
    }
}

/// A line on stderr, such as what another program said.
pub fn eprint(line: impl Display) {
    // Keeps another thread's line on stdout from landing inside this one.
    let _turn = std::io::stdout().lock();
    clear_progress();
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Relative to the current folder, if it lies within.
pub fn path(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// With commas between thousands.
pub fn number(value: usize) -> String {
    value.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

pub fn time(time: Option<Duration>) -> String {
    time.map_or("unmeasured".into(), |time| format!("{} ms", time.as_millis()))
}

pub fn memory(bytes: Option<u64>) -> String {
    bytes.map_or("unmeasured".into(), |bytes| {
        format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
    })
}

/// This program as the user invoked it, for a hint that they can paste.
pub fn xtask() -> &'static str {
    static COMMAND: LazyLock<String> = LazyLock::new(|| {
        // `cargo run` sets this for the program that it starts.
        if env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME")) {
            return "cargo xtask".to_owned();
        }
        let program = PathBuf::from(env::args_os().next().unwrap_or("xtask".into()));
        // Some shells pass the whole path of a program that they found by its name.
        let is_on_path = env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .any(|folder| Some(&*folder) == program.parent());
        let name = program.file_stem().filter(|_| is_on_path).unwrap_or(program.as_os_str());
        shell_word(&name.to_string_lossy())
    });
    &COMMAND
}
