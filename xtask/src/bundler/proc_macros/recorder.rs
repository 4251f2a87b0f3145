// This text is added to each macro crate as a module, so it must compile under every edition.
// It appends one line of JSON for each call, which `calls.rs` reads as a `ProcMacroCall`.

extern crate proc_macro;
extern crate std;

use self::proc_macro::{Delimiter, Spacing, Span, TokenTree};
use self::std::io::Write;
use self::std::prelude::v1::*;
use self::std::{env, format, fs};

pub type Tokens = self::proc_macro::TokenStream;

/// Logs one call, and passes its output on. `declaration` is what follows `proc_macro_derive`.
pub fn record(
    kind: &str,
    function: &str,
    declaration: &str,
    input: &[Tokens],
    output: Tokens,
) -> Tokens {
    let log = match env::var_os("XTASK_MACRO_LOG") {
        Some(log) => log,
        None => return output,
    };
    let mut input_texts = Vec::new();
    for stream in input {
        flatten(stream.clone(), &mut |_, text, _| input_texts.push(quoted(text)));
    }
    let mut files = Vec::new();
    let site = place(Span::call_site(), &mut files);
    let private_context = hygiene_context(Span::mixed_site());
    let mut output_tokens = Vec::new();
    flatten(output.clone(), &mut |kind, text, span| {
        let is_private = kind == "Ident" && hygiene_context(span) == private_context;
        let kind = quoted(if is_private { "PrivateIdent" } else { kind });
        output_tokens.push(format!("[{},{},{}]", kind, quoted(text), place(span, &mut files)));
    });
    let written = Span::call_site().source_text().unwrap_or_default();
    let fields = [
        quoted(kind),
        quoted(module_path!().split(':').next().unwrap_or("")),
        quoted(function),
        quoted(declaration),
        quoted(written.split(&['!', '(', ']', '='][..]).next().unwrap_or("")),
        format!("[{}]", files.join(",")),
        site,
        format!("[{}]", input_texts.join(",")),
        format!("[{}]", output_tokens.join(",")),
    ];
    fs::OpenOptions::new()
        .append(true)
        .create(true)
        .open(log)
        .and_then(|mut log| log.write_all(format!("[{}]\n", fields.join(",")).as_bytes()))
        .expect("cannot log this macro's output for the bundler");
    output
}

/// Calls `visit` with the kind, the text and the span of each token and each delimiter.
fn flatten(stream: Tokens, visit: &mut dyn FnMut(&str, &str, Span)) {
    for token in stream {
        let kind = match token {
            TokenTree::Group(ref group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::None => ("", ""),
                };
                visit("Open", open, group.span());
                flatten(group.stream(), visit);
                visit("Close", close, group.span());
                continue;
            }
            TokenTree::Punct(ref punct) if punct.spacing() == Spacing::Joint => "JointPunct",
            TokenTree::Punct(_) => "Punct",
            TokenTree::Ident(_) => "Ident",
            TokenTree::Literal(_) => "Literal",
        };
        visit(kind, &token.to_string(), token.span());
    }
}

/// The index of its file in `files`, then the line and the column of its start and of its end.
fn place(span: Span, files: &mut Vec<String>) -> String {
    let file = quoted(&span.local_file().unwrap_or_default().to_string_lossy());
    let index = files.iter().position(|known| *known == file).unwrap_or(files.len());
    if index == files.len() {
        files.push(file);
    }
    let end = span.end();
    format!("[{},[{},{}],[{},{}]]", index, span.line(), span.column(), end.line(), end.column())
}

/// Spans cannot be compared. But they are shown as `#4 bytes(10..12)`, with their context first.
fn hygiene_context(span: Span) -> String {
    format!("{:?}", span).split(' ').next().unwrap_or("").to_owned()
}

fn quoted(text: &str) -> String {
    let mut json = String::from("\"");
    for character in text.chars() {
        if character < ' ' || character == '"' || character == '\\' {
            json.push_str(&format!("\\u{:04x}", character as u32));
        } else {
            json.push(character);
        }
    }
    json + "\""
}
