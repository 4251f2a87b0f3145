//! Whether an output is right, and where it first is not.

use super::{Exit, Job, Limits, excerpt, temporary};
use anyhow::{Context, Result, bail};
use itertools::{EitherOrBoth, Itertools};
use std::path::{Path, PathBuf};

pub enum Comparison {
    /// But for the style of line ends, spaces at the end of a line, and blank lines at the end.
    Exact,
    /// The same, with numbers equal to within this absolute or relative error.
    Within(f64),
    /// Gets the paths of the input, the output and the expected output. Exit status 0 accepts, and
    /// 1 or 2 rejects.
    Checker { command: Vec<String>, folder: PathBuf },
}

impl Comparison {
    pub fn difference(
        &self,
        input: &Path,
        expected: &[u8],
        actual: &[u8],
    ) -> Result<Option<String>> {
        match self {
            Self::Exact if expected == actual => Ok(None),
            Self::Exact => Ok(first_difference(expected, actual, differing_byte)),
            Self::Within(error) => {
                Ok(first_difference(expected, actual, |a, b| differing_number(a, b, *error)))
            }
            Self::Checker { command, folder } => {
                let Some(details) = ask_checker(command, folder, input, [actual, expected])? else {
                    return Ok(None);
                };
                let is_suspect =
                    ask_checker(command, folder, input, [expected, expected])?.is_some();
                let remark = if is_suspect {
                    "\nit rejects the expected output too, so it may be broken"
                } else {
                    ""
                };
                Ok(Some(details + remark))
            }
        }
    }
}

/// The lines that count.
fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    while let [rest @ .., b' ' | b'\r' | b'\n'] = text {
        text = rest;
    }
    std::iter::from_fn(move || {
        let end = text.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(text.len());
        let (mut line, rest) = text.split_at(end);
        let is_over = text.is_empty();
        text = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        while let [shorter @ .., b' '] = line {
            line = shorter;
        }
        (!is_over).then_some(line)
    })
}

/// `differ` gives the byte at which two lines differ, in each.
fn first_difference(
    expected: &[u8],
    actual: &[u8],
    differ: impl Fn(&[u8], &[u8]) -> Option<(usize, usize)>,
) -> Option<String> {
    lines(expected).zip_longest(lines(actual)).enumerate().find_map(|(index, pair)| {
        let at = if let EitherOrBoth::Both(wanted, found) = pair {
            differ(wanted, found)?
        } else {
            (0, 0)
        };
        let (wanted, found) = pair.left_and_right();
        let before = found
            .map_or(0, |line| line[..at.1].iter().filter(|byte| **byte & 0xc0 != 0x80).count());
        let show = |line: Option<&[u8]>, at| {
            line.map_or("(no more lines)".into(), |line| excerpt::around(line, at))
        };
        let (wanted, found) = (show(wanted, at.0), show(found, at.1));
        let width = wanted.chars().count().max(8);
        let place = format!("first difference at line {}, column {}", index + 1, before + 1);
        Some(format!("{place}\n{:width$} | actual\n{wanted:width$} | {found}", "expected"))
    })
}

fn differing_byte(wanted: &[u8], found: &[u8]) -> Option<(usize, usize)> {
    let mut at = wanted.iter().zip(found).take_while(|(a, b)| a == b).count();
    while at > 0 && found.get(at).is_some_and(|byte| byte & 0xc0 == 0x80) {
        at -= 1;
    }
    (wanted != found).then_some((at, at))
}

fn differing_number(wanted: &[u8], found: &[u8], error: f64) -> Option<(usize, usize)> {
    let number = |word: &[u8]| std::str::from_utf8(word).ok()?.parse::<f64>().ok();
    let agree = |wanted: &[u8], found: &[u8]| match (number(wanted), number(found)) {
        (_, Some(found)) if found.is_nan() => false,
        (Some(wanted), Some(found)) if wanted.is_finite() => {
            (wanted - found).abs() <= error * wanted.abs().max(1.0)
        }
        _ => wanted == found,
    };
    let mut at = (0, 0);
    for pair in wanted.split(|byte| *byte == b' ').zip_longest(found.split(|byte| *byte == b' ')) {
        match pair.both().filter(|(wanted, found)| agree(wanted, found)) {
            Some((wanted, found)) => at = (at.0 + wanted.len() + 1, at.1 + found.len() + 1),
            None => return Some((at.0.min(wanted.len()), at.1.min(found.len()))),
        }
    }
    None
}

fn ask_checker(
    command: &[String],
    folder: &Path,
    input: &Path,
    outputs: [&[u8]; 2],
) -> Result<Option<String>> {
    let (program, arguments) = command.split_first().context("the `checker` command is empty")?;
    let (actual, expected) = (temporary(outputs[0])?, temporary(outputs[1])?);
    let paths = [input, actual.path(), expected.path()].map(|path| path.display().to_string());
    let mut job =
        Job::new(program.as_ref(), input, Limits::HELPER).arguments(&[arguments, &paths].concat());
    job.folder = Some(folder.to_owned());
    let run = job.run().context("cannot start the checker")?;
    match (run.fault(&Limits::HELPER), run.exit) {
        (None, _) => Ok(None),
        (_, Exit::Code(1 | 2)) => Ok(Some(format!(
            "the checker rejects it\n{}",
            excerpt::end(&[run.stdout, run.stderr].concat())
        ))),
        (Some(fault), _) => bail!("the checker itself failed: {}", fault.details),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the first difference is, if anywhere.
    fn check(comparison: Comparison, expected: &str, actual: &str) -> Option<String> {
        let difference = comparison
            .difference(Path::new(""), expected.as_bytes(), actual.as_bytes())
            .unwrap()?;
        Some(difference.lines().next().unwrap().replace("first difference at ", ""))
    }

    #[test]
    fn exact() {
        for (expected, actual, place) in [
            ("1 2\n3\n", "1 2  \r\n3", None),
            ("1\n2", "1\r2\r\r \r", None),
            ("", "\n", None),
            ("1\n", "\n1\n", Some("line 1, column 1")),
            ("1\n", " 1\n", Some("line 1, column 1")),
            ("1 2\n", "1  2\n", Some("line 1, column 3")),
            ("1\n", "1\t\n", Some("line 1, column 2")),
            ("1\n\n2\n", "1\n2\n", Some("line 2, column 1")),
            ("1\n2\n", "1\n", Some("line 2, column 1")),
            ("1\n", "\u{feff}1\n", Some("line 1, column 1")),
            ("가나\n", "가난\n", Some("line 1, column 2")),
        ] {
            assert_eq!(check(Comparison::Exact, expected, actual).as_deref(), place, "{actual:?}");
        }
    }

    #[test]
    fn within_a_tolerance() {
        for (expected, actual, passes) in [
            ("x 0.5", "x 0.5000009", true),
            ("1000000", "1000000.9", true),
            ("0.5", "0.500002", false),
            ("0.5", "NaN", false),
            ("NaN", "NaN", false),
            ("inf", "1e308", false),
            ("0.5", "inf", false),
            ("x 1", "y 1", false),
            ("1 2", "1", false),
            ("1", "1 2", false),
        ] {
            assert_eq!(
                check(Comparison::Within(1e-6), expected, actual).is_none(),
                passes,
                "{actual:?}"
            );
        }
    }
}
