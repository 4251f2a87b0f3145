//! Splits a line of LLVM IR into the tokens that bear on behaviour.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// `@name`, without the `@`: a function, a static or a constant.
    Global(&'a str),
    /// `%name`, without the `%`: a register, a label or a named type.
    Local(&'a str),
    /// A keyword, a number, a string or a bracket.
    Word(&'a str),
}

/// These depend on what else refers to a symbol, which unused code may.
const LINKAGES: [&str; 3] = ["internal", "hidden", "dso_local"];

/// Leaves out comments, commas, linkage, metadata (`!4`) and attribute groups (`#2`).
pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with(';') {
        let (text, after) = rest.split_at(token_length(rest));
        if let Some(name) = text.strip_prefix('@') {
            tokens.push(Token::Global(name));
        } else if let Some(name) = text.strip_prefix('%') {
            tokens.push(Token::Local(name));
        } else if after.starts_with(':') && tokens.is_empty() {
            tokens.push(Token::Local(text));
        } else if !text.starts_with([',', '!', '#']) && !LINKAGES.contains(&text) {
            tokens.push(Token::Word(text));
        }
        rest = after.trim_start();
    }
    tokens
}

/// The globals that `text` refers to, in order.
pub fn globals(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(tokens).filter_map(|token| match token {
        Token::Global(name) => Some(name),
        _ => None,
    })
}

/// Far quicker than [`globals`], but takes an `@` in a string for one too.
pub fn possible_globals(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('@').map(|(start, _)| &text[start + 1..start + token_length(&text[start..])])
}

fn token_length(text: &str) -> usize {
    // A byte at a time, since a build without optimisation spends much of its time here.
    let (bytes, mut word_length) = (text.as_bytes(), 0);
    while word_length < bytes.len() && is_in_word(bytes[word_length]) {
        word_length += 1;
    }
    // A quote inside a string is written `\22`, so the next quote always ends it.
    if let Some(string) = text[word_length..].strip_prefix('"') {
        return string.find('"').map_or(text.len(), |length| word_length + length + 2);
    }
    word_length.max(1)
}

fn is_in_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | 0x80..)
        || matches!(byte, b'@' | b'%' | b'!' | b'#' | b'_' | b'.' | b'$' | b'-' | b'+')
}
