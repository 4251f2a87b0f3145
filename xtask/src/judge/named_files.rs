//! Programs that read and write named files, in place of stdin and stdout.

use crate::system::process::{Job, Run, temporary};
use crate::system::{files, platform};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use tempfile::TempDir;

/// `None` is the standard stream.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// Each name must stay inside the folder of its case.
    pub fn check(&self) -> Result<()> {
        for name in [&self.input, &self.output].into_iter().flatten() {
            let is_plain = !name.trim_matches('.').is_empty()
                && !name.contains(|letter: char| "/\\:".contains(letter) || letter.is_control());
            ensure!(is_plain, "{name:?} must be a file's name with no folder, such as input.txt");
        }
        ensure!(
            self.input.is_none() || self.input != self.output,
            "the input and the output cannot be the same file"
        );
        Ok(())
    }

    /// A new folder for one run, with the contents of `given`, and `input` if that has a name.
    pub fn folder_for(&self, input: &Path, given: Option<&Path>) -> Result<CaseFolder<'_>> {
        let folder = temporary::folder()?;
        if let Some(given) = given {
            files::copy(given, folder.path())?;
        }
        if let Some(name) = &self.input {
            fs::copy(input, folder.path().join(name))
                .with_context(|| format!("cannot make the input file {name}"))?;
        }
        Ok(CaseFolder { files: self, folder })
    }
}

#[derive(Debug)]
pub struct CaseFolder<'a> {
    files: &'a NamedFiles,
    folder: TempDir,
}

impl CaseFolder<'_> {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Has `job` run here. If the input has a name, stdin is empty, as on the judge.
    pub fn job(&self, job: Job, input: &Path) -> Job {
        let stdin = if self.files.input.is_some() { platform::EMPTY_FILE.as_ref() } else { input };
        job.folder(self.path()).input(stdin)
    }

    /// Puts the output file in the place of the run's stdout. Gives its name if it was not made.
    pub fn take_output(&self, run: &mut Run) -> Result<Option<&str>> {
        let Some(name) = &self.files.output else { return Ok(None) };
        let path = self.path().join(name);
        if !path.is_file() {
            return Ok(Some(name));
        }
        run.stdout.clear();
        File::open(path)?.take(run.limits.output + 1).read_to_end(&mut run.stdout)?;
        run.output_bytes = run.stdout.len() as u64;
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_the_folder() {
        let check = |name: &str| NamedFiles { input: None, output: Some(name.into()) }.check();
        for name in ["", "..", "../x", "/tmp/x", "a\\b", "C:x", "a\nb"] {
            assert!(check(name).is_err(), "{name:?}");
        }
        assert!(check("milk 2.out").is_ok());
    }
}
