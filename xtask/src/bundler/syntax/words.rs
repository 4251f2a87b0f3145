//! The words and operators that the language and its standard library reserve.

#[rustfmt::skip]
const OPERATORS: [&str; 25] = [
    "<<=", ">>=", "...", "..=", "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<",
    ">>", "..", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
];

#[rustfmt::skip]
const KEYWORDS: [&str; 36] = [
    "_", "as", "async", "await", "break", "const", "continue", "dyn", "else", "enum", "extern",
    "false", "fn", "for", "if", "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub",
    "ref", "return", "static", "struct", "trait", "true", "try", "type", "unsafe", "use", "where",
    "while",
];

#[rustfmt::skip]
const STD_MACROS: [&str; 26] = [
    "assert", "assert_eq", "assert_ne", "cfg", "compile_error", "concat", "dbg", "debug_assert",
    "debug_assert_eq", "debug_assert_ne", "eprint", "eprintln", "format", "format_args", "matches",
    "panic", "print", "println", "stringify", "thread_local", "todo", "unimplemented",
    "unreachable", "vec", "write", "writeln",
];

/// Whether `text` is one token made of several punctuation marks.
pub fn is_operator(text: &str) -> bool {
    OPERATORS.contains(&text)
}

/// Whether `word` is a keyword that cannot start a path, so not `crate`, `self` or `super`.
pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

/// Whether it is a standard macro that panics or writes to standard error. No judge reads its text.
pub fn is_diagnostic_macro(name: &str) -> bool {
    let always_panics = ["panic", "unreachable", "todo", "unimplemented"].contains(&name);
    is_std_macro(name) && (always_panics || name.contains("assert") || name.starts_with("eprint"))
}

/// Whether `name` is one of the standard library's macros, whose arguments are ordinary code.
pub fn is_std_macro(name: &str) -> bool {
    STD_MACROS.contains(&name)
}
