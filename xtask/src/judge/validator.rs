//! Checkers and interactors: how each protocol calls one.

use crate::system::process::{Job, Limits, Program, temporary};
use anyhow::Result;
use serde::Deserialize;
use std::ffi::OsString;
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
    /// Where it runs.
    pub folder: PathBuf,
    pub protocol: Protocol,
    /// Arguments that follow those of the protocol.
    pub flags: Vec<String>,
}

/// The files that a validator gets for one case. Its feedback stays from pass to pass.
#[derive(Debug)]
pub struct ValidatorFiles {
    folder: TempDir,
}

impl ValidatorFiles {
    pub fn new() -> Result<Self> {
        let files = Self { folder: temporary::folder()? };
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

    /// The input of another pass, if the validator has asked for one.
    pub fn take_next_input(&self) -> Result<Option<Vec<u8>>> {
        const NAME: &str = "nextpass.in";
        let Some(input) = self.feedback(NAME) else { return Ok(None) };
        fs::remove_file(self.feedback_folder().join(NAME))?;
        Ok(Some(input))
    }

    fn answer(&self) -> PathBuf {
        self.folder.path().join("answer")
    }

    /// Validators append a file's name to this text, so it ends in a separator.
    fn feedback_folder(&self) -> PathBuf {
        self.folder.path().join("feedback").join("")
    }
}

impl Validator {
    pub fn job(
        &self,
        input: &Path,
        answer: Option<&[u8]>,
        output: &[u8],
        files: &ValidatorFiles,
    ) -> Result<Job> {
        fs::write(files.answer(), answer.unwrap_or_default())?;
        fs::write(files.output(), output)?;
        let mut arguments: Vec<OsString> = vec![input.into()];
        match self.protocol {
            Protocol::Testlib => {
                arguments.push(files.output().into());
                arguments.extend(answer.map(|_| files.answer().into()));
            }
            Protocol::Kattis => {
                arguments.extend([files.answer().into(), files.feedback_folder().into()]);
            }
        }
        let job = Job::new(&self.program, Limits::HELPER).folder(&self.folder);
        Ok(job.arguments(arguments).arguments(&self.flags))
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
            !self.folder.join(word).is_file() && !self.is_built_on_testlib(),
            "testlib would take `{word}` in `validator-flags` for a report file, and overwrite it; \
             its only flags are --testset and --group, and a Kattis validator needs \
             `protocol = \"kattis\"`"
        );
        Ok(())
    }

    /// Known by the usage text in a compiled program, or by the library's name in a script.
    fn is_built_on_testlib(&self) -> bool {
        let mentions = |file: &Path, words: &str| {
            let bytes = fs::read(self.folder.join(file)).unwrap_or_default();
            String::from_utf8_lossy(&bytes).contains(words)
        };
        let mut scripts = self.program.arguments.iter().map(Path::new);
        mentions(&self.program.path, "report-file")
            || scripts.any(|script| mentions(script, "import testlib"))
    }
}
