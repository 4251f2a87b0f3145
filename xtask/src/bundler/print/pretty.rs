//! Readable text, by prettyplease.

use itertools::Itertools;
use proc_macro2::TokenStream;
use std::panic;

const BLANK_LINE: &str = "__bundled_blank_line!();";

/// An item that is printed as an empty line, which prettyplease never writes by itself.
pub fn blank_line() -> TokenStream {
    BLANK_LINE.parse().unwrap_or_default()
}

pub fn is_blank_line(name: &str) -> bool {
    BLANK_LINE.strip_suffix("!();") == Some(name)
}

/// `None` for syntax that prettyplease does not know, on which it panics.
pub fn print(code: TokenStream) -> Option<String> {
    let file: syn::File = syn::parse2(code).ok()?;
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let text = panic::catch_unwind(panic::AssertUnwindSafe(|| prettyplease::unparse(&file)));
    panic::set_hook(hook);
    Some(
        text.ok()?
            .split('\n')
            .map(|line| if line.trim_start() == BLANK_LINE { "" } else { line })
            .join("\n"),
    )
}
