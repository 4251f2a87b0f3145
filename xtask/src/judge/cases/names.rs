//! What a file's name says: whether it is an input, and what its answer would be called.
//!
//! A name here is a path below the folder of cases, with `/` between its parts.

use crate::system::excerpt;
use itertools::Itertools;
use std::path::Path;

/// Each word that marks an input, and the words that stand in its place in the answer's name.
const INPUT_WORDS: [(&str, &[&str]); 4] = [
    ("inp", &["out", "ans", "sol"]),
    ("in", &["out", "ans", "sol"]),
    ("input", &["output", "answer"]),
    ("inputs", &["outputs", "answers"]),
];

/// With `/` between its parts, and escapes for what is not UTF-8.
pub fn shown_path(path: &Path) -> String {
    path.iter().map(|part| excerpt::escape(part.as_encoded_bytes())).join("/")
}

/// Whether it is a case even with no answer beside it.
pub fn is_surely_input(file: &str) -> bool {
    let lower = file.to_lowercase();
    let mut parts = lower.rsplit('/');
    let (name, folder) = (parts.next().unwrap_or_default(), parts.next());
    if is_surely_answer(name) || name.ends_with(".md") {
        return false;
    }
    let is_input_word = |word: &str| !answer_words(word).is_empty();
    let mut words = name.trim_end_matches(".txt").rsplit(|letter: char| !letter.is_alphabetic());
    let last_word = words.find(|word| !word.is_empty());
    folder.is_some_and(is_input_word)
        || name.contains(".in.")
        || last_word.is_some_and(is_input_word)
}

pub fn is_surely_answer(file: &str) -> bool {
    file.ends_with(".out") || file.ends_with(".ans")
}

/// Where the answer to `file` may be: its path with `.a` added, or with the word for input changed
/// in its name, its folder or both.
pub fn answer_names(file: &str) -> Vec<String> {
    let parts = runs(file, char::is_alphabetic);
    let marks = (0..parts.len()).rev().filter(|&index| !answer_words(&parts[index]).is_empty());
    let (in_folders, in_name): (Vec<usize>, Vec<usize>) =
        marks.partition(|&index| parts[index..].concat().contains('/'));
    // Only the last mark of each counts: `log-in.in` is no input to `log-out.out`.
    let marks = in_name.first().into_iter().chain(in_folders.first());

    let mut names = vec![format!("{file}.a")];
    for changed in marks.copied().powerset().skip(1) {
        let choices = changed.iter().map(|&index| answer_words(&parts[index]));
        for words in choices.multi_cartesian_product() {
            let mut name = parts.clone();
            for (&index, word) in changed.iter().zip(words) {
                name[index] = word;
            }
            names.push(name.concat());
        }
    }
    names
}

/// In capitals if `word` is. Empty if `word` does not mark an input.
fn answer_words(word: &str) -> Vec<String> {
    let found = INPUT_WORDS.iter().find(|(input, _)| word.eq_ignore_ascii_case(input));
    let is_upper = word.chars().all(char::is_uppercase);
    let answers = found.into_iter().flat_map(|(_, answers)| *answers);
    answers
        .map(|answer| if is_upper { answer.to_uppercase() } else { answer.to_string() })
        .collect()
}

pub fn case_name(file: &str) -> &str {
    file.trim_end_matches(".txt").trim_end_matches(".in").trim_start_matches("in/")
}

/// The last number in a case's name, such as 7 for `0007` or `sample-7`.
pub fn number_in(name: &str) -> Option<u64> {
    let mut numbers = name.rsplit(|character: char| !character.is_ascii_digit());
    numbers.find(|digits| !digits.is_empty())?.parse().ok()
}

/// Sorts `2` before `10`, and numbers before words.
pub fn natural_order(name: &str) -> Vec<(usize, String)> {
    let key = |run: String| {
        if run.starts_with(|first: char| first.is_ascii_digit()) {
            let digits = run.trim_start_matches('0');
            (digits.len(), digits.to_owned())
        } else {
            (usize::MAX, run)
        }
    };
    runs(name, |character| character.is_ascii_digit()).into_iter().map(key).collect()
}

/// Splits the text wherever `class` changes.
fn runs(text: &str, class: fn(char) -> bool) -> Vec<String> {
    let runs = text.chars().chunk_by(|character| class(*character));
    runs.into_iter().map(|(_, run)| run.collect()).collect()
}
