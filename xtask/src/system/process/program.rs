//! A command, and the placeholders in one that the user gave as a list of words.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// An executable and its first arguments, such as `python3 check.py`.
#[derive(Clone, Debug, Hash)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// Where it runs, so that its arguments can name files there.
    pub folder: PathBuf,
}

impl Program {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), arguments: Vec::new(), folder: ".".into() }
    }

    pub fn argument(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.arguments.push(argument.as_ref().into());
        self
    }

    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Puts each value in place of its placeholder, such as `{url}`. No shell sees the result,
    /// so an argument stays one word, whatever the values hold.
    pub fn fill_in(&self, values: &[(&str, &OsStr)]) -> Self {
        let fill = |word: &OsString| word.to_str().map_or(word.clone(), |word| fill(word, values));
        Self { arguments: self.arguments.iter().map(fill).collect(), ..self.clone() }
    }
}

/// In one pass, so that a placeholder inside a value stays text.
fn fill(mut word: &str, values: &[(&str, &OsStr)]) -> OsString {
    let mut filled = OsString::new();
    loop {
        let found = values.iter().filter_map(|(name, value)| Some((word.find(name)?, name, value)));
        let Some((start, name, value)) = found.min() else { break };
        filled.push(&word[..start]);
        filled.push(value);
        word = &word[start + name.len()..];
    }
    filled.push(word);
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_text() {
        let values = [("{url}", OsStr::new("a b?{file};$c")), ("{file}", OsStr::new("{url}.rs"))];
        let program = Program::new("oj").argument("{url}").argument("--x={file},{url},{y}");
        assert_eq!(
            program.fill_in(&values).arguments,
            ["a b?{file};$c", "--x={url}.rs,a b?{file};$c,{y}"]
        );
    }
}
