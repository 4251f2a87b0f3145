//! Finds the labels on a LeetCode page, such as `Input:`, and cuts the page into its examples.

use crate::function::literal::QUOTES;

const HEADING: &[&str] = &["example", "示例", "样例"];
pub const INPUT: &[&str] = &["input", "输入"];
pub const OUTPUT: &[&str] = &["output", "输出"];
pub const EXPECTED: &[&str] = &["expected", "预期结果"];
pub const EXPLANATION: &[&str] = &["explanation", "解释", "说明"];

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
    /// What follows `Input:`, if the example has that label.
    pub after_input: Option<&'a str>,
}

/// Any label that comes out of turn begins a new example, so that one that has lost a label is not
/// taken for the end of the one above.
pub fn sections(page: &str) -> Vec<Section<'_>> {
    let labels: Vec<(usize, Label)> =
        page.char_indices().filter_map(|(at, _)| Some((at, label_at(page, at)?))).collect();
    let mut examples = labels.chunk_by(|(_, label), (_, next)| label < next).peekable();
    let mut sections = Vec::new();
    while let Some(labels) = examples.next() {
        let end = examples.peek().map_or(page.len(), |next| next[0].0);
        let input = labels.iter().find(|(_, label)| *label == Label::Input);
        sections.push(Section {
            first_line: 1 + page[..labels[0].0].matches('\n').count(),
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
    let begins_line = before.is_empty() || before.ends_with('\n');
    if let Some(rest) = after_label(text, INPUT) {
        let has_colon = after_word(text, INPUT)?.starts_with(COLONS);
        (begins_line || has_colon && starts_with_value(rest)).then_some(Label::Input)
    } else if after_label(text, OUTPUT).is_some() {
        begins_line.then_some(Label::Output)
    } else {
        (begins_line && is_heading(text)).then_some(Label::Heading)
    }
}

/// Such as `[1]`, `-1` or `n = 1`.
fn starts_with_value(text: &str) -> bool {
    let text = text.trim_start_matches(is_decoration);
    text.starts_with(QUOTES)
        || text.starts_with(|first: char| first.is_ascii_digit() || "[-".contains(first))
        || split_name(text).1.starts_with(EQUALS_SIGNS)
}

/// Such as `Example 2:`. A bare `Example:` also brings in mere illustrations.
fn is_heading(text: &str) -> bool {
    after_word(text, HEADING).is_some_and(|rest| {
        let number = rest.split(|next| next == '\n' || COLONS.contains(&next)).next();
        number.is_some_and(|number| number.trim_matches(is_decoration).parse::<u8>().is_ok())
    })
}

/// What follows a label such as `Input:`. Design problems leave the colon out.
pub fn after_label<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let rest = after_word(text, words)?;
    let stands_alone = rest.is_empty() || rest.starts_with(['\n', '[']);
    rest.strip_prefix(COLONS).or(stands_alone.then_some(rest))
}

/// What follows one of `words`, if the text begins with it.
pub fn after_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text = text.trim_start_matches(is_padding);
    let rest = words.iter().find_map(|word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    })?;
    Some(rest.trim_start_matches(is_decoration))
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
