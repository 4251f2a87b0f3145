//! Finds the labels on a LeetCode page or report, such as `Input:`, and cuts it into its examples.

use crate::function::literal::QUOTES;
use itertools::Itertools;

pub const HEADING: &[&str] = &["example", "示例", "样例"];
pub const INPUT: &[&str] = &["input", "输入"];
pub const OUTPUT: &[&str] = &["output", "输出"];
pub const STDOUT: &[&str] = &["stdout", "标准输出"];
#[rustfmt::skip]
pub const EXPECTED: &[&str] = &[
    "expected", "expected answer", "expected output", "expected result",
    "预期", "预期结果", "预期输出", "期望结果", "期望输出",
];
/// What a page has after an example's output, and a report never has.
pub const PROSE: &[&str] = &["explanation", "constraints", "note", "解释", "说明", "提示", "注意"];
/// A report is copied along with its buttons.
#[rustfmt::skip]
const BUTTONS: &[&str] = &[
    "use testcase", "diff", "open raw", "view all", "view more", "view less", "copy",
    "添加到测试用例", "差别", "查看全部", "查看更多",
];

const COLONS: [char; 2] = [':', '：'];
pub const EQUALS_SIGNS: [char; 2] = ['=', '＝'];

/// In the order that an example has them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Label {
    Heading,
    Input,
    Output,
}

/// The text of one example.
pub struct Section<'a> {
    /// Counted from 1.
    pub first_line: usize,
    pub has_heading: bool,
    /// What follows `Input:`, if the example has that label.
    pub after_input: Option<&'a str>,
}

/// The lines keep their numbers.
pub fn without_buttons(page: &str) -> String {
    let is_button = |line| after_word(line, BUTTONS).any(str::is_empty);
    page.lines().map(|line| if is_button(line) { "" } else { line }).join("\n")
}

/// Any label that comes out of turn begins a new example, so that one that has lost a label is not
/// taken for the end of the one above.
pub fn sections(page: &str) -> Vec<Section<'_>> {
    let labels = page.char_indices().filter_map(|(at, _)| Some((at, label_at(page, at)?)));
    let labels = labels.collect_vec();
    let mut examples = labels.chunk_by(|(_, label), (_, next)| label < next).peekable();
    let mut sections = Vec::new();
    while let Some(labels) = examples.next() {
        let (start, end) = (labels[0].0, examples.peek().map_or(page.len(), |next| next[0].0));
        let input = labels.iter().find(|(_, label)| *label == Label::Input);
        // A bare `Example:` is no label, since it also brings in mere illustrations.
        let line_above = page[..start].trim_end().lines().next_back().unwrap_or_default();
        sections.push(Section {
            first_line: 1 + page[..start].matches('\n').count(),
            has_heading: labels[0].1 == Label::Heading
                || after_label(line_above, HEADING).is_some(),
            after_input: input.and_then(|&(at, _)| after_label(&page[at..end], INPUT)),
        });
    }
    sections
}

/// A label begins its line. But `Input:` may also follow a heading or a picture's caption, and is
/// then told from prose by the value after it.
fn label_at(page: &str, at: usize) -> Option<Label> {
    let (before, text) = page.split_at(at);
    if !text.starts_with(char::is_alphabetic) {
        return None;
    }
    let before = before.trim_end_matches(is_decoration);
    let has_value = |rest: &str| rest.strip_prefix(COLONS).is_some_and(starts_with_value);
    let has_number = |rest: &str| {
        let number = rest.split(|next| next == '\n' || COLONS.contains(&next)).next();
        number.is_some_and(|number| number.trim_matches(is_decoration).parse::<u8>().is_ok())
    };
    if !before.is_empty() && !before.ends_with('\n') {
        after_word(text, INPUT).any(has_value).then_some(Label::Input)
    } else if after_label(text, INPUT).is_some() {
        Some(Label::Input)
    } else if after_label(text, OUTPUT).is_some() {
        Some(Label::Output)
    } else {
        after_word(text, HEADING).any(has_number).then_some(Label::Heading)
    }
}

/// Such as `[1]`, `-1` or `n = 1`.
pub fn starts_with_value(text: &str) -> bool {
    let text = text.trim_start_matches(is_decoration);
    let (name, rest) = split_name(text);
    text.starts_with(QUOTES)
        || text.starts_with(|first: char| first.is_ascii_digit() || "[-".contains(first))
        || ["true", "false"].contains(&name)
        || rest.starts_with(EQUALS_SIGNS)
}

/// What follows a label such as `Input:`. Design problems and reports leave the colon out.
pub fn after_label<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    after_word(text, words).find_map(|rest| {
        let stands_alone = rest.is_empty() || rest.starts_with(['\n', '[']);
        rest.strip_prefix(COLONS).or(stands_alone.then_some(rest))
    })
}

/// What follows each of `words` that the text begins with.
pub fn after_word<'a>(text: &'a str, words: &[&str]) -> impl Iterator<Item = &'a str> {
    let text = text.trim_start_matches(is_padding);
    words.iter().filter_map(move |word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then(|| rest.trim_start_matches(is_decoration))
    })
}

/// The parameter's name that the text begins with, which may be empty, and what follows it.
pub fn split_name(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || next == '_');
    (&text[..text.len() - rest.len()], rest.trim_start_matches(is_decoration))
}

/// A space, or what Markdown may put around a label or a value.
pub fn is_decoration(character: char) -> bool {
    character != '\n' && is_padding(character)
}

/// The same, or the end of a line.
pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || "*`>#".contains(character)
}
