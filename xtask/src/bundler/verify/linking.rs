//! Cargo links a dependency only if code that is compiled names it. A bundle is one crate, so all
//! that is in it is linked: an allocator, or `std` with its methods.

use crate::bundler::shake::Kept;
use crate::bundler::syntax::tokens::{self, is_punct, is_word, name_of};
use crate::bundler::syntax::{CrateId, MAIN, NodeId};
use crate::bundler::tree::{Kind, Tree};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use std::collections::HashSet;

/// An item with one of these acts on the program merely by being linked.
const ACTIVE_ATTRIBUTES: [&str; 4] =
    ["global_allocator", "link_section", "no_mangle", "export_name"];

pub fn warnings(tree: &Tree, kept: &Kept) -> Vec<String> {
    let in_libraries = tree.ids().filter(|&id| kept.holds(id) && tree[id].krate != MAIN);
    let active: Vec<_> =
        in_libraries.filter_map(|id| Some((id, active_attribute(tree, id)?))).collect();
    if active.is_empty() {
        return Vec::new();
    }
    let links = Links::find(tree);
    let mut warnings = Vec::new();
    for (id, span) in active {
        let (krate, mut cfgs) = (tree[id].krate, tree.conditions(id));
        let is_guarded_alike = cfgs.any(|cfg| links.guards.contains(&cfg.to_string()));
        if !links.certain.contains(&krate) && !is_guarded_alike {
            warnings.push(format!(
                "{}this item is always active in the bundle, but Cargo links `{}` only under the \
                 cfgs of the code that names it; give the item those cfgs too",
                tree.sources.prefix(span),
                tree.graph[krate].name()
            ));
        }
    }
    warnings
}

/// The place of the node's first attribute that is one of [`ACTIVE_ATTRIBUTES`].
fn active_attribute(tree: &Tree, id: NodeId) -> Option<Span> {
    let Kind::Code(_) = tree[id].kind else { return None };
    let active = tree[id].attributes().iter().find(|attribute| {
        let inner = attribute.meta.require_list().ok();
        let inner = inner.filter(|list| list.path.is_ident("unsafe"));
        let words = inner.map(|list| tokens::words(list.tokens.clone())).unwrap_or_default();
        ACTIVE_ATTRIBUTES
            .iter()
            .any(|&name| attribute.path().is_ident(name) || words.contains(name))
    });
    Some(active?.pound_token.span)
}

#[derive(Debug, Default)]
struct Links {
    /// The crates that are linked whatever cfgs the judge sets.
    certain: HashSet<CrateId>,
    /// The cfgs under which code names a dependency.
    guards: HashSet<String>,
}

impl Links {
    fn find(tree: &Tree) -> Self {
        let (mut links, mut pending) = (Self::default(), vec![MAIN]);
        while let Some(krate) = pending.pop() {
            let Some(&root) = tree.roots.get(&krate) else { continue };
            if !links.certain.insert(krate) {
                continue;
            }
            for id in tree.descendants(root) {
                let mut cfgs = tree.conditions(id).map(TokenStream::to_string).collect();
                visit_words(&tokens::list(tree[id].tokens()), &mut cfgs, &mut |word, cfgs| {
                    let Some(&named) = tree.graph[krate].dependencies.get(word) else { return };
                    links.guards.extend(cfgs.iter().cloned());
                    // The module of a dependency for some platforms has their cfg.
                    if cfgs.is_empty() || !tree.graph[named].platforms.is_empty() {
                        pending.push(named);
                    }
                });
            }
        }
        links
    }
}

/// Calls `visit` with each word, and the cfgs of the statements, fields and items around it.
fn visit_words(
    code: &[TokenTree],
    cfgs: &mut Vec<String>,
    visit: &mut impl FnMut(&str, &[String]),
) {
    let outer_count = cfgs.len();
    for (index, token) in code.iter().enumerate() {
        cfgs.extend(cfg_at(&code[index..]));
        let mut ends_statement = is_punct(Some(token), ';') || is_punct(Some(token), ',');
        match token {
            TokenTree::Ident(word) => visit(&name_of(word), cfgs),
            TokenTree::Group(group) => {
                visit_words(&tokens::list(group.stream()), cfgs, visit);
                ends_statement =
                    group.delimiter() == Delimiter::Brace && !is_word(code.get(index + 1), "else");
            }
            _ => {}
        }
        if ends_statement {
            cfgs.truncate(outer_count);
        }
    }
    cfgs.truncate(outer_count);
}

/// The condition of the `#[cfg(..)]` that `code` starts with.
fn cfg_at(code: &[TokenTree]) -> Option<String> {
    match &tokens::list(tokens::attribute(code)?.0.stream())[..] {
        [name, TokenTree::Group(condition)] if is_word(Some(name), "cfg") => {
            Some(condition.stream().to_string())
        }
        _ => None,
    }
}
