//! Finds an edit for the bundle's edition in code that a macro turns into text.

use crate::bundler::cargo::Origin;
use crate::bundler::rewrite::JoinedProgram;
use crate::bundler::syntax::{quotation, tokens};
use crate::bundler::tree::Tree;
use itertools::Itertools;
use proc_macro2::Span;

pub fn warnings(tree: &Tree, program: &JoinedProgram) -> Vec<String> {
    let definitions_of = |name: &str| quotation::definitions_in(program.tokens(), name);
    let mut warnings = Vec::new();
    for part in &program.parts {
        if tree.graph[part.krate].origin == Origin::ThirdParty {
            continue;
        }
        tokens::walk(part.items.clone(), &mut |rest| {
            if let Some((name, arguments)) = tokens::macro_call(rest)
                && !tokens::is_std_macro(&name)
                && was_edited(tree, arguments.span())
                && quotation::may_quote(&name, &definitions_of)
            {
                warnings.push(format!(
                    "{}this macro may print its arguments, which were edited for the bundle's \
                     edition; give the package the judge's edition",
                    tree.sources.prefix(arguments.span())
                ));
            }
        });
    }
    warnings.into_iter().unique().collect()
}

/// Whether there is an edit on these lines, and the file on disk lacks this text.
fn was_edited(tree: &Tree, span: Span) -> bool {
    let migration = &tree.graph.migration;
    let Some(file) = tree.sources.file_of(span).filter(|file| migration.has_edits(&file.path))
    else {
        return false;
    };
    let original = std::fs::read_to_string(&file.path).unwrap_or_default();
    let edits = migration.edits(&file.path, &original);
    let mut lines = edits.iter().map(|(bytes, _)| original[..bytes.start].split('\n').count());
    lines.any(|line| (span.start().line..=span.end().line).contains(&line))
        && span.source_text().is_some_and(|text| !original.replace("\r\n", "\n").contains(&text))
}
