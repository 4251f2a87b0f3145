//! Checkers and interactors: how each protocol calls one.

use crate::system::process::{Job, Limits, Program, temporary};
use anyhow::Result;
use serde::Deserialize;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// Codeforces, Polygon and Library Checker.
    #[default]
    Testlib,
    /// ICPC and DOMjudge.
    Kattis,
}

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct Validator {
    pub program: Program,
    pub protocol: Protocol,
    /// Arguments that follow those of the protocol.
    pub flags: Vec<String>,
}

/// One case, with the files that a validator gets for it. Its feedback stays from pass to pass.
#[derive(Debug)]
pub struct CaseFiles<'a> {
    /// That of this pass.
    pub input: PathBuf,
    pub answer: Option<&'a [u8]>,
    folder: TempDir,
}

impl<'a> CaseFiles<'a> {
    pub fn new(input: &Path, answer: Option<&'a [u8]>) -> Result<Self> {
        let files = Self { input: input.into(), answer, folder: temporary::folder()? };
        fs::create_dir(files.feedback_folder())?;
        Ok(files)
    }

    /// What the solver printed, or what a testlib interactor leaves for the checker.
    pub fn output(&self) -> PathBuf {
        self.folder.path().join("output")
    }

    /// A file that a Kattis validator has written.
    pub fn feedback(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.feedback_folder().join(name)).ok()
    }

    /// Moves on to another pass, if the validator has asked for one, and gives its input.
    pub fn next_pass(&mut self) -> Result<Option<Vec<u8>>> {
        const NAME: &str = "nextpass.in";
        let Some(input) = self.feedback(NAME) else { return Ok(None) };
        self.input = self.folder.path().join(NAME);
        fs::rename(self.feedback_folder().join(NAME), &self.input)?;
        Ok(Some(input))
    }

    /// Validators append a file's name to this text, so it ends in a separator.
    fn feedback_folder(&self) -> PathBuf {
        self.folder.path().join("feedback").join("")
    }
}

impl Validator {
    pub fn job(&self, files: &CaseFiles, output: &[u8]) -> Result<Job> {
        let (input, answer) = (files.input.clone(), files.folder.path().join("answer"));
        fs::write(&answer, files.answer.unwrap_or_default())?;
        fs::write(files.output(), output)?;
        let arguments = match self.protocol {
            Protocol::Testlib if files.answer.is_none() => vec![input, files.output()],
            Protocol::Testlib => vec![input, files.output(), answer],
            Protocol::Kattis => vec![input, answer, files.feedback_folder()],
        };
        Ok(Job::new(&self.program, Limits::HELPER).arguments(arguments).arguments(&self.flags))
    }

    /// testlib takes the first word that is none of its two options for a report file, and
    /// overwrites that. A checker of the user's own may have a use for such a word.
    pub fn check_flags(&self) -> Result<()> {
        let is_option = |pair: &[String]| matches!(&*pair[0], "--testset" | "--group");
        let stray = self.flags.chunks(2).find(|pair| !is_option(pair)).map(|pair| &pair[0]);
        let Some(word) = stray.filter(|_| self.protocol == Protocol::Testlib) else {
            return Ok(());
        };
        anyhow::ensure!(
            !self.program.folder.join(word).is_file() && !self.is_built_on_testlib(),
            "testlib would take `{word}` in `validator-flags` for a report file, and overwrite it; \
             its only flags are --testset and --group, and a Kattis validator needs \
             `protocol = \"kattis\"`"
        );
        Ok(())
    }

    /// Known by the usage text in a compiled program, or by the library's name in a script.
    fn is_built_on_testlib(&self) -> bool {
        let mentions = |file: &Path, words: &str| {
            let bytes = fs::read(self.program.folder.join(file)).unwrap_or_default();
            String::from_utf8_lossy(&bytes).contains(words)
        };
        let mut scripts = self.program.arguments.iter().map(Path::new);
        mentions(&self.program.path, "report-file")
            || scripts.any(|script| mentions(script, "import testlib"))
    }
}
