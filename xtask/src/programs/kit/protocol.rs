//! What xtask asks of a kit, and how the kit answers. `xtask/kit/src/kit.rs` is the other end.

use anyhow::{Context, Result};
use itertools::Itertools;
use std::io::BufRead;

/// The exit status for a part that the solver has not supplied.
pub const MISSING_PART: i32 = 3;
/// What a kit says to a request that is newer than its judge-kit.
pub const UNKNOWN_REQUEST: &str = "this program is run by";

/// Has the generator make an input from given choices, which go to its stdin.
#[derive(Clone, Copy, Debug)]
pub struct Replay<'a> {
    pub choices: &'a [u64],
    /// When the choices are used up, random ones from this seed follow, or else zeros.
    pub seed: Option<u64>,
    /// The generator fails if it wants more.
    pub most_choices: usize,
}

/// Asks for a small input. `growth`, from 0 to 1, is how large it may be.
pub fn generate_request(seed: u64, growth: f64) -> String {
    format!("generate {seed} {growth}")
}

/// An input, and the generator's choices that made it.
#[derive(Debug, PartialEq)]
pub struct Generated {
    pub choices: Vec<u64>,
    pub input: Vec<u8>,
}

impl Generated {
    pub fn parse(reply: &[u8]) -> Result<Self> {
        let (choices, input) = split_input(reply, "choices:")?;
        Ok(Self { choices: choices.split_whitespace().map(str::parse).try_collect()?, input })
    }
}

/// Each follows a line with its length. One that is cut short is left out.
pub fn split_replies(mut rest: &[u8]) -> Vec<Vec<u8>> {
    let next_reply = || {
        let length = (&mut rest).lines().next()?.ok()?.parse().ok()?;
        rest.split_off(..length).map(<[u8]>::to_vec)
    };
    std::iter::from_fn(next_reply).collect()
}

/// A generator's reply is `label` and some facts on one line, then the input.
pub fn split_input(reply: &[u8], label: &str) -> Result<(String, Vec<u8>)> {
    let rest = reply.strip_prefix(label.as_bytes());
    let parts = rest.and_then(|rest| rest.splitn(2, |&byte| byte == b'\n').collect_tuple());
    let (facts, input) =
        parts.context("the generator must write to its `Writer`, and not print")?;
    Ok((String::from_utf8_lossy(facts).into_owned(), input.to_vec()))
}

#[derive(Debug, PartialEq)]
pub struct Workload {
    /// Its place in the kit's list.
    pub(super) index: usize,
    pub name: String,
    pub judged: bool,
    pub piped: bool,
    /// Whether the reference can answer it.
    pub has_reference: bool,
    /// Whether the kit has a program to time in place of the bundle.
    pub has_variant: bool,
    pub baseline: Option<String>,
}

impl Workload {
    /// The reply has a line for each, of seven fields with tabs between them.
    pub fn parse_list(reply: &[u8]) -> Result<Vec<Self>> {
        let mut workloads = Vec::new();
        for (index, line) in String::from_utf8_lossy(reply).lines().enumerate() {
            workloads.push(Self::parse(index, line).with_context(|| {
                format!("the kit printed {line:?} among its workloads; use `eprintln!` in a kit")
            })?);
        }
        Ok(workloads)
    }

    fn parse(index: usize, line: &str) -> Option<Self> {
        let [name, judged, piped, has_reference, _unused, baseline, has_variant] =
            line.split('\t').collect_array()?;
        Some(Self {
            index,
            name: name.to_owned(),
            judged: judged.parse().ok()?,
            piped: piped.parse().ok()?,
            has_reference: has_reference.parse().ok()?,
            has_variant: has_variant.parse().ok()?,
            baseline: (!baseline.is_empty()).then(|| baseline.to_owned()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generated_input_follows_its_choices() {
        let generated = Generated::parse(b"choices: 1 20\n7\n\xff").unwrap();
        assert_eq!(generated, Generated { choices: vec![1, 20], input: b"7\n\xff".to_vec() });
        for reply in ["", "7\nchoices: 1\n", "choices: x\n", "choices: 1"] {
            assert!(Generated::parse(reply.as_bytes()).is_err(), "{reply:?}");
        }
    }

    #[test]
    fn only_whole_replies_are_taken() {
        assert_eq!(split_replies(b"3\na\nb1\nc5\ncut"), [&b"a\nb"[..], b"c"]);
    }

    #[test]
    fn a_line_that_is_no_workload_is_an_error() {
        let line = "big one\ttrue\tfalse\ttrue\t\tsmall\ttrue\n";
        let [_, second] = &Workload::parse_list(line.repeat(2).as_bytes()).unwrap()[..] else {
            panic!("there are two lines");
        };
        assert_eq!((second.index, second.judged, second.piped), (1, true, false));
        assert_eq!(second.baseline.as_deref(), Some("small"));
        assert!(second.has_variant);
        let not_a_bool = "a\tyes\tfalse\ttrue\t\t\tfalse\n";
        let too_long = "a\ttrue\tfalse\ttrue\t\t\tfalse\t\n";
        for bad in ["hello\n", "\n", not_a_bool, too_long] {
            let error = Workload::parse_list(format!("{line}{bad}").as_bytes()).unwrap_err();
            assert!(error.to_string().contains("the kit printed"), "{error}");
        }
    }
}
