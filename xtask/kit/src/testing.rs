//! Helpers for a solver's Cargo tests.

use crate::svg::Picture;
use crate::{Choices, Solve};
use judge_io::{Reader, Result, Writer};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// What `solve` prints for `input`, or its error.
pub fn answer(
    solve: impl Fn(&mut Reader, &mut Writer) -> Result<()>,
    input: impl Read,
) -> Result<String> {
    let mut output = Vec::new();
    solve(&mut Reader::new(input), &mut Writer::new(&mut output))?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

/// What `generate` writes for `seed`.
pub fn generated(seed: u64, generate: impl FnOnce(&mut Choices, &mut Writer)) -> Vec<u8> {
    let mut input = Vec::new();
    generate(&mut Choices::from_seed(seed), &mut Writer::new(&mut input));
    input
}

/// Asserts that `solve` and `reference` answer `input` alike, whole and in random chunks.
#[track_caller]
pub fn assert_agree(solve: Solve, reference: Solve, input: &[u8]) {
    let shown = String::from_utf8_lossy(&input[..input.len().min(400)]);
    let expected = answer(reference, input).unwrap_or_else(|error| panic!("{error} in:\n{shown}"));
    assert_eq!(answer(solve, input).as_ref(), Ok(&expected), "on:\n{shown}");
    let chunks = chunked(input, input.len() as u64);
    assert_eq!(answer(solve, chunks), Ok(expected), "on chunks of:\n{shown}");
}

/// Hands out `bytes` in chunks of random sizes, as a pipe may.
pub fn chunked(bytes: &[u8], seed: u64) -> impl Read + '_ {
    let mut choices = Choices::from_seed(seed);
    let largest = choices.pick(&[1, 3, 40, 70, 200, 5000]);
    Chunked { bytes, choices, largest }
}

struct Chunked<'a> {
    bytes: &'a [u8],
    choices: Choices,
    largest: usize,
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.choices.int(1..=self.largest).min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

/// The seeds for a fuzz test: `quick` of them, or as many as `FUZZ_CASES` says.
pub fn fuzz_seeds(quick: u64) -> std::ops::Range<u64> {
    0..std::env::var("FUZZ_CASES")
        .map_or(quick, |count| count.parse().expect("FUZZ_CASES is a number"))
}

/// Asserts that `wrong` misses the answer in `NAME.out` of the package's fixture `name`.
#[track_caller]
pub fn assert_caught(name: &str, wrong: impl Fn(&mut Reader, &mut Writer) -> Result<()>) {
    let (expected, actual) = run_fixture(name, wrong);
    assert_ne!(actual, expected, "the fixture {name} lets a wrong program pass");
}

/// Asserts that `solve` gives the answer in `NAME.out` of the package's fixture `name`.
#[track_caller]
pub fn assert_passes(name: &str, solve: impl Fn(&mut Reader, &mut Writer) -> Result<()>) {
    let (expected, actual) = run_fixture(name, solve);
    assert_eq!(actual, expected, "on the fixture {name}");
}

fn run_fixture(
    name: &str,
    solve: impl Fn(&mut Reader, &mut Writer) -> Result<()>,
) -> (String, String) {
    let expected = String::from_utf8_lossy(&fixture(&format!("{name}.out"))).into_owned();
    let actual = answer(solve, &fixture(&format!("{name}.in"))[..]);
    (expected, actual.unwrap_or_else(|error| panic!("{name}: {error}")))
}

/// Compares the exit status, stdout and stderr of `binary` with the package's `snapshots/NAME.snap`.
///
/// Each refused input must have a snapshot. Any other case gets one at the next
/// `cargo xtask test --bless`, so that adding a case fails nothing.
///
/// It fails if the package has no folder under `fixtures`, or has cases and no `snapshots` folder.
pub fn assert_snapshots(binary: &str) {
    assert_snapshots_in(&fixtures(), binary);
}

fn assert_snapshots_in(fixtures: &Path, binary: &str) {
    assert!(fixtures.is_dir(), "there is no fixtures folder at {}", fixtures.display());
    let snapshots = fixtures.join("snapshots");
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(&snapshots);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _settings_in_force = settings.bind_to_scope();

    let cases = inputs(fixtures);
    assert!(
        cases.is_empty() || snapshots.is_dir() || is_blessing(),
        "there is no folder {}: run xtask's `test --bless`",
        snapshots.display()
    );
    for (name, input) in cases {
        if is_blessing() || snapshots.join(format!("{name}.snap")).exists() {
            insta::assert_snapshot!(name, transcript(binary, &input));
        } else {
            println!("skipped {name}, which has no snapshot yet");
        }
    }
    let refused = fixtures.join("refused");
    if refused.exists() {
        for (name, input) in inputs(&refused) {
            insta::assert_snapshot!(format!("refused-{name}"), transcript(binary, &input));
        }
    }
}

/// Compares the package's `picture.svg` with what `draw` makes of its fixture `name`.
#[track_caller]
pub fn assert_picture(name: &str, draw: fn(&mut Reader) -> Result<Picture>) {
    let input = fixture(&format!("{name}.in"));
    let fresh = draw(&mut Reader::new(&input[..])).expect("the fixture is valid").to_string();
    let path = PathBuf::from(cargo_variable("CARGO_MANIFEST_DIR")).join("picture.svg");
    if is_blessing() {
        fs::write(&path, &fresh).expect("picture.svg can be written");
    }
    let is_current = fs::read_to_string(&path).is_ok_and(|committed| committed == fresh);
    assert!(is_current, "{} is stale: run xtask's `test --bless`", path.display());
}

fn transcript(binary: &str, input: &Path) -> String {
    let mut command = assert_cmd::Command::new(binary);
    command.timeout(std::time::Duration::from_secs(30));
    command.pipe_stdin(input).expect("the input can be read");
    let output = command.output().expect("the solver starts");
    let status = output.status.code().map_or("killed".into(), |code| code.to_string());
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    format!("exit status: {status}\n--- stdout\n{stdout}--- stderr\n{stderr}")
}

/// The name and the path of each `NAME.in` in `folder`.
fn inputs(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder);
    let entries = entries.unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut inputs = Vec::new();
    for entry in entries {
        let entry = entry.expect("the folder can be listed");
        if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(".in") {
            inputs.push((name.to_owned(), entry.path()));
        }
    }
    inputs.sort();
    inputs
}

fn fixture(file: &str) -> Vec<u8> {
    fs::read(fixtures().join(file)).unwrap_or_else(|error| panic!("fixture {file}: {error}"))
}

fn fixtures() -> PathBuf {
    let package = PathBuf::from(cargo_variable("CARGO_MANIFEST_DIR"));
    // A solver may be in a group, such as `crates/abc183/a`.
    let crates = package.ancestors().skip(1).find(|folder| folder.ends_with("crates"));
    let root = crates.map_or(package.join("../.."), |crates| crates.join(".."));
    root.join("fixtures").join(cargo_variable("CARGO_PKG_NAME"))
}

fn cargo_variable(name: &str) -> String {
    std::env::var(name).expect("Cargo runs the test")
}

/// Whether this is `cargo xtask test --bless`, which rewrites the expected files.
fn is_blessing() -> bool {
    std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This package has no fixtures.
    #[test]
    #[should_panic(expected = "there is no fixtures folder at")]
    fn snapshots_fail_when_their_folder_is_missing() {
        assert_snapshots("never-started");
    }

    #[test]
    fn snapshots_fail_when_none_were_ever_made() {
        let folder = std::env::temp_dir().join(format!("judge-kit-{}", std::process::id()));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("sample.in"), "1\n").unwrap();
        let outcome = std::panic::catch_unwind(|| assert_snapshots_in(&folder, "never-started"));
        fs::remove_dir_all(&folder).unwrap();
        let message = *outcome.unwrap_err().downcast::<String>().unwrap();
        // When blessing, it panics later, on the missing solver, with no word of `--bless`.
        assert_eq!(message.contains("--bless"), !is_blessing(), "{message}");
    }

    /// A new solver has neither cases nor snapshots.
    #[test]
    fn snapshots_pass_in_a_folder_with_no_cases() {
        assert_snapshots_in(Path::new(env!("CARGO_MANIFEST_DIR")), "never-started");
    }
}
