//! The functions that a macro crate marks as macros. All of them stand in its root file.

use super::calls::{ProcMacroCall, ProcMacroKind};
use crate::bundler::syntax::tokens::{self, is_punct, is_word};
use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub const RECORDER: &str = include_str!("recorder.rs");
const RECORDER_MODULE: &str = "__xtask_recorder";

/// A `macro_rules!` macro may declare entry points, so `name` and `declaration` may hold variables.
#[derive(Debug)]
struct EntryPoint {
    kind: ProcMacroKind,
    function: String,
    /// For a derive: its name, and its helper attributes.
    declaration: String,
    /// Byte offsets in the source.
    parameters_start: usize,
    body_end: usize,
}

/// The crate's root file with each entry point wrapped in a call of the recorder:
///
/// ```text
/// fn name(input: Tokens) -> Tokens { fn original(..) -> .. {..} record(.., original(input)) }
/// ```
pub fn with_recorder(source: &str) -> String {
    let mut source = source.trim_start_matches('\u{feff}').to_owned();
    for entry in find(&source).into_iter().rev() {
        let EntryPoint { kind, function, declaration, .. } = &entry;
        let names =
            if *kind == ProcMacroKind::Attribute { &["arguments", "item"][..] } else { &["input"] };
        let recorder = format!("crate::{RECORDER_MODULE}");
        let parameters = names.iter().map(|name| format!("{name}: {recorder}::Tokens")).join(", ");
        let copies = names.iter().map(|name| format!("{name}.clone()")).join(", ");
        let record = format!(
            " {recorder}::record(\"{kind:?}\", stringify!({function}), stringify!({declaration}), \
             &[{copies}], __original({copies})) }}"
        );
        source.insert_str(entry.body_end, &record);
        let header = format!("({parameters}) -> {recorder}::Tokens {{ fn __original");
        source.insert_str(entry.parameters_start, &header);
    }
    format!("{source}\nmod {RECORDER_MODULE} {{\n{RECORDER}}}\n")
}

/// Source to take the crate's place, so that imports of its macros still resolve. Every call that
/// the compiler reached has been expanded, so shaking drops these.
pub fn stand_in<'a>(source: &str, calls: impl Iterator<Item = &'a ProcMacroCall>) -> String {
    let entry_points = find(source.trim_start_matches('\u{feff}'));
    let declared = entry_points.iter().map(|entry| match entry.kind {
        ProcMacroKind::Derive => entry.declaration.split(',').next().unwrap_or_default().trim(),
        ProcMacroKind::Attribute | ProcMacroKind::Function => &entry.function,
    });
    let called = calls.map(ProcMacroCall::name).collect_vec();
    let names = declared.filter(|name| !name.contains('$')).chain(called).sorted().dedup();
    let definitions = names.map(|name| {
        let error = format!("this use of the procedural macro `{name}` could not be expanded");
        format!(
            "#[macro_export] macro_rules! {name} {{ ($($any:tt)*) => {{ compile_error!({error:?}) }} }}\n"
        )
    });
    definitions.collect()
}

/// In the order of the source. A file that cannot be lexed has none, and rustc will say why.
fn find(source: &str) -> Vec<EntryPoint> {
    let mut found = Vec::new();
    tokens::walk(source.parse().unwrap_or_default(), &mut |rest| found.extend(entry_point(rest)));
    found.sort_by_key(|entry| entry.parameters_start);
    found.dedup_by_key(|entry| entry.parameters_start);
    found
}

/// The entry point whose marking attribute `rest` starts with.
fn entry_point(rest: &[TokenTree]) -> Option<EntryPoint> {
    let (brackets, _) = tokens::attribute(rest)?;
    let (kind, declaration) = marker(brackets.stream())?;
    let after_fn = &rest[rest.iter().position(|token| is_word(Some(token), "fn"))? + 1..];
    let name_length = 1 + usize::from(is_punct(after_fn.first(), '$'));
    let body = after_fn.iter().find(
        |token| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace),
    )?;
    Some(EntryPoint {
        kind,
        function: after_fn.get(..name_length)?.iter().join(""),
        declaration,
        parameters_start: after_fn.get(name_length)?.span().byte_range().start,
        body_end: body.span().byte_range().end,
    })
}

fn marker(meta: TokenStream) -> Option<(ProcMacroKind, String)> {
    match &tokens::list(meta)[..] {
        [name] if is_word(Some(name), "proc_macro") => {
            Some((ProcMacroKind::Function, String::new()))
        }
        [name] if is_word(Some(name), "proc_macro_attribute") => {
            Some((ProcMacroKind::Attribute, String::new()))
        }
        [name, TokenTree::Group(arguments)] if is_word(Some(name), "proc_macro_derive") => {
            Some((ProcMacroKind::Derive, arguments.stream().to_string()))
        }
        [name, TokenTree::Group(arguments)] if is_word(Some(name), "cfg_attr") => {
            let metas = tokens::split_commas(arguments.stream()).into_iter().skip(1);
            metas.filter_map(|meta| marker(meta.into_iter().collect())).next()
        }
        _ => None,
    }
}
