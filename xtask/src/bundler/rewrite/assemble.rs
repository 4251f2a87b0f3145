//! Puts each crate's kept nodes back together as tokens.

use super::made_modules::MadeModules;
use super::program::{JoinedProgram, Layout, Part};
use super::rewriter::Rewriter;
use super::{callbacks, imports, judge_macros};
use crate::bundler::cargo::Origin;
use crate::bundler::resolve::Names;
use crate::bundler::shake::Kept;
use crate::bundler::syntax::tokens::{self, ident_for};
use crate::bundler::syntax::{CrateId, MAIN, NodeId};
use crate::bundler::tree::{Kind, Macro};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Attribute;

/// The attributes of a crate that mean the same on a module.
const MODULE_ATTRIBUTES: [&str; 4] = ["doc", "allow", "cfg", "no_implicit_prelude"];

/// The binary's attributes that the bundle does without. Its libraries may need `std`.
const DROPPED_ATTRIBUTES: [&str; 3] = ["crate_name", "no_std", "recursion_limit"];

/// A node's label is this, and its number.
const LABEL: &str = "__bundled_node_";

pub fn rewrite(names: &Names, kept: &Kept, layout: Layout) -> JoinedProgram {
    assemble(Rewriter::new(names, kept, layout))
}

/// With a doc attribute before each node, by which a line of the text can be traced to its node.
pub fn rewrite_with_labels(names: &Names, kept: &Kept) -> JoinedProgram {
    let mut rewriter = Rewriter::new(names, kept, Layout::Minified);
    rewriter.labels_nodes = true;
    assemble(rewriter)
}

/// The node whose label has this string literal.
pub fn labelled_node(literal: &str) -> Option<NodeId> {
    literal.trim_matches('"').strip_prefix(LABEL)?.parse().ok().map(NodeId::new)
}

fn assemble(rewriter: Rewriter) -> JoinedProgram {
    let Rewriter { tree, kept, layout, .. } = rewriter;
    let assembler = Assembler { rewriter: &rewriter, made_modules: MadeModules::find(&rewriter) };
    let crates = tree.roots.keys().copied().filter(|krate| kept.holds(tree.roots[krate]));
    let nearest_first = crates.sorted_by_key(|&krate| (tree.graph[krate].origin, krate));
    let mut parts = nearest_first.map(|krate| assembler.part(krate)).collect_vec();
    if layout == Layout::Steady {
        parts.reverse();
    } else if assembler.main_macros_would_capture(&parts[1..]) {
        parts.rotate_left(1);
    }
    let attributes = assembler.file_attributes();
    let (verbatim_macros, is_fragment) =
        (rewriter.verbatim_macros.quoting, tree.graph.fragment.is_some());
    let mut program = JoinedProgram { layout, attributes, parts, verbatim_macros, is_fragment };
    if is_fragment {
        super::fragment::detach_from_root(&mut program);
    }
    program
}

struct Assembler<'a> {
    rewriter: &'a Rewriter<'a>,
    made_modules: MadeModules,
}

impl Assembler<'_> {
    fn part(&self, krate: CrateId) -> Part {
        let rewriter = self.rewriter;
        let (tree, root) = (rewriter.tree, rewriter.tree.roots[&krate]);
        let Some(name) = rewriter.modules.name(krate).map(ident_for) else {
            let mut items = judge_macros::imports(rewriter.names, rewriter.kept);
            items.extend(self.contents(root));
            return Part { krate, module_header: None, items };
        };
        let attributes = tree[root]
            .attributes()
            .iter()
            .filter(|attribute| is_among(attribute, &MODULE_ATTRIBUTES));
        let mut items = rewriter.finish(root, quote!(#(#attributes)*));
        items.extend(self.contents(root));
        // What was public in a library is not dead. Cargo hides a dependency's other warnings too.
        let allowed = if tree.graph[krate].origin == Origin::Own {
            quote!(dead_code)
        } else {
            quote!(warnings)
        };
        let platform = rewriter.platform_cfg(krate);
        Part {
            krate,
            module_header: Some(quote!(#platform #[allow(#allowed)] pub mod #name)),
            items,
        }
    }

    /// The binary's own attributes, and the highest recursion limit that any crate asks for.
    fn file_attributes(&self) -> TokenStream {
        let Rewriter { tree, kept, .. } = self.rewriter;
        let kept_roots = tree.roots.values().filter(|&&root| kept.holds(root));
        let limits =
            kept_roots.flat_map(|&root| tree[root].attributes()).filter_map(recursion_limit);
        let limit = limits.max().map(|limit| limit.to_string()).into_iter();
        let root = tree.roots[&MAIN];
        let own = tree[root]
            .attributes()
            .iter()
            .filter(|attribute| !is_among(attribute, &DROPPED_ATTRIBUTES));
        self.rewriter.finish(root, quote!(#(#own)* #(#![recursion_limit = #limit])*))
    }

    /// A `macro_rules!` reaches every module after it, so libraries that use its name must go first.
    fn main_macros_would_capture(&self, libraries: &[Part]) -> bool {
        let Rewriter { tree, kept, .. } = self.rewriter;
        let reaches_libraries = |&id: &NodeId| {
            matches!(&tree[id].kind, Kind::Macro(definition) if definition.reach == tree.roots[&MAIN])
                && kept.holds(id)
        };
        let is_main_macro =
            |name: &String| tree.macros.get(name).into_iter().flatten().any(reaches_libraries);
        let calls_main_macro = |rest: &[TokenTree]| {
            tokens::macro_call(rest).is_some_and(|(name, _)| is_main_macro(&name))
        };
        libraries.iter().any(|part| {
            tokens::contains(part.items.clone(), calls_main_macro)
                || callbacks::possible_names(part.items.clone()).iter().any(is_main_macro)
        })
    }

    /// The kept children of a module, an impl, a trait, an extern block or an unfolded call.
    fn contents(&self, parent: NodeId) -> TokenStream {
        let Rewriter { tree, kept, .. } = self.rewriter;
        let in_same_statement = |&left: &NodeId, &right: &NodeId| {
            let (Kind::Import(first), Kind::Import(next)) = (&tree[left].kind, &tree[right].kind)
            else {
                return false;
            };
            next.continues || self.rewriter.squeezes(left) && first.can_join(next)
        };
        let mut output = imports::added_to_module(self.rewriter, parent);
        for statement in tree[parent].children.chunk_by(in_same_statement) {
            let nodes = statement.iter().copied().filter(|&id| kept.holds(id)).collect_vec();
            let Some(&first) = nodes.first() else { continue };
            output.extend(match tree[first].kind {
                Kind::Import(_) => imports::statements(self.rewriter, &nodes),
                Kind::Call(_) if !kept.is_folded(tree, first) => self.contents(first),
                _ => self.node(first),
            });
        }
        output
    }

    fn node(&self, id: NodeId) -> TokenStream {
        let (rewriter, node) = (self.rewriter, &self.rewriter.tree[id]);
        let own_tokens = match &node.kind {
            Kind::Macro(definition) => {
                self.made_modules.add_imports(self.definition(id, definition))
            }
            Kind::Call(_) => self.made_modules.add_imports(node.tokens()),
            _ => imports::with_imports_for_inner_modules(rewriter, id),
        };
        let mut output = tokens::list(rewriter.inherited_cfgs(id));
        if rewriter.labels_nodes {
            let label = format!("{LABEL}{}", id.index());
            output.extend(quote!(#[doc = #label]));
        }
        output.extend(rewriter.finish(id, own_tokens));

        let has_members = matches!(node.kind, Kind::Code(_)) && !node.children.is_empty();
        if (has_members || matches!(node.kind, Kind::Module(_)))
            && let Some(TokenTree::Group(braces)) = output.pop()
        {
            // The braces hold only inner attributes so far.
            let mut contents = braces.stream();
            contents.extend(self.contents(id));
            output.push(tokens::regroup(&braces, contents));
        }
        output.into_iter().collect()
    }

    /// A library's exported macro lands in the bundle's root, so it needs a name of its own there.
    fn definition(&self, id: NodeId, definition: &Macro) -> TokenStream {
        let Rewriter { tree, names, modules, .. } = self.rewriter;
        let mut item = definition.item.clone();
        if names.is_renamed(id) {
            item.attrs.retain(|attribute| !attribute.path().is_ident("macro_export"));
            item.attrs.push(syn::parse_quote!(#[macro_export]));
            item.ident = Some(modules.exported_name(tree[id].krate, &definition.name));
        }
        item.into_token_stream()
    }
}

fn is_among(attribute: &Attribute, names: &[&str]) -> bool {
    names.iter().any(|name| attribute.path().is_ident(name))
}

fn recursion_limit(attribute: &Attribute) -> Option<u64> {
    let pair = attribute
        .meta
        .require_name_value()
        .ok()
        .filter(|pair| pair.path.is_ident("recursion_limit"))?;
    syn::parse2::<syn::LitStr>(pair.value.to_token_stream()).ok()?.value().parse().ok()
}
