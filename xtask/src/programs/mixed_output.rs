//! Tells whether a wrong answer may come from `println!` overtaking judge-io's buffered writer.
//!
//! The program cannot notice that itself, since nothing tells it of a `println!`.

use crate::judge::shared_start;
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};

pub const ADVICE: &str = "`println!` overtakes what judge-io's `Writer` has buffered; \
                          write everything with one of them, as in `writeln!(output, ..)`";

/// Whether `output` has the characters of `answer`, whatever their order and the blanks.
pub fn is_rearranged(output: &[u8], answer: &[u8]) -> bool {
    let counts = |text: &[u8]| {
        let mut counts = [0_usize; 256];
        for &byte in text.iter().filter(|byte| !byte.is_ascii_whitespace()) {
            counts[usize::from(byte)] += 1;
        }
        counts
    };
    let shared = shared_start(output, answer);
    counts(&output[shared..]) == counts(&answer[shared..])
}

/// Whether a bundle prints both ways. It has the `Writer` only if it uses it.
pub fn is_in(bundle: &str) -> bool {
    let words = words(bundle.parse().unwrap_or_default());
    let has = |first: &str, second: &str| {
        words.iter().tuple_windows().any(|(one, other)| one == first && other == second)
    };
    // The writer of `run_interactive` keeps nothing back.
    let buffers =
        has("mod", "judge_io") && has("struct", "Writer") && !has("fn", "run_interactive");
    buffers && (has("print", "!") || has("println", "!"))
}

fn words(code: TokenStream) -> Vec<String> {
    let of_token = |token| match token {
        TokenTree::Group(group) => words(group.stream()),
        _ => vec![token.to_string()],
    };
    code.into_iter().flat_map(of_token).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_call_beside_the_buffered_writer_counts() {
        let buffered = "mod judge_io { struct Writer; }";
        for (library, body, expected) in [
            (buffered, "println!()", true),
            (buffered, "if true { std::print!(\"a\") }", true),
            (buffered, "eprintln!(\"println!\"); x.print(output) /* println!() */", false),
            ("mod judge_io { struct Reader; }", "println!()", false),
            ("struct Writer;", "println!()", false),
            ("mod judge_io { struct Writer; fn run_interactive() {} }", "println!()", false),
        ] {
            assert_eq!(is_in(&format!("fn main() {{ {body} }} {library}")), expected, "{body}");
        }
    }

    #[test]
    fn a_rearranged_output_lacks_nothing_and_adds_nothing() {
        assert!(is_rearranged(b"7\nCase 1: ", b"Case 1: 7\r\n"));
        assert!(!is_rearranged(b"8\nCase 1: ", b"Case 1: 7\n"));
        assert!(!is_rearranged(b"1 1 2", b"1 2 2"));
    }
}
