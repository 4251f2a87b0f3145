//! Refuses what cannot work on a judge that runs Windows.
//!
//! Windows' standard library is seldom at hand. So the local compiler is given the program as Windows
//! sees it: with that system's cfgs, and with another name for whatever only Unix has.

use super::compile::{Checker, is_error};
use crate::bundler::cargo::System;
use crate::bundler::load::cfg::{self, CfgValues};
use crate::bundler::rewrite::JoinedProgram;
use crate::bundler::syntax::tokens::{self, is_word};
use anyhow::{Result, bail};
use itertools::Itertools;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};

/// In `std::os`.
const UNIX_MODULES: [&str; 4] = ["unix", "fd", "linux", "macos"];

/// The C functions that contest code declares, and that Windows lacks.
#[rustfmt::skip]
const UNIX_FUNCTIONS: [&str; 14] = [
    "mmap", "munmap", "madvise", "mprotect", "sbrk", "syscall", "getrlimit", "setrlimit", "getrusage",
    "clock_gettime", "getchar_unlocked", "putchar_unlocked", "fread_unlocked", "fwrite_unlocked",
];

const UNIX_FILES: [&str; 2] = ["/dev/stdin", "/dev/stdout"];

const SUFFIX: &str = "__only_on_unix";

/// The errors for a name that is not found. Others may come of this being no real Windows build.
const NOT_FOUND: [&str; 6] = ["E0405", "E0412", "E0425", "E0432", "E0433", "E0599"];

/// `None` if the judge sees the program as this machine does.
pub fn view(checker: &Checker, program: &JoinedProgram) -> Option<JoinedProgram> {
    if checker.tree.graph.system != System::Windows {
        return None;
    }
    let mut view = program.clone();
    for part in &mut view.parts {
        part.module_header = part.module_header.take().map(as_on_windows);
        part.items = as_on_windows(part.items.clone());
    }
    (view.tokens().to_string() != program.tokens().to_string()).then_some(view)
}

/// The view without each statement or item under a cfg that needs Windows' standard library.
pub fn compilable_part(view: TokenStream) -> TokenStream {
    tokens::edit(view, &mut |rest, _| {
        let (brackets, _) = tokens::attribute(rest)?;
        let code =
            cfg::is_true(&tokens::list(brackets.stream())).then(|| tokens::statement(rest))?;
        let text = TokenStream::from_iter(code.to_vec()).to_string();
        (text.contains("os :: windows") && !text.contains(SUFFIX)).then_some(code.len())
    })
}

pub fn refuse_unix_only(checker: &Checker, view: &JoinedProgram) -> Result<()> {
    let errors = checker.trace(view)?.into_iter().filter(|(_, found)| is_error(found));
    let errors = errors.filter_map(|(location, error)| Some((location?, error))).collect_vec();
    // `std::os::windows` is missing here, and other errors in a crate may follow from that.
    let for_windows = errors.iter().filter(|(_, error)| error.message.contains("windows"));
    let unsure_crates = for_windows.map(|(location, _)| location.krate).collect_vec();
    for (location, error) in errors {
        let is_not_found = error.code.is_none_or(|code| NOT_FOUND.contains(&code.code.as_str()));
        if error.message.contains(SUFFIX)
            || is_not_found && !unsure_crates.contains(&location.krate)
        {
            bail!(
                "{location}: the judge runs Windows, where this fails: {}\n\
                 put it under `#[cfg(unix)]`, and give Windows another way",
                error.message.replace(SUFFIX, "")
            );
        }
    }
    Ok(())
}

fn as_on_windows(code: TokenStream) -> TokenStream {
    tokens::edit(code, &mut |rest, output| {
        match &rest[0] {
            TokenTree::Group(group) => output.push(tokens::regroup(group, contents(output, group))),
            TokenTree::Literal(text)
                if UNIX_FILES.contains(&text.to_string().trim_matches('"')) =>
            {
                output.extend(quote_spanned!(text.span()=> compile_error!(concat!("no ", #text))));
            }
            word if follows_os(output) => output.push(hide_if_among(word.clone(), &UNIX_MODULES)),
            _ => return None,
        }
        Some(1)
    })
}

/// What Windows sees in a group that follows `before`.
fn contents(before: &[TokenTree], group: &Group) -> TokenStream {
    let (code, callee) = (as_on_windows(group.stream()), tokens::callee(before));
    let hide = |names| code.clone().into_iter().map(|token| hide_if_among(token, names)).collect();
    if is_word(before.last(), "cfg") || callee.as_deref() == Some("cfg") {
        System::Windows.simplify_arguments(code).into_tokens()
    } else if callee.as_deref() == Some("cfg_select") {
        System::Windows.simplify_arms(code)
    } else if is_word(before.last(), "cfg_attr")
        && let [predicate, attributes @ ..] = &tokens::split_commas(code.clone())[..]
    {
        let predicate = System::Windows.simplify(predicate).into_tokens();
        quote!(#predicate, #(#(#attributes)*),*)
    } else if follows_os(before) {
        hide(&UNIX_MODULES)
    } else if before.iter().rev().take(2).any(|token| is_word(Some(token), "extern")) {
        hide(&UNIX_FUNCTIONS)
    } else {
        code
    }
}

fn follows_os(before: &[TokenTree]) -> bool {
    tokens::ends_with_colons(before) && is_word(before.iter().nth_back(2), "os")
}

fn hide_if_among(token: TokenTree, names: &[&str]) -> TokenTree {
    match &token {
        TokenTree::Ident(name) if names.iter().any(|unix_only| name == unix_only) => {
            format_ident!("{name}{SUFFIX}", span = name.span()).into()
        }
        _ => token,
    }
}

#[cfg(test)]
mod tests {
    use super::as_on_windows;

    fn view(code: &str) -> String {
        as_on_windows(code.parse().unwrap()).to_string().replace(' ', "")
    }

    #[test]
    fn cfgs_are_those_of_windows() {
        assert_eq!(view("#[cfg(all(windows, local))] cfg!(unix)"), "#[cfg(local)]cfg!(any())");
        assert_eq!(view(r#"#[cfg_attr(target_os = "linux", a, b)]"#), "#[cfg_attr(any(),a,b)]");
    }

    #[test]
    fn only_what_needs_the_library_of_windows_is_left_uncompiled() {
        let code = "#[cfg(windows)] { std::os::windows::a() } #[cfg(windows)] b(); c();";
        let part = super::compilable_part(as_on_windows(code.parse().unwrap()));
        assert_eq!(part.to_string().replace(' ', ""), "#[cfg(all())]b();c();");
    }

    #[test]
    fn what_only_unix_has_is_hidden() {
        assert_eq!(
            view(r#"extern "C" { fn mmap(); fn read(); } fn mmap() {}"#),
            r#"extern"C"{fnmmap__only_on_unix();fnread();}fnmmap(){}"#
        );
        assert_eq!(view("std::os::unix; std::os::raw"), "std::os::unix__only_on_unix;std::os::raw");
        assert!(view(r#"open("/dev/stdin")"#).contains("compile_error!"));
    }
}
