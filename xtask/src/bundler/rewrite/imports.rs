//! The imports that are kept, respelled where they must be, and those that a bundle adds.

use super::modules::crate_imported_as_itself;
use super::rewriter::Rewriter;
use crate::bundler::resolve::{Added, Extern};
use crate::bundler::syntax::tokens::{self, ident_for};
use crate::bundler::syntax::{CrateId, MAIN, NodeId};
use crate::bundler::tree::{Import, Kind, Rename};
use itertools::Itertools;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};

/// The module that an import is added to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    CrateRoot,
    Inner,
}

/// `use` statements for kept imports that share their attributes and visibility.
pub fn statements(rewriter: &Rewriter, ids: &[NodeId]) -> TokenStream {
    let cfgs = rewriter.inherited_cfgs(ids[0]);
    let mut imports = ids.iter().filter_map(|&id| respelled(rewriter, id)).collect_vec();
    if rewriter.squeezes(ids[0]) {
        imports.sort_by_key(|import| (import.absolute, import.segments.clone()));
    } else if let Some(statement) = untouched_statement(rewriter, ids) {
        return rewriter.finish(ids[0], quote!(#cfgs #statement));
    }
    let statements = Import::statements(&imports.iter().collect_vec());
    rewriter.finish(ids[0], quote!(#(#cfgs #statements)*))
}

/// The statement as it was written, if all its imports are kept and none needs respelling.
fn untouched_statement<'a>(rewriter: &Rewriter<'a>, ids: &[NodeId]) -> Option<&'a syn::ItemUse> {
    let Rewriter { tree, names, .. } = *rewriter;
    let Kind::Import(Import { written: Some(statement), .. }) = &tree[ids[0]].kind else {
        return None;
    };
    let is_untouched = |&id: &NodeId| {
        names.avoided_import(id).is_none()
            && crate_imported_as_itself(tree, id).is_none()
            && !tree[id].has_attribute("macro_use")
    };
    let is_whole = Import::from_use(statement).len() == ids.len();
    (is_whole && ids.iter().all(is_untouched)).then_some(statement)
}

/// `None` for an import that the bundle's root makes needless.
fn respelled(rewriter: &Rewriter, id: NodeId) -> Option<Import> {
    let Rewriter { tree, names, .. } = rewriter;
    let Kind::Import(original) = &tree[id].kind else { return None };
    if crate_imported_as_itself(tree, id).is_some_and(|name| is_module_in_root(rewriter, &name)) {
        return None;
    }
    let (mut import, in_main_root) = (original.clone(), tree[id].scope == tree.roots[&MAIN]);
    match names.avoided_import(id) {
        // `paths` turns `::name` into the path of the crate's module.
        Some(Added::Crate(name)) => {
            import.absolute = !(in_main_root && is_module_in_root(rewriter, &name))
        }
        Some(Added::Macro(_, definition)) => import.segments = exported_path(rewriter, definition),
        None if import.is_extern_crate => {}
        None => return Some(import),
    }

    // The path's last segment may no longer be the name that it bound.
    let may_end_differently =
        import.path().segments.len() == 1 || !import.absolute && !in_main_root;
    if let (Rename::None, Some(name)) = (&import.rename, original.name())
        && may_end_differently
    {
        import.rename = Rename::As(ident_for(&name));
    }
    // `self` takes the module alone, and not a function of that name in the root.
    if let [only] = &import.segments[..]
        && import.absolute
        && !matches!(import.rename, Rename::Glob)
        && let Some(Extern::Crate(target)) =
            names.extern_crate(tree[id].krate, &tokens::name_of(only))
        && target != MAIN
    {
        import.segments.push(Ident::new("self", only.span()));
    }
    Some(import)
}

/// Whether the binary's dependency `name` has a module of that same name.
fn is_module_in_root(rewriter: &Rewriter, name: &str) -> bool {
    matches!(rewriter.names.extern_crate(MAIN, name), Some(Extern::Crate(krate)) if rewriter.modules.name(krate) == Some(name))
}

/// The path of a library's exported macro, in the bundle's root.
fn exported_path(rewriter: &Rewriter, id: NodeId) -> Vec<Ident> {
    let Kind::Macro(definition) = &rewriter.tree[id].kind else { return Vec::new() };
    let name = rewriter.modules.exported_name(rewriter.tree[id].krate, &definition.name);
    vec![tokens::placeholder(MAIN, name.span()), name]
}

/// The imports that a module needs, now that other crates and their macros are not in scope by themselves.
pub fn added_to_module(rewriter: &Rewriter, module: NodeId) -> TokenStream {
    let node = &rewriter.tree[module];
    let level = if node.parent.is_none() { Level::CrateRoot } else { Level::Inner };
    let added = rewriter.kept.added.get(&module).into_iter().flatten();
    let imports: TokenStream =
        added.map(|added| added_import(rewriter, node.krate, added, level)).collect();
    if imports.is_empty() { imports } else { rewriter.finish(module, imports) }
}

pub fn added_import(
    rewriter: &Rewriter,
    krate: CrateId,
    added: &Added,
    level: Level,
) -> TokenStream {
    match added {
        Added::Crate(name) => crate_import(rewriter, krate, name, level),
        Added::Macro(name, definition) => {
            let owner = rewriter.tree[*definition].krate;
            let (conditions, platform) =
                (rewriter.tree.conditions(*definition), rewriter.platform_cfg(owner));
            // In its own crate's root, this is the name by which other crates call the macro.
            let visibility = (level == Level::CrateRoot && owner == krate).then(|| quote!(pub));
            let (path, name) = (exported_path(rewriter, *definition), ident_for(name));
            quote!(#(#[cfg(#conditions)])* #platform #visibility use #(#path)::* as #name;)
        }
    }
}

fn crate_import(rewriter: &Rewriter, krate: CrateId, name: &str, level: Level) -> TokenStream {
    let ident = ident_for(name);
    let Some(Extern::Crate(target)) = rewriter.names.extern_crate(krate, name) else {
        return quote!(use ::std as #ident;);
    };
    let (platform, root) =
        (rewriter.platform_cfg(target), tokens::placeholder(target, ident.span()));
    if target == MAIN {
        quote!(use #root as #ident;)
    } else if rewriter.modules.name(target) != Some(name) {
        quote!(#platform use #root::{self as #ident};)
    } else if krate == MAIN && level == Level::CrateRoot {
        // The module itself stands here.
        TokenStream::new()
    } else {
        quote!(#platform use #root::{self};)
    }
}

/// A node's tokens. A module inside a function does not see the imports added to the module around
/// it, so it gets them too.
pub fn with_imports_for_inner_modules(rewriter: &Rewriter, id: NodeId) -> TokenStream {
    let (node, code) = (&rewriter.tree[id], rewriter.kept.tokens_of(rewriter.tree, id));
    let has_module = matches!(node.kind, Kind::Code(_))
        && tokens::contains(code.clone(), |rest| tokens::is_word(rest.first(), "mod"));
    if !has_module {
        return code;
    }
    let Ok(mut item) = syn::parse2(code.clone()) else { return code };
    let added = rewriter.kept.added.get(&node.scope).into_iter().flatten();
    let imports = added.map(|added| added_import(rewriter, node.krate, added, Level::Inner));
    AddToModules(imports.filter_map(|import| syn::parse2(import).ok()).collect())
        .visit_item_mut(&mut item);
    item.into_token_stream()
}

struct AddToModules(Vec<syn::Item>);

impl VisitMut for AddToModules {
    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        visit_mut::visit_item_mod_mut(self, module);
        if let Some((_, items)) = &mut module.content {
            items.extend(self.0.clone());
        }
    }
}
