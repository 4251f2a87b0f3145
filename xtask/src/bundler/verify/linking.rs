//! Cargo links a dependency only if code that is compiled names it. A bundle is one crate, so all
//! that is in it is linked.

use crate::bundler::shake::Kept;
use crate::bundler::syntax::{CrateId, MAIN, NodeId, tokens};
use crate::bundler::tree::Tree;
use quote::ToTokens;

/// An item with one of these acts on the program merely by being linked.
const ACTIVE_ATTRIBUTES: [&str; 4] =
    ["global_allocator", "link_section", "no_mangle", "export_name"];

pub fn warnings(tree: &Tree, kept: &Kept) -> Vec<String> {
    let mut warnings = Vec::new();
    for (id, node) in tree.iter().filter(|&(id, node)| kept.holds(id) && node.krate != MAIN) {
        if let Some(attribute) = node.attributes().iter().find(|attribute| is_active(attribute))
            && !tree.is_conditional(id)
            && !tree.ids().any(|user| surely_names(tree, user, node.krate))
        {
            warnings.push(format!(
                "{}this item is always active in the bundle, but Cargo links `{}` only under the \
                 cfgs of the code that names it; give the item those cfgs too",
                tree.sources.prefix(attribute.pound_token.span),
                tree.graph[node.krate].name()
            ));
        }
    }
    warnings
}

fn is_active(attribute: &syn::Attribute) -> bool {
    let words = tokens::words(attribute.meta.to_token_stream());
    ACTIVE_ATTRIBUTES.iter().any(|&name| words.contains(name))
}

/// Whether the node names the library, with no cfg in or around it.
fn surely_names(tree: &Tree, user: NodeId, library: CrateId) -> bool {
    let mut dependencies = tree.graph[tree[user].krate].dependencies.iter();
    let Some((name, _)) = dependencies.find(|&(_, &krate)| krate == library) else { return false };
    let words = tokens::words(tree[user].tokens());
    words.contains(name) && !words.contains("cfg") && !tree.is_conditional(user)
}
