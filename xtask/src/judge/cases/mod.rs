//! Finds test cases in a folder, in the layouts that downloaded data comes in.

mod case;
mod names;

pub use case::{Case, CaseRules, Expected, plain_text};
pub use names::{natural_order, number_in, shown_path};

use crate::system::files;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// For inputs that are judged on crashes and limits alone.
pub const LIMITS_FOLDER: &str = "limits";
/// Ours, and Polygon's.
const NO_CASES: [&str; 2] = ["snapshots", "statement-sections"];

#[derive(Debug, Default)]
pub struct FoundCases {
    /// In natural order, with the refused inputs last.
    pub cases: Vec<Case>,
    /// Files that look like answers, and belong to no case.
    pub unused_answers: Vec<PathBuf>,
}

pub fn find(folder: &Path) -> Result<FoundCases> {
    fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    Ok(Listing::of(folder).into_cases())
}

/// For a folder that is known to hold only inputs, such as `inB` of a heuristic contest.
pub fn bare_inputs(folder: &Path) -> Vec<Case> {
    let mut inputs = files::shown_in(folder);
    inputs.retain(|file| files::has_extension(file, "txt") && file.is_file());
    let name = |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    inputs.into_iter().map(|input| Case::new(name(&input), input, Expected::Missing)).collect()
}

#[derive(Debug, Default)]
struct Listing {
    /// By their paths below the folder of cases, with escapes for what is not UTF-8.
    files: BTreeMap<String, PathBuf>,
    /// Each becomes a case that fails, since it may hold some.
    unreadable_folders: Vec<Case>,
}

impl Listing {
    fn of(folder: &Path) -> Self {
        let may_hold_cases = |entry: &DirEntry| {
            !files::is_hidden(entry.file_name())
                && !NO_CASES.iter().any(|it| entry.file_name() == *it)
        };
        let name = |path: &Path| shown_path(path.strip_prefix(folder).unwrap_or(path));
        let entries = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        let mut listing = Self::default();
        for entry in entries.filter_entry(may_hold_cases) {
            let path = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry.into_path(),
                // A link to a folder above holds only cases that are found anyway.
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => error.path().unwrap_or(folder).to_owned(),
            };
            if path.is_dir() {
                listing.unreadable_folders.push(Case::new(name(&path), path, Expected::Missing));
            } else if !path.file_name().is_some_and(files::is_hidden) {
                listing.files.insert(name(&path), path);
            }
        }
        listing
    }

    fn answers_to(&self, file: &str) -> Vec<PathBuf> {
        let names = names::answer_names(file);
        names.iter().filter_map(|name| self.files.get(name)).cloned().collect()
    }

    fn into_cases(self) -> FoundCases {
        let answers: HashSet<PathBuf> =
            self.files.keys().flat_map(|file| self.answers_to(file)).collect();
        let mut found =
            FoundCases { cases: self.unreadable_folders.clone(), ..FoundCases::default() };
        for (file, path) in self.files.iter().filter(|(_, path)| !answers.contains(*path)) {
            let own_answers = self.answers_to(file);
            let expected = if !own_answers.is_empty() {
                Expected::Answer(own_answers)
            } else if names::is_surely_input(file) || is_polygon_test(path) {
                match file.split_once('/') {
                    Some(("refused", _)) => Expected::Refusal,
                    Some((LIMITS_FOLDER, _)) => Expected::WithinLimits,
                    _ => Expected::Missing,
                }
            } else {
                found.unused_answers.extend(names::is_surely_answer(file).then(|| path.clone()));
                continue;
            };
            let name = names::case_name(file).to_owned();
            found.cases.push(Case::new(name, path.clone(), expected));
        }
        found.cases.sort_by_cached_key(|case| {
            (case.expected == Expected::Refusal, names::natural_order(&case.name))
        });
        found
    }
}

/// Such as `tests/01`.
fn is_polygon_test(path: &Path) -> bool {
    let Some((name, folder)) = path.iter().rev().next_tuple() else { return false };
    folder == "tests" && name.as_encoded_bytes().iter().all(u8::is_ascii_digit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(files: &str, wanted: &str) {
        let folder = tempfile::tempdir().unwrap();
        for file in files.split(' ') {
            files::save(&folder.path().join(file), b"").unwrap();
        }
        let describe = |case: Case| match case.expected {
            Expected::Answer(paths) => {
                let mut names =
                    paths.iter().map(|path| path.strip_prefix(&folder).unwrap().display());
                format!("{}={}", case.name, names.join("+"))
            }
            Expected::Refusal => format!("{}=refusal", case.name),
            Expected::WithinLimits => format!("{}=limits", case.name),
            Expected::Missing => format!("{}=missing", case.name),
        };
        let cases = find(folder.path()).unwrap().cases;
        assert_eq!(cases.into_iter().map(describe).join(" ").replace('\\', "/"), wanted);
    }

    #[cfg(unix)]
    #[test]
    fn a_circular_link_repeats_no_case_and_a_broken_one_hides_none() {
        let folder = tempfile::tempdir().unwrap();
        files::save(&folder.path().join("more/a.in"), b"").unwrap();
        for (target, link) in [("..", "more/up"), ("gone", "b.in"), ("gone", ".#c.in")] {
            std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
        }
        let cases = find(folder.path()).unwrap().cases;
        assert_eq!(cases.iter().map(|case| &case.name).join(" "), "b more/a");
    }

    #[test]
    fn layouts() {
        check("10.in 10.out 2.in 2.ans README.md", "2=2.ans 10=10.out");
        check(
            "in/a.in out/a.out in/b.txt out/b.txt in/c.in out/c.in",
            "a=out/a.out b=out/b.txt c=out/c.in",
        );
        check("input/input00.txt output/output00.txt", "input/input00=output/output00.txt");
        check("01 01.a x.in.1 x.out.1", "01=01.a x.in.1=x.out.1");
        check("secret/1.in secret/1.ans A.IN A.OUT", "A.IN=A.OUT secret/1=secret/1.ans");
        check(
            "log-in.in log-out.in log-out.out in/z",
            "log-in=missing log-out=log-out.out z=missing",
        );
        check("refused/a.in z.in z.out snapshots/in.snap", "z=z.out refused/a=refusal");
        check(
            "tests/01 tests/01.a tests/02 statement-sections/english/input.tex \
             statement-sections/english/output.tex",
            "tests/01=tests/01.a tests/02=missing",
        );
        check(
            "limits/a.in limits/b.in limits/b.out more/limits/c.in",
            "limits/a=limits limits/b=limits/b.out more/limits/c=missing",
        );
        check("1.in 1.out 1.ans", "1=1.out+1.ans");
        if cfg!(unix) {
            check("in/0.txt in/0.txt:Zone.Identifier", "0=missing");
        }
    }
}
