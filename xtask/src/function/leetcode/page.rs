//! Reads the examples in the text of a LeetCode page or of its report of a run, in English or Chinese.
//!
//! ```text
//! Example 1:
//! Input: words = ["a, b"], k = 2
//! Output: [1,2]
//! Explanation: ..
//! ```

use super::labels::{self, EQUALS_SIGNS, EXPECTED, OUTPUT, PROSE, STDOUT, Section};
use super::labels::{
    after_label, after_word, is_decoration, is_padding, split_name, starts_with_value,
};
use super::prose;
use crate::function::calls::{Calls, parse_arguments};
use crate::function::examples::Examples;
use crate::function::literal::{self, COMMAS};
use crate::function::signature::{Signature, has_name};
use crate::function::types::Type;
use crate::function::value::Value;
use crate::system::excerpt;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

const OWN_DRIVER: &str = "the problem may need the site's own driver";

const UNSURE_OUTPUT: &str = "its `Output` may be your own answer, as in a report, and no single \
    `Expected` follows; paste the report whole, or put `Example 1:` above an example whose output is right";

/// In lower case.
const REPORT_HEADINGS: [&str; 4] =
    ["wrong answer", "testcases passed", "解答错误", "通过的测试用例"];

/// A value as the page writes it, with the name before its `=`.
#[derive(Debug)]
struct NamedText<'a> {
    name: Option<&'a str>,
    text: &'a str,
}

pub fn read(page: &str, signature: &Signature) -> Result<Examples> {
    let text = labels::without_buttons(page);
    let has_report = REPORT_HEADINGS.iter().any(|words| page.to_lowercase().contains(words));
    let mut examples = prose::read(page, signature);
    for (number, section) in (1..).zip(labels::sections(&text)) {
        let place = || format!("example {number} (line {})", section.first_line);
        let (arguments, answer) =
            read_example(&section, has_report, signature).with_context(place)?;
        let arguments = arguments.iter().map(|argument| format!("{argument:#}"));
        examples.add(arguments.collect(), format!("{answer:#}"));
    }
    ensure!(
        !examples.cases.is_empty(),
        "found no example; wanted the page's text, with `Input:` and `Output:`"
    );
    Ok(examples)
}

fn read_example(
    section: &Section,
    has_report: bool,
    signature: &Signature,
) -> Result<(Vec<Value>, Value)> {
    let (arguments, rest) = split_input(section.after_input.context("it has no `Input:`")?)?;
    let answer = find_answer(rest, section.has_heading, has_report)?;
    if signature.is_design() {
        return read_calls(&arguments, answer.text, signature);
    }
    Ok((read_arguments(&arguments, signature)?, read_answer(&answer, signature)?))
}

/// In a report, `Output` is the user's own answer. So it counts only in what is surely an example
/// of the problem's: one that has a heading or prose below it, or is as plain as `Output: 3`.
fn find_answer(text: &str, has_heading: bool, has_report: bool) -> Result<NamedText<'_>> {
    let lines = std::iter::successors(Some(text), |text| Some(text.split_once('\n')?.1));
    let lines = lines.filter(|line| !line.trim_start_matches(is_decoration).starts_with('\n'));
    let is_stdout = lines.clone().any(|line| after_label(line, STDOUT).is_some());
    let prose = lines.clone().find(|line| !is_stdout && after_label(line, PROSE).is_some());
    let above_prose = lines.clone().take_while(|line| Some(*line) != prose);
    let expected = above_prose.filter_map(|line| after_label(line, EXPECTED)).at_most_one();
    if let Some(expected) = expected.ok().context(UNSURE_OUTPUT)? {
        let (answer, rest) = split_answer(expected)?;
        ensure!(!starts_with_value(rest.trim_start()), "it expects more than one value");
        return Ok(answer);
    }
    let output = after_label(text, OUTPUT).filter(|_| !is_stdout).context(UNSURE_OUTPUT)?;
    let (answer, rest) = split_answer(output)?;
    let is_on_its_line = !output.trim_start_matches(is_decoration).starts_with('\n');
    let below = rest.split_once('\n').unwrap_or_default().1;
    let is_plain = is_on_its_line && !below.split([' ', '\n', ':', '：']).any(starts_with_value);
    let names_expected = lines.flat_map(|line| after_word(line, EXPECTED)).next().is_some();
    let has_prose = after_label(below, PROSE).is_some() && !names_expected;
    ensure!(has_heading || !has_report && (has_prose || is_plain), UNSURE_OUTPUT);
    Ok(answer)
}

/// The one value that follows a label, and the text after it.
fn split_answer(text: &str) -> Result<(NamedText<'_>, &str)> {
    ensure!(after_label(text, PROSE).is_none(), "its output is empty");
    let (answer, rest) = split_pair(text).context("its output is no value")?;
    let remark = rest.lines().next().unwrap_or_default().trim_matches(is_decoration);
    let is_remark = ["", ".", "。"].contains(&remark)
        || remark.starts_with(['(', '（'])
        || remark.starts_with("//")
        || after_word(remark, PROSE).next().is_some();
    ensure!(is_remark, "`{}` follows its output, which must be one value", excerpt::brief(remark));
    Ok((answer, rest))
}

/// The values up to the next label, and the text from there on.
fn split_input(mut text: &str) -> Result<(Vec<NamedText<'_>>, &str)> {
    let mut pairs = Vec::new();
    loop {
        let is_gap =
            |next: char| is_padding(next) || COMMAS.contains(&next) || ";；.。".contains(next);
        text = text.trim_start_matches(is_gap);
        if [OUTPUT, STDOUT, EXPECTED].iter().any(|label| after_label(text, label).is_some()) {
            return Ok((pairs, text));
        }
        ensure!(!text.is_empty() && after_label(text, PROSE).is_none(), "it has no `Output:`");
        let (pair, rest) = split_pair(text)
            .with_context(|| format!("cannot read a value at `{}`", excerpt::brief(text)))?;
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
fn split_pair(text: &str) -> Option<(NamedText<'_>, &str)> {
    let text = text.trim_start_matches(is_padding);
    let (name, after_name) = split_name(text);
    let (name, value) = match after_name.strip_prefix(EQUALS_SIGNS).or(after_name.strip_prefix(':'))
    {
        Some(value) => (Some(name), value.trim_start_matches(is_padding)),
        None => (None, text),
    };
    let (text, rest) = literal::split_value(value)?;
    Some((NamedText { name, text: text.trim_end_matches('`') }, rest))
}

/// Values go by name. Users may call the parameters what they like, so the rest go in order.
fn read_arguments(pairs: &[NamedText], signature: &Signature) -> Result<Vec<Value>> {
    let found = pairs.iter().map(|pair| pair.name.unwrap_or(pair.text));
    ensure!(
        pairs.len() == signature.parameters.len(),
        "its input has `{}`, which does not fit `{signature}`; {OWN_DRIVER}",
        excerpt::brief(found.format("`, `"))
    );
    let names = pairs.iter().map(|pair| pair.name.unwrap_or_default()).collect_vec();
    let named = signature.positions_among(&names);
    let mut free = (0..pairs.len()).filter(|&at| !named.contains(&Some(at)));
    let positions = named.iter().filter_map(|at| at.or_else(|| free.next()));
    let mut arguments = Vec::new();
    for (parameter, position) in signature.parameters.iter().zip(positions) {
        let argument = literal::parse(pairs[position].text, &parameter.kind);
        arguments.push(argument.with_context(|| format!("argument `{}`", parameter.name))?);
    }
    Ok(arguments)
}

fn read_answer(answer: &NamedText, signature: &Signature) -> Result<Value> {
    if let (Some(name), Some(position)) = (answer.name, signature.answer_position()) {
        let own = &signature.parameters[position].name;
        ensure!(has_name(name, own), "its output is `{name}`, not `{own}`; {OWN_DRIVER}");
    }
    literal::parse(answer.text, signature.answer_type()).context("its output")
}

fn read_calls(
    pairs: &[NamedText],
    output: &str,
    signature: &Signature,
) -> Result<(Vec<Value>, Value)> {
    let [names, arguments] = pairs else {
        bail!("its input is not a list of calls and a list of their arguments; {OWN_DRIVER}");
    };
    // Each call has types of its own, so none is assumed.
    let [names, arguments, output] =
        [names.text, arguments.text, output].map(|text| literal::to_json(text, &Type::Unit));
    let input = format!("{names}\n{arguments}").into_bytes();
    let results = Calls::parse(&input, signature)?.parse_answers(output.as_bytes())?;
    Ok((parse_arguments(&input, signature)?, Value::List(results)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::function::leetcode::signature_of;

    const PLAIN: &str = "fn f(word_list: Vec<String>, k: i32) -> Vec<f64> {}";
    const DESIGN: &str =
        "struct Tally; impl Tally { fn new() -> Self {} fn add_to(&self, c: char) -> bool {} }";

    fn fixtures(code: &str, page: &str) -> String {
        match crate::function::read_examples(page, &signature_of(code)) {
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
            "Example:\nInput:\n[\"], k = 1\",\"Output: 3\"]\n-2 (minus two).\nOutput:\n[0.5] (a half)",
        ] {
            assert_eq!(
                fixtures(PLAIN, page),
                "[\"], k = 1\",\"Output: 3\"]\n-2\n[0.50000]\n",
                "{page}"
            );
        }
        let page = "Example 1:\nInput\n[\"Tally\", \"addTo\"]\n[[], [\"x\"]]\nOutput\n[null, true]";
        assert_eq!(fixtures(DESIGN, page), "[\"Tally\",\"addTo\"]\n[[],[\"x\"]]\n[null,true]\n");
    }

    const COUNT: &str = "fn count(plums: Vec<i32>, least: i32) -> i32 {}";
    const INPUT: &str = "plums =\n[3,5]\nleast =\n5";

    /// The user's own answer is 1 in each.
    #[test]
    fn a_report_gives_what_is_expected() {
        for report in [
            "Input\n$\nOutput\n1\nExpected\n2",
            "Wrong Answer\n7 / 60 testcases passed\nEditorial\nInput\nUse Testcase\n$\nOpen Raw\n\
                Stdout\nseen 3\nNote: 1\nView more\nOutput\n1\nExpected\n2\nContribute a testcase",
            "Input\n$\n\nOutput\n1\nStdout\nseen 3\n\nDiff\n\nExpected\n\n2\nCode\nRust\n1\n2",
            "Input\n$\nOutput\nAn unknown button\n1\nExpected Output\n2",
            "Input\n$\nExpected\n2\nOutput\n1",
            "Input\n$\nOutput\nExpected\n2",
            "Input:\n[3,5]\n5\nOutput:\n1\nExpected Answer:\n2",
            "Example 1:\nInput: [3,5], 5\nOutput: 1\n**Expected:** 2",
            "解答错误\n输入\n$\n添加到测试用例\n标准输出\n3\n输出\n1\n差别\n预期结果\n2",
            "输入：\n[3,5]\n5\n输出：\n1\n预期：\n2",
        ] {
            assert_eq!(fixtures(COUNT, &report.replace('$', INPUT)), "[3,5]\n5\n2\n", "{report}");
        }
    }

    #[test]
    fn an_output_that_may_be_the_users_own_is_never_taken() {
        for report in [
            "Input\n$\nOutput\n1",
            "Input\n$\nOutput\n1\nThe right one\n2",
            "Input\n$\nOutput\n1\nNote\nExpected\n2",
            "Input: [3,5], 5\nOutput: 1\nCorrect: 2",
            "Input: [3,5], 5\nOutput: 1\nExpected 2",
            "Wrong Answer\nInput: [3,5], 5\nOutput: 1",
            "Input\n$\nOutput\n1\nExpected\n",
            "Input\n$\nOutput\nExpected\n1\n2",
            "Input\n$\nStdout\nExpected: 1\nOutput\n1\nExpected\n2",
            "Input\n$\nStdout\nOutput: 1\nOutput\n1\nExpected\n2",
            "Input\n$\nOutput\n1\nStdout\nInput: [3], 5\nOutput: 1\nExpected\n2",
            "Example 1:\nInput: [], 5\nOutput: 0\nInput\n$\nOutput\n1",
        ] {
            let error = fixtures(COUNT, &report.replace('$', INPUT));
            assert!(error.starts_with("example "), "{report} gave {error}");
        }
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
            ("Input: a = [\"x], k = 1\nOutput: []", "argument `word_list`"),
            ("Input: a = [], k = 1, pos = 0\nOutput: []", "its input has `a`, `k`, `pos`"),
            ("Input: a = [], k = 0.5\nOutput: []", "argument `k`: wanted i32"),
            ("Input: a = [], k = 1\nOutput: [1] or [2]", "`or [2]` follows its output"),
        ] {
            let error = fixtures(PLAIN, &format!("{first}{second}"));
            assert!(error.starts_with("example 2 (line ") && error.contains(wanted), "{error}");
        }
    }
}
