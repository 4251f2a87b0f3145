//! Adds cases named `STEM-1`, `STEM-2` and so on to a fixtures folder, and overwrites none.

use crate::judge::cases::plain_text;
use crate::system::{transaction, ui};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

pub const SAMPLE_STEM: &str = "sample";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CaseText {
    pub input: Vec<u8>,
    /// An interactive problem may have none.
    pub answer: Option<Vec<u8>>,
}

impl CaseText {
    fn read(input_file: &Path) -> Option<Self> {
        let answer = fs::read(answer_file(input_file)).ok();
        Some(Self { input: fs::read(input_file).ok()?, answer })
    }

    /// Git and editors may change the ends of lines and of the file, and it is still the same case.
    fn normalised(&self) -> Self {
        let strip = |text: &Vec<u8>| plain_text(text.clone()).trim_ascii_end().to_vec();
        Self { input: strip(&self.input), answer: self.answer.as_ref().map(strip) }
    }

    /// Fails if a name is taken. The answer comes first, so that an input is never seen without it.
    fn create_files(&self, input_file: &Path) -> Result<()> {
        let answer = self.answer.iter().map(|answer| (answer_file(input_file), answer));
        for (path, contents) in answer.chain([(input_file.to_owned(), &self.input)]) {
            let staged = transaction::staging_path()?;
            fs::write(&staged, contents)?;
            transaction::place(&staged, &path)?;
        }
        Ok(())
    }
}

#[derive(Debug)]
pub struct SavedCase {
    pub input_file: PathBuf,
    /// False if the folder had the same case already.
    pub is_new: bool,
    text: CaseText,
}

impl SavedCase {
    /// Saves another case in its place, but leaves it alone if it was there before or has been
    /// edited since. Wherever xtask is killed, one of the two is left whole.
    pub fn replace(&self, stem: &'static str, text: CaseText) -> Result<Self> {
        let is_ours = self.is_new && CaseText::read(&self.input_file).as_ref() == Some(&self.text);
        let folder = self.input_file.with_file_name("");
        transaction::all_or_nothing(&folder, || {
            if is_ours {
                transaction::remove(&self.input_file)?;
                transaction::remove(&answer_file(&self.input_file))?;
            }
            NumberedCases::open(&folder, stem).add(text)
        })
    }
}

#[derive(Debug)]
pub struct NumberedCases {
    folder: PathBuf,
    stem: &'static str,
    /// The input file of each case with this stem, so that the folder is read only once.
    known: HashMap<CaseText, PathBuf>,
    /// A number is taken by a file with any ending: `sample-1.ans` must not gain an input.
    taken_numbers: HashSet<u64>,
    last_number: u64,
}

impl NumberedCases {
    pub fn open(folder: &Path, stem: &'static str) -> Self {
        let mut known = HashMap::new();
        let mut taken_numbers = HashSet::new();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let file_name = entry.file_name().to_string_lossy().to_lowercase();
            let Some((number, ending)) = split_file_name(&file_name, stem) else { continue };
            taken_numbers.insert(number);
            if ending == "in"
                && let Some(text) = CaseText::read(&entry.path())
            {
                known.insert(text.normalised(), entry.path());
            }
        }
        Self { folder: folder.to_owned(), stem, known, taken_numbers, last_number: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    pub fn contains(&self, text: &CaseText) -> bool {
        self.known.contains_key(&text.normalised())
    }

    /// Saves a case under the first free number, unless it is there already.
    pub fn add(&mut self, text: CaseText) -> Result<SavedCase> {
        let key = text.normalised();
        if let Some(input_file) = self.known.get(&key) {
            return Ok(SavedCase { input_file: input_file.clone(), is_new: false, text });
        }
        let input_file = loop {
            self.last_number += 1;
            let file = self.folder.join(format!("{}-{}.in", self.stem, self.last_number));
            // Another command may have taken the number since the folder was read.
            let is_taken = file.exists() || answer_file(&file).exists();
            if !is_taken && !self.taken_numbers.contains(&self.last_number) {
                break file;
            }
        };
        transaction::all_or_nothing(&self.folder, || text.create_files(&input_file))
            .with_context(|| format!("cannot write {}", input_file.display()))?;
        self.known.insert(key, input_file.clone());
        Ok(SavedCase { input_file, is_new: true, text })
    }
}

/// Adds all of a problem's samples to a fixtures folder, or none, and says how many were new.
pub fn save_samples(workspace: &Workspace, folder: &Path, samples: Vec<CaseText>) -> Result<()> {
    let mut cases = NumberedCases::open(folder, SAMPLE_STEM);
    let (total, mut new) = (samples.len(), 0);
    transaction::all_or_nothing(workspace.root(), || {
        for sample in samples {
            new += usize::from(cases.add(sample)?.is_new);
        }
        Ok(())
    })?;
    if total > 0 {
        let folder = ui::path(folder);
        ui::result(ui::GOOD, "Saved", format!("{new} new of {total} samples in {folder}"));
    }
    Ok(())
}

/// `sample-12.in` gives 12 and `in`.
fn split_file_name<'a>(file_name: &'a str, stem: &str) -> Option<(u64, &'a str)> {
    let rest = file_name.strip_prefix(stem)?.strip_prefix('-')?;
    let (number, ending) = rest.split_once('.').unwrap_or((rest, ""));
    Some((number.parse().ok()?, ending))
}

fn answer_file(input_file: &Path) -> PathBuf {
    input_file.with_extension("out")
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    fn case(input: &str) -> CaseText {
        CaseText { input: input.into(), answer: Some(input.to_uppercase().into()) }
    }

    fn listing(folder: &Path) -> String {
        let describe = |entry: fs::DirEntry| {
            format!("{}={}", entry.file_name().display(), fs::read_to_string(entry.path()).unwrap())
        };
        fs::read_dir(folder).unwrap().flatten().map(describe).sorted().join(" ")
    }

    #[test]
    fn taken_numbers_and_known_cases_are_passed_over() {
        let folder = tempfile::tempdir().unwrap();
        for (file, text) in [("s-1.ans", "mine"), ("s-3.in", "a\r\n"), ("s-3.out", "A\r\n")] {
            fs::write(folder.path().join(file), text).unwrap();
        }
        let mut cases = NumberedCases::open(folder.path(), "s");
        fs::write(folder.path().join("s-4.out"), "late").unwrap();
        let are_new = ["a\n", "b", "c", "b"].map(|input| cases.add(case(input)).unwrap().is_new);
        assert_eq!(are_new, [false, true, true, false]);
        assert_eq!(
            listing(folder.path()),
            "s-1.ans=mine s-2.in=b s-2.out=B s-3.in=a\r\n s-3.out=A\r\n s-4.out=late \
             s-5.in=c s-5.out=C"
        );
    }

    #[test]
    fn only_our_own_unedited_case_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let open = || NumberedCases::open(folder.path(), "s");
        let first = open().add(case("long")).unwrap();
        first.replace("s", case("a")).unwrap();
        assert_eq!(listing(folder.path()), "s-1.in=a s-1.out=A");

        let found_again = open().add(case("a")).unwrap();
        let second = found_again.replace("s", case("b")).unwrap();
        fs::write(&second.input_file, "edited").unwrap();
        let third = second.replace("s", case("c")).unwrap();
        assert!(!third.replace("s", case("a")).unwrap().is_new);
        assert_eq!(listing(folder.path()), "s-1.in=a s-1.out=A s-2.in=edited s-2.out=B");
    }
}
