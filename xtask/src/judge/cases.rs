//! Finds test cases in a folder, in the layouts that downloaded data comes in.

use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

/// The word in an input's path, and what stands in its place in the answer's.
const WORDS: [(&str, &[&str]); 4] = [
    ("inp", &["out", "ans"]),
    ("in", &["out", "ans", "sol"]),
    ("input", &["output", "answer"]),
    ("inputs", &["outputs", "answers"]),
];

pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Expected,
}

pub enum Expected {
    Answer(PathBuf),
    /// The input lies in a folder named `refused`.
    Refusal,
    Missing,
}

/// In natural order: `2` before `10`.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    let mut files = Vec::new();
    list(folder, "", &mut files)
        .with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let answers =
        |file: &str| answer_names(file).into_iter().filter(|name| folder.join(name).is_file());
    let taken: std::collections::HashSet<String> =
        files.iter().flat_map(|file| answers(file)).collect();
    let case = |file: &String| {
        let expected = match answers(file).next() {
            _ if taken.contains(file) => return None,
            Some(answer) => Expected::Answer(folder.join(answer)),
            None if !is_surely_input(file) => return None,
            None if file.starts_with("refused/") => Expected::Refusal,
            None => Expected::Missing,
        };
        let name = file.trim_end_matches(".txt").trim_end_matches(".in").trim_start_matches("in/");
        Some(Case { name: name.to_owned(), input: folder.join(file), expected })
    };
    Ok(files
        .iter()
        .filter_map(case)
        .sorted_by_key(|it| (matches!(it.expected, Expected::Refusal), natural_key(&it.name)))
        .collect())
}

/// Files that look like answers, and belong to none of `cases`.
pub fn unused_answers(folder: &Path, cases: &[Case]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let _ = list(folder, "", &mut files);
    let used = cases.iter().filter_map(|case| match &case.expected {
        Expected::Answer(path) => Some(path.with_extension("")),
        _ => None,
    });
    let used: std::collections::HashSet<PathBuf> = used.collect();
    let answers = files
        .iter()
        .filter(|it| it.ends_with(".out") || it.ends_with(".ans"))
        .map(|it| folder.join(it));
    answers.filter(|path| !used.contains(&path.with_extension(""))).sorted().collect()
}

/// Paths below `folder`, with `/` between their parts.
fn list(folder: &Path, prefix: &str, files: &mut Vec<String>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name == "snapshots" || name == "__MACOSX" {
            continue;
        }
        if entry.path().is_dir() && prefix.matches('/').count() < 8 {
            list(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else {
            files.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}

/// Whether it is a case even with no answer beside it.
fn is_surely_input(file: &str) -> bool {
    let lower = file.to_lowercase();
    let (name, folder) = (lower.rsplit('/').next().unwrap_or_default(), lower.rsplit('/').nth(1));
    let is_word = |word: &str| WORDS.iter().any(|(it, _)| *it == word);
    let words = name
        .trim_end_matches(".txt")
        .split(|it: char| !it.is_alphabetic())
        .filter(|it| !it.is_empty())
        .collect_vec();
    let is_answer = [".out", ".ans", ".md"].iter().any(|end| name.ends_with(end));
    !is_answer
        && (folder.is_some_and(is_word)
            || name.contains(".in.")
            || words.last().is_some_and(|it| is_word(it)))
}

/// Where the answer to `file` may be: its path with the word for input changed in its ending, its
/// folder or both, or with `.a` added.
fn answer_names(file: &str) -> Vec<String> {
    let parts = runs(file, |it| it.is_alphabetic());
    let choices = |part: &String| {
        let others = WORDS
            .iter()
            .filter(|(word, _)| part.eq_ignore_ascii_case(word))
            .flat_map(|(_, others)| *others);
        let is_upper = part.chars().all(char::is_uppercase);
        others.map(|it| if is_upper { it.to_uppercase() } else { (*it).to_owned() }).collect_vec()
    };
    let places = (0..parts.len()).rev().filter(|&at| !choices(&parts[at]).is_empty());
    // In the file's own name only the last word counts: `log-in.in` is no input to `log-out.out`.
    let (in_folders, in_name): (Vec<_>, Vec<_>) =
        places.partition(|&at| parts[at..].concat().contains('/'));
    let places = in_name.into_iter().take(1).chain(in_folders.into_iter().take(1)).collect_vec();
    let mut names = vec![format!("{file}.a")];
    for changed in places.iter().copied().powerset().skip(1) {
        for words in changed.iter().map(|&at| choices(&parts[at])).multi_cartesian_product() {
            let mut parts = parts.clone();
            changed.iter().zip(words).for_each(|(&at, word)| parts[at] = word);
            names.push(parts.concat());
        }
    }
    names
}

fn natural_key(name: &str) -> Vec<(usize, String)> {
    let key = |run: String| match run.trim_start_matches('0') {
        digits if run.starts_with(|it: char| it.is_ascii_digit()) => {
            (digits.len(), digits.to_owned())
        }
        _ => (usize::MAX, run),
    };
    runs(name, |it| it.is_ascii_digit()).into_iter().map(key).collect()
}

fn runs(text: &str, class: fn(&char) -> bool) -> Vec<String> {
    text.chars().chunk_by(class).into_iter().map(|(_, run)| run.collect()).collect()
}

/// A file as a judge would hold it: UTF-8 with LF and no byte order mark, however it was saved.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let decode = |text: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(
            &text.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect_vec(),
        )
        .into_bytes()
    };
    let text = match &bytes[..] {
        [0xff, 0xfe, text @ ..] => decode(text, u16::from_le_bytes),
        [0xfe, 0xff, text @ ..] => decode(text, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, text @ ..] => text.to_vec(),
        _ => bytes,
    };
    if !text.contains(&b'\r') {
        return Ok(text);
    }
    let is_kept = |at: &usize| !text[*at..].starts_with(b"\r\n");
    Ok((0..text.len()).filter(is_kept).map(|at| text[at]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(files: &str, wanted: &str) {
        let folder = tempfile::tempdir().unwrap();
        for file in files.split(' ') {
            crate::files::save(&folder.path().join(file), b"").unwrap();
        }
        let describe = |case: Case| match case.expected {
            Expected::Answer(path) => {
                format!("{}={}", case.name, path.strip_prefix(folder.path()).unwrap().display())
            }
            Expected::Refusal => format!("{}=refusal", case.name),
            Expected::Missing => format!("{}=missing", case.name),
        };
        assert_eq!(
            find(folder.path()).unwrap().into_iter().map(describe).join(" ").replace('\\', "/"),
            wanted
        );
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
    }
}
