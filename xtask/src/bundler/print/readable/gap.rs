//! The white space and the plain comments between two tokens of a source file.

use crate::bundler::syntax::MADE_UP_SPACE;

pub const INDENT_WIDTH: usize = 4;

#[derive(Debug)]
pub struct Gap<'a> {
    pub comments: Vec<Comment<'a>>,
    /// After the last comment.
    pub space: &'a str,
    /// Where it lies in the file.
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Comment<'a> {
    /// Before it.
    pub space: &'a str,
    pub text: &'a str,
}

impl<'a> Gap<'a> {
    pub fn at(text: &'a str, start: usize) -> Self {
        let (mut comments, mut rest) = (Vec::new(), &text[start..]);
        loop {
            let (space, after) = rest.split_at(rest.len() - rest.trim_start().len());
            let Some(length) = comment_length(after) else {
                return Self { comments, space, start, end: text.len() - after.len() };
            };
            comments.push(Comment { space, text: after[..length].trim_end() });
            rest = &after[length..];
        }
    }

    fn spaces(&self) -> impl Iterator<Item = &'a str> {
        self.comments.iter().map(|comment| comment.space).chain([self.space])
    }

    /// Whether nobody chose it, as it lies between two tokens that a procedural macro made.
    pub fn is_made_up(&self) -> bool {
        self.space.contains(MADE_UP_SPACE)
    }

    pub fn has_blank_line(&self) -> bool {
        self.spaces().any(has_blank_line)
    }

    /// The indentation of the last line that starts in it.
    pub fn indent(&self) -> Option<usize> {
        self.spaces().filter_map(indent_after).last()
    }
}

pub fn has_blank_line(space: &str) -> bool {
    space.matches('\n').count() > 1
}

/// `None` if no line starts in `space`.
pub fn indent_after(space: &str) -> Option<usize> {
    space.rsplit_once('\n').map(|(_, line)| indent_of(line))
}

pub fn indent_of(line: &str) -> usize {
    let widths = line.bytes().map_while(|byte| match byte {
        b' ' => Some(1),
        b'\t' => Some(INDENT_WIDTH),
        _ => None,
    });
    widths.sum()
}

/// `None` unless `text` starts with a plain comment. A doc comment is a token.
fn comment_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'/', b'/', b'/', b'/', ..] => Some(line_length(text)),
        [b'/', b'*', b'*', b'*' | b'/', ..] => Some(block_comment_length(text)),
        [b'/', b'/', b'/' | b'!', ..] | [b'/', b'*', b'*' | b'!', ..] => None,
        [b'/', b'/', ..] => Some(line_length(text)),
        [b'/', b'*', ..] => Some(block_comment_length(text)),
        _ => None,
    }
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// Block comments nest.
fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut length) = (0, 0);
    while let Some(pair) = text.as_bytes().get(length..length + 2) {
        match pair {
            b"/*" => (depth, length) = (depth + 1, length + 2),
            b"*/" if depth == 1 => return length + 2,
            b"*/" => (depth, length) = (depth - 1, length + 2),
            _ => length += 1,
        }
    }
    text.len()
}
