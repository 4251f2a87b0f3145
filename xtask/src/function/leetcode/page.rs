//! Reads the examples in the text of a LeetCode page, in English or Chinese.
//!
//! ```text
//! Example 1:
//! Input: words = ["a, b"], k = 2
//! Output: [1,2]
//! Explanation: ..
//! ```

use super::prose;
use crate::function::design;
use crate::function::examples::{Example, Examples};
use crate::function::literal::{self, COMMAS};
use crate::function::signature::{Signature, plain_name};
use crate::function::types::Type;
use crate::function::value::{Value, excerpt};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

const HEADING: &[&str] = &["example", "示例", "样例"];
const INPUT: &[&str] = &["input", "输入"];
const OUTPUT: &[&str] = &["output", "输出"];
const EXPLANATION: &[&str] = &["explanation", "解释", "说明"];

/// What Markdown may put around a label or a value.
const DECORATION: [char; 6] = [' ', '\t', '*', '`', '>', '#'];
const COLONS: [char; 2] = [':', '：'];
const OWN_DRIVER: &str = "the problem may need the site's own driver";

/// A value as the page writes it, with the name before its `=`.
#[derive(Debug)]
struct Pair<'a> {
    name: Option<&'a str>,
    text: &'a str,
}

pub fn read(page: &str, signature: &Signature) -> Result<Examples> {
    let mut cases = Vec::new();
    for (index, (line, text)) in sections(page).into_iter().enumerate() {
        let example = read_example(text, signature);
        cases.push(example.with_context(|| format!("example {} (line {line})", index + 1))?);
    }
    ensure!(
        !cases.is_empty(),
        "found no example; wanted the page's text, with `Input:` and `Output:`"
    );
    let any_order = prose::any_order(page, signature);
    Ok(Examples { cases, any_order, warnings: Vec::from_iter(prose::warning(page)) })
}

/// The text of each example, with its first line's number. Any label that comes out of turn begins
/// a new one, so that an example that has lost a label is not taken for the end of the one above.
fn sections(page: &str) -> Vec<(usize, &str)> {
    let mut starts = Vec::new();
    let (mut offset, mut last_step) = (0, None);
    for (index, line) in page.split_inclusive('\n').enumerate() {
        let steps = [
            is_heading(line),
            after_label(line, INPUT).is_some(),
            after_label(line, OUTPUT).is_some(),
        ];
        if let Some(step) = steps.iter().position(|&is_there| is_there) {
            if last_step.is_none_or(|last| step <= last) {
                starts.push((index + 1, offset));
            }
            last_step = Some(step);
        }
        offset += line.len();
    }
    let ends = starts.iter().skip(1).map(|&(_, start)| start).chain([page.len()]);
    starts.iter().zip(ends).map(|(&(line, start), end)| (line, &page[start..end])).collect()
}

/// Such as `Example 2:`. A bare `Example:` also brings in mere illustrations.
fn is_heading(line: &str) -> bool {
    after_word(line, HEADING).is_some_and(|rest| {
        let number = rest.trim().trim_end_matches(DECORATION).trim_end_matches(COLONS);
        number.trim_matches(DECORATION).parse::<u8>().is_ok()
    })
}

fn after_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text = text.trim_start().trim_start_matches(DECORATION);
    let starts =
        |word: &&&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    Some(text[words.iter().find(starts)?.len()..].trim_start_matches(DECORATION))
}

/// What follows `Input:`. Design problems leave the colon out.
fn after_label<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let rest = after_word(text, words)?;
    let stands_alone = rest.is_empty() || rest.starts_with(['\n', '[']);
    rest.strip_prefix(COLONS).or(stands_alone.then_some(rest))
}

fn read_example(text: &str, signature: &Signature) -> Result<Example> {
    let mut line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at));
    let input = line_starts.find_map(|at| after_label(&text[at..], INPUT));
    let (arguments, output) = split_input(input.context("it has no `Input:`")?)?;
    let (answer, rest) = split_pair(output).context("its output is no value")?;
    let remark = rest.lines().next().unwrap_or_default().trim_matches(DECORATION);
    let is_remark = ["", ".", "。"].contains(&remark)
        || remark.starts_with(['(', '（'])
        || remark.starts_with("//")
        || after_word(remark, EXPLANATION).is_some();
    ensure!(is_remark, "`{}` follows its output, which must be one value", excerpt(remark));

    let (arguments, answer) = if signature.is_design() {
        read_calls(&arguments, answer.text, signature)?
    } else {
        (read_arguments(&arguments, signature)?, read_answer(&answer, signature)?)
    };
    let input = arguments.iter().map(|argument| format!("{argument:#}\n")).collect();
    Ok(Example { input, answer: format!("{answer:#}\n") })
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

/// Such as the `(0b10)` after a `2`.
fn without_remark(text: &str) -> &str {
    let inside = text.trim_start_matches(' ').strip_prefix(['(', '（']);
    let remark = inside.and_then(|inside| inside.split_once([')', '）']));
    remark.filter(|(remark, _)| !remark.contains('\n')).map_or(text, |(_, rest)| rest)
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || DECORATION.contains(&character)
}

fn split_pair(text: &str) -> Option<(Pair<'_>, &str)> {
    let text = text.trim_start_matches(is_padding);
    let after_name =
        text.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || next == '_');
    let name = &text[..text.len() - after_name.len()];
    let (name, value) = match after_name.trim_start_matches(DECORATION).strip_prefix(['=', ':']) {
        Some(value) => (Some(name), value.trim_start_matches(is_padding)),
        None => (None, text),
    };
    let (text, rest) = literal::split_value(value)?;
    Some((Pair { name, text: text.trim_end_matches('`') }, rest))
}

/// Values go by name if every parameter is named, and otherwise in order.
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
    let by_name: Option<Vec<usize>> =
        signature.parameters.iter().map(|parameter| position_of(&parameter.name)).collect();
    let positions = by_name.unwrap_or((0..pairs.len()).collect());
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
    fn a_faulty_example_is_named() {
        let first = "Example 1:\nInput: a = [], k = 1\nOutput: []\n";
        for (second, wanted) in [
            ("Example 2:\nsee the picture", "it has no `Input:`"),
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
