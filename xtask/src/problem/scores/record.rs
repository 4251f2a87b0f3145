//! The file of one run: a line of JSON for the run, and then one for each case that has ended.

use crate::judge::cases::plain_text;
use crate::judge::scoring::Score;
use crate::system::stable_hash;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

pub const ENDING: &str = "jsonl";

#[derive(Debug, Serialize, Deserialize)]
pub struct RunHeading {
    /// In UTC, as in RFC 3339.
    pub started: String,
    /// How many the run set out to score.
    pub cases: usize,
    pub commit: Option<String>,
    pub comment: Option<String>,
    pub env: BTreeMap<String, String>,
    /// The name of the file that was run, which lies beside the record.
    pub submission: Option<String>,
}

/// Also a line of `score --json`.
#[derive(Debug, Serialize, Deserialize)]
pub struct CaseRecord {
    pub case: String,
    pub verdict: String,
    /// `None` for a failure.
    pub score: Option<Score>,
    pub time_ms: Option<u64>,
    pub memory_bytes: Option<u64>,
    pub input: InputDigest,
}

/// A best belongs to an input and not to its name, which the next `gen` may give to another.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InputDigest(String);

impl InputDigest {
    pub fn of(input: &[u8]) -> Self {
        Self(stable_hash::of(input.trim_ascii_end()))
    }
}

#[derive(Debug)]
pub struct RunRecord {
    pub heading: RunHeading,
    pub cases: Vec<CaseRecord>,
}

impl RunRecord {
    /// `damaged` gets the number of each line that cannot be read, unless a kill has cut it short.
    /// `None` if that is the heading.
    pub fn read(file: &Path, mut damaged: impl FnMut(usize)) -> Result<Option<Self>> {
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        let text = plain_text(bytes);
        let mut run: Option<Self> = None;
        for (line, number) in text.split_inclusive(|byte| *byte == b'\n').zip(1..) {
            let read = match &mut run {
                _ if line.trim_ascii().is_empty() => continue,
                Some(run) => serde_json::from_slice(line).map(|case| run.cases.push(case)),
                None => serde_json::from_slice(line)
                    .map(|heading| run = Some(Self { heading, cases: Vec::new() })),
            };
            if read.is_err() && line.ends_with(b"\n") {
                damaged(number);
            }
            if run.is_none() {
                break;
            }
        }
        Ok(run)
    }
}

/// Writes a run's file as the run goes.
#[derive(Debug)]
pub struct Recorder {
    file: File,
    pub path: PathBuf,
}

impl Recorder {
    pub fn start(folder: &Path, heading: &RunHeading) -> Result<Self> {
        let create = || -> Result<(File, PathBuf)> {
            fs::create_dir_all(folder)?;
            // Windows allows no colon in a name. The random end keeps two runs apart.
            let prefix = format!("{}-", heading.started.replace(':', "-"));
            let suffix = format!(".{ENDING}");
            let mut names = tempfile::Builder::new();
            names.prefix(&prefix).suffix(&suffix);
            Ok(names.make_in(folder, |path| File::create_new(path))?.keep()?)
        };
        let (file, path) =
            create().with_context(|| format!("cannot write in {}", folder.display()))?;
        let mut recorder = Self { file, path };
        recorder.add(heading)?;
        Ok(recorder)
    }

    /// After the heading, each line is a [`CaseRecord`].
    pub fn add(&mut self, line: &impl Serialize) -> Result<()> {
        let written = self.file.write_all((serde_json::to_string(line)? + "\n").as_bytes());
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADING: &str = r#"{"started":"2026-01-02T03:04:05.000Z","cases":3,"env":{}}"#;
    const CASE: &str = r#"{"case":"0000","verdict":"AC","score":7,"input":"1"}"#;

    /// The number of cases, and the damaged lines.
    fn read(text: &str) -> (Option<usize>, Vec<usize>) {
        let file = crate::system::process::temporary::file(text.as_bytes()).unwrap();
        let mut damaged = Vec::new();
        let run = RunRecord::read(file.path(), |line| damaged.push(line)).unwrap();
        (run.map(|run| run.cases.len()), damaged)
    }

    #[test]
    fn a_run_that_was_killed_at_any_byte_keeps_its_finished_cases() {
        let text = format!("{HEADING}\n{CASE}\n{CASE}\n");
        for length in 0..=text.len() {
            let whole_lines = text[..length].matches("\"1\"}").count();
            let wanted = (length >= HEADING.len()).then_some(whole_lines);
            assert_eq!(read(&text[..length]), (wanted, vec![]));
        }
    }

    #[test]
    fn an_edited_file_is_read_as_far_as_it_can_be() {
        assert_eq!(read(&format!("\u{feff}{HEADING}\r\n\r\n{CASE}")), (Some(1), vec![]));
        let zero = CASE.replace('7', "0");
        assert_eq!(read(&format!("{HEADING}\n{zero}\n{CASE}\n")), (Some(1), vec![2]));
        assert_eq!(read(&format!("notes\n{CASE}\n")), (None, vec![1]));
    }

    #[test]
    fn a_record_with_no_submission_opens() {
        let stored = r#"{"started":"2026-12-30T10:00:00.123Z","cases":2,"commit":"68fba98-dirty","comment":"greedy","env":{"T":"5"}}
{"case":"0000","verdict":"AC","score":12,"time_ms":3,"memory_bytes":2097152,"input":"85944171f73967e8"}
{"case":"0001","verdict":"TLE","score":null,"time_ms":2001,"memory_bytes":null,"input":"07f8bc07b4ba5002"}
"#;
        assert_eq!(read(stored), (Some(2), vec![]));
    }

    #[test]
    fn the_digest_is_the_published_one() {
        assert_eq!(InputDigest::of(b"foobar\n").0, "85944171f73967e8");
    }
}
