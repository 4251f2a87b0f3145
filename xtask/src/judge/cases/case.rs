//! One test case, and reading its files.

use super::names::answer_names;
use crate::judge::compare::{TextRules, is_same_text};
use crate::system::process::temporary;
use crate::system::{excerpt, tracker};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Expected,
    pub rules: CaseRules,
}

/// What a package sets for one case or its group, in place of what it sets for the problem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CaseRules {
    pub text: Option<TextRules>,
    pub validator_flags: Option<Vec<String>>,
    /// For the solver's command line.
    pub arguments: Vec<String>,
    /// A folder whose contents the solver finds in its own.
    pub files: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    /// Every file that is named as its answer. Mostly there is one.
    Answer(Vec<PathBuf>),
    /// The input lies in a folder named `refused`.
    Refusal,
    /// It lies in the folder `limits`, where it needs no answer.
    WithinLimits,
    Missing,
}

impl From<Option<PathBuf>> for Expected {
    fn from(answer: Option<PathBuf>) -> Self {
        answer.map_or(Self::Missing, |file| Self::Answer(vec![file]))
    }
}

impl Case {
    pub fn new(name: String, input: PathBuf, expected: Expected) -> Self {
        Self { name, input, expected, rules: CaseRules::default() }
    }

    /// For an input that the user names. Its answer is looked for beside it.
    pub fn of_file(input: &Path) -> Self {
        let name = input.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut answers =
            answer_names(&name).iter().map(|name| input.with_file_name(name)).collect_vec();
        answers.retain(|answer| answer.is_file());
        let expected =
            if answers.is_empty() { Expected::Missing } else { Expected::Answer(answers) };
        Self::new(name, input.to_owned(), expected)
    }

    /// A temporary file is left out. It stands for a zip or a test suite, which is an input itself.
    pub fn depend_on_files(&self) {
        let answers = if let Expected::Answer(files) = &self.expected { &files[..] } else { &[] };
        for path in answers.iter().chain([&self.input]).chain(&self.rules.files) {
            if !temporary::holds(path) {
                tracker::depend_on_files_below(path, "");
            }
        }
    }

    /// What the solver gets. A refused input is left as it is, since its encoding may be the point.
    pub fn read_input(&self) -> Result<Vec<u8>> {
        match self.expected {
            Expected::Refusal => read_bytes(&self.input),
            _ => read(&self.input),
        }
    }

    pub fn read_answer(&self) -> Result<Option<Vec<u8>>> {
        let Expected::Answer(files) = &self.expected else { return Ok(None) };
        let Some((first, others)) = files.split_first() else { return Ok(None) };
        let answer = read(first)?;
        for other in others {
            ensure!(
                is_same_text(&answer, &read(other)?),
                "{} and {} differ; remove the one that is not the answer",
                first.display(),
                other.display()
            );
        }
        Ok(Some(answer))
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    read_bytes(path).map(plain_text)
}

/// A file as a judge would hold it: UTF-8 with LF and no byte order mark, however it was saved.
pub fn plain_text(bytes: Vec<u8>) -> Vec<u8> {
    let text = match &bytes[..] {
        [0xff, 0xfe, text @ ..] => from_utf16(text, u16::from_le_bytes),
        [0xfe, 0xff, text @ ..] => from_utf16(text, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, text @ ..] => text.to_vec(),
        _ => bytes,
    };
    if !text.contains(&b'\r') {
        return text;
    }
    let lines = excerpt::split(&text, b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    lines.collect_vec().join(&b'\n')
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || -> Result<Vec<u8>> {
        // Reading a named pipe could wait for ever.
        ensure!(fs::metadata(path)?.is_file(), "it is not a file");
        Ok(tracker::read(path)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect_vec();
    String::from_utf16_lossy(&units).into_bytes()
}
