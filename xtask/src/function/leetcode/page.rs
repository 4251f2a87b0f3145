//! Reads the examples in the text of a LeetCode page, in English or Chinese.
//!
//! ```text
//! Example 1:
//! Input: words = ["a, b"], k = 2
//! Output: [1,2]
//! Explanation: ..
//! ```

use super::labels::{self, EQUALS_SIGNS, EXPECTED, EXPLANATION, OUTPUT, Section};
use super::labels::{after_label, after_word, is_decoration, is_padding, split_name};
use super::prose;
use crate::function::design;
use crate::function::examples::{Example, Examples};
use crate::function::literal::{self, COMMAS};
use crate::function::signature::{Signature, plain_name};
use crate::function::types::Type;
use crate::function::value::{Value, excerpt};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

const OWN_DRIVER: &str = "the problem may need the site's own driver";

/// A value as the page writes it, with the name before its `=`.
#[derive(Debug)]
struct Pair<'a> {
    name: Option<&'a str>,
    text: &'a str,
}

pub fn read(page: &str, signature: &Signature) -> Result<Examples> {
    let mut cases = Vec::new();
    for (index, section) in labels::sections(page).iter().enumerate() {
        let place = || format!("example {} (line {})", index + 1, section.first_line);
        cases.push(read_example(section, signature).with_context(place)?);
    }
    ensure!(
        !cases.is_empty(),
        "found no example; wanted the page's text, with `Input:` and `Output:`"
    );
    let any_order = prose::any_order(page, signature);
    Ok(Examples { cases, any_order, warnings: Vec::from_iter(prose::warning(page)) })
}

fn read_example(section: &Section, signature: &Signature) -> Result<Example> {
    let (arguments, output) = split_input(section.after_input.context("it has no `Input:`")?)?;
    let answer = find_answer(output)?;
    let (arguments, answer) = if signature.is_design() {
        read_calls(&arguments, answer.text, signature)?
    } else {
        (read_arguments(&arguments, signature)?, read_answer(&answer, signature)?)
    };
    let input = arguments.iter().map(|argument| format!("{argument:#}\n")).collect();
    Ok(Example { input, answer: format!("{answer:#}\n") })
}

/// The value that follows `Output:`.
fn find_answer(output: &str) -> Result<Pair<'_>> {
    ensure!(after_label(output, EXPLANATION).is_none(), "its output is empty");
    let (answer, rest) = split_pair(output).context("its output is no value")?;
    // In the site's report of a run, `Output` is the user's own answer, and the right one follows.
    if let Some(expected) = after_label(rest, EXPECTED) {
        return Ok(split_pair(expected).context("what it expects is no value")?.0);
    }
    let remark = rest.lines().next().unwrap_or_default().trim_matches(is_decoration);
    let is_remark = ["", ".", "。"].contains(&remark)
        || remark.starts_with(['(', '（'])
        || remark.starts_with("//")
        || after_word(remark, EXPLANATION).is_some();
    ensure!(is_remark, "`{}` follows its output, which must be one value", excerpt(remark));
    Ok(answer)
}

/// The pairs up to `Output:`, and what follows that.
fn split_input(mut text: &str) -> Result<(Vec<Pair<'_>>, &str)> {
    let mut pairs = Vec::new();
    loop {
        let is_gap =
            |next: char| is_padding(next) || COMMAS.contains(&next) || ";；.。".contains(next);
        text = text.trim_start_matches(is_gap);
        if let Some(output) = after_label(text, OUTPUT) {
            return Ok((pairs, output));
        }
        ensure!(
            !text.is_empty() && after_label(text, EXPLANATION).is_none(),
            "it has no `Output:`"
        );
        let (pair, rest) = split_pair(text)
            .with_context(|| format!("cannot read a value at `{}`", excerpt(text)))?;
        pairs.push(pair);
        text = without_remark(rest);
    }
}

/// Passes over a remark such as the `(0b10)` after a `2`.
fn without_remark(text: &str) -> &str {
    let inside = text.trim_start_matches(' ').strip_prefix(['(', '（']);
    let remark = inside.and_then(|inside| inside.split_once([')', '）']));
    remark.filter(|(remark, _)| !remark.contains('\n')).map_or(text, |(_, rest)| rest)
}

/// The pair at the start of `text`, and what follows it.
fn split_pair(text: &str) -> Option<(Pair<'_>, &str)> {
    let text = text.trim_start_matches(is_padding);
    let (name, after_name) = split_name(text);
    let (name, value) = match after_name.strip_prefix(EQUALS_SIGNS).or(after_name.strip_prefix(':'))
    {
        Some(value) => (Some(name), value.trim_start_matches(is_padding)),
        None => (None, text),
    };
    let (text, rest) = literal::split_value(value)?;
    Some((Pair { name, text: text.trim_end_matches('`') }, rest))
}

/// Values go by name. Users may call the parameters what they like, so the rest go in order.
fn read_arguments(pairs: &[Pair], signature: &Signature) -> Result<Vec<Value>> {
    if pairs.len() != signature.parameters.len() {
        let found = pairs.iter().map(|pair| excerpt(pair.name.unwrap_or(pair.text))).join("`, `");
        bail!(
            "its input has `{}`, which does not fit `{signature}`; {OWN_DRIVER}",
            excerpt(&found)
        );
    }
    let position_of = |name: &str| {
        let is_named =
            |pair: &&Pair| pair.name.is_some_and(|own| plain_name(own) == plain_name(name));
        pairs.iter().positions(|pair| is_named(&pair)).exactly_one().ok()
    };
    let named = signature.parameters.iter().map(|each| position_of(&each.name)).collect_vec();
    let mut free = (0..pairs.len()).filter(|&at| !named.contains(&Some(at)));
    let positions = named.iter().filter_map(|at| at.or_else(|| free.next()));
    let mut arguments = Vec::new();
    for (parameter, position) in signature.parameters.iter().zip(positions) {
        let argument = literal::parse(pairs[position].text, &parameter.kind);
        arguments.push(argument.with_context(|| format!("argument `{}`", parameter.name))?);
    }
    Ok(arguments)
}

fn read_answer(answer: &Pair, signature: &Signature) -> Result<Value> {
    if let (Some(name), Some(position)) = (answer.name, signature.answer_position()) {
        let own = &signature.parameters[position].name;
        ensure!(
            plain_name(name) == plain_name(own),
            "its output is `{name}`, not `{own}`; {OWN_DRIVER}"
        );
    }
    literal::parse(answer.text, signature.answer_type()).context("its output")
}

fn read_calls(pairs: &[Pair], output: &str, signature: &Signature) -> Result<(Vec<Value>, Value)> {
    let [names, arguments] = pairs else {
        bail!("its input is not a list of calls and a list of their arguments; {OWN_DRIVER}");
    };
    // Each call has types of its own, so none is assumed.
    let [names, arguments, output] =
        [names.text, arguments.text, output].map(|text| literal::to_json(text, &Type::Unit));
    let calls = design::parse_calls(format!("{names}\n{arguments}").as_bytes(), signature)?;
    Ok((design::input_values(&calls), Value::List(design::parse_results(&output, &calls)?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::function::leetcode::signature_of;

    const PLAIN: &str = "fn f(word_list: Vec<String>, k: i32) -> Vec<f64> {}";
    const DESIGN: &str =
        "struct Tally; impl Tally { fn new() -> Self {} fn add_to(&self, c: char) -> bool {} }";

    fn fixtures(code: &str, page: &str) -> String {
        match Examples::read(page, &signature_of(code)) {
            Ok(examples) => examples
                .cases
                .iter()
                .map(|case| format!("{}{}", case.input, case.answer))
                .join("\n"),
            Err(error) => format!("{error:#}"),
        }
    }

    #[test]
    fn every_form_of_a_page_gives_the_same_fixtures() {
        for page in [
            "Input is sorted.\nExample 1:\n\nInput: wordList = [\"], k = 1\", \"Output: 3\"], k = -2\nOutput: [0.50000]\nExplanation: k = 3.\n",
            "\u{feff}示例 1：\r\n输入：k = -2，wordList =\u{a0}[\"], k = 1\",\r\n  \"Output: 3\"]\r\n\r\n输出：[0.5]\r\n解释：略",
            "**Input:** `other = ['], k = 1', 'Output: 3'], n = -2` **Output:** `[0.5]`",
            "A picture of plums\u{fffc}In\u{ad}put：k\u{3000}＝ -2，other ＝ [\"], k = 1\",\"Output: 3\"]\nOutput：[0.5]",
            "Input\nwordList =\n[\"], k = 1\",\"Output: 3\"]\nk =\n-2\nOutput\n[7]\nExpected\n[0.5]",
            "Input:\n[\"], k = 1\",\"Output: 3\"]\n-2 (minus two).\nOutput:\n[0.5] (a half)",
        ] {
            assert_eq!(
                fixtures(PLAIN, page),
                "[\"], k = 1\",\"Output: 3\"]\n-2\n[0.50000]\n",
                "{page}"
            );
        }
        let page = "Input\n[\"Tally\", \"addTo\"]\n[[], [\"x\"]]\nOutput\n[null, true]";
        assert_eq!(fixtures(DESIGN, page), "[\"Tally\",\"addTo\"]\n[[],[\"x\"]]\n[null,true]\n");
    }

    #[test]
    fn an_example_need_not_begin_a_line() {
        let page = "The input: a list.\nInput: a = [], k = 1\nOutput: [1]\n\
            Example 2: Input: a = [], k = 2 Output: [2] Explanation: two. \
            Example 3: Input: [], 3 Output: [3]";
        let wanted = "[]\n1\n[1.00000]\n\n[]\n2\n[2.00000]\n\n[]\n3\n[3.00000]\n";
        assert_eq!(fixtures(PLAIN, page), wanted);
    }

    #[test]
    fn a_faulty_example_is_named() {
        let first = "Example 1:\nInput: a = [], k = 1\nOutput: []\n";
        for (second, wanted) in [
            ("Example 2:\nsee the picture", "it has no `Input:`"),
            ("Example 2: see the picture", "it has no `Input:`"),
            ("Input: a = [], k = 1\nOutput:\nExplanation: [1]", "its output is empty"),
            ("Inptu: a = [], k = 1\nOutput: []", "it has no `Input:`"),
            ("Input: a = [], k = 1\nExplanation: none", "it has no `Output:`"),
            ("Input: a = [\"x], k = 1\nOutput: []", "cannot read a value"),
            ("Input: a = [], k = 1, pos = 0\nOutput: []", "its input has `a`, `k`, `pos`"),
            ("Input: a = [], k = 0.5\nOutput: []", "argument `k`: wanted i32"),
            ("Input: a = [], k = 1\nOutput: [1] or [2]", "`or [2]` follows its output"),
        ] {
            let error = fixtures(PLAIN, &format!("{first}{second}"));
            assert!(error.starts_with("example 2 (line ") && error.contains(wanted), "{error}");
        }
    }
}
