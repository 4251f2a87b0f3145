//! Puts each crate's kept nodes back together as tokens.

use super::modules::{self, Modules};
use super::paths::Linker;
use super::tidy::{Tidier, Verbatim};
use super::{Part, pretty};
use crate::bundler::graph::{CrateId, MAIN, Origin};
use crate::bundler::link::{Added, Extern, Names};
use crate::bundler::load::Loader;
use crate::bundler::shake::Kept;
use crate::bundler::tokens::{self, ident_for};
use crate::bundler::tree::{Import, Kind, Macro, NodeId, Rename, Tree};
use crate::bundler::{Options, refusals};
use anyhow::{Result, bail};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;

pub struct Assembler<'a> {
    pub tree: &'a Tree<'a>,
    pub names: &'a Names<'a>,
    pub loader: &'a Loader<'a>,
    pub modules: Modules,
    pub tidier: Tidier,
    kept: &'a Kept,
    minify: bool,
}

impl<'a> Assembler<'a> {
    pub fn new(
        names: &'a Names<'a>,
        loader: &'a Loader<'a>,
        kept: &'a Kept,
        options: &Options,
    ) -> Self {
        let tidier = Tidier::new(names.tree, kept, options.minify);
        Self {
            tree: names.tree,
            names,
            loader,
            modules: Modules::new(names),
            tidier,
            kept,
            minify: options.minify,
        }
    }

    pub fn into_verbatim(self) -> Verbatim {
        self.tidier.into_verbatim()
    }

    pub fn part(&self, krate: CrateId) -> Result<Part> {
        let (root, origin) = (self.tree.roots[&krate], self.tree.graph.crates[krate].origin);
        let mut items = self.contents(root)?;
        let Some(name) = self.modules.name(krate).map(ident_for) else {
            return Ok(Part { krate, opening: TokenStream::new(), items });
        };
        // Most crate attributes mean nothing on a module.
        let carries_over = |it: &&syn::Attribute| {
            ["doc", "allow", "cfg", "no_implicit_prelude"]
                .iter()
                .any(|name| it.path().is_ident(name))
        };
        let attributes = self.tree[root].attributes().iter().filter(carries_over);
        items = self.finish(root, quote!(#(#attributes)*)).into_iter().chain(items).collect();
        // What was public in a library is not dead. Cargo hides a dependency's other warnings too.
        let allowed = if origin == Origin::Own { quote!(dead_code) } else { quote!(warnings) };
        let platform = self.platform(krate);
        Ok(Part { krate, opening: quote!(#platform #[allow(#allowed)] pub mod #name), items })
    }

    /// The binary's own attributes, and the highest recursion limit that any crate asks for.
    pub fn preamble(&self) -> TokenStream {
        let roots = self.tree.roots.values().filter(|&&root| self.kept.holds(root));
        let is_limit = |it: &&syn::Attribute| it.path().is_ident("recursion_limit");
        let limits = roots.flat_map(|&root| self.tree[root].attributes()).filter(is_limit);
        let digits = |it: &&syn::Attribute| {
            it.to_token_stream().to_string().replace(|it: char| !it.is_ascii_digit(), "")
        };
        let limit = limits.max_by_key(|it| digits(it).parse::<u64>().ok());
        let root = self.tree.roots[&MAIN];
        let own = self.tree[root]
            .attributes()
            .iter()
            .filter(|it| !is_limit(it) && !it.path().is_ident("crate_name"));
        self.finish(root, quote!(#(#own)* #limit))
    }

    /// A `macro_rules!` reaches every module after it, so libraries that use its name must go first.
    pub fn main_macros_would_capture(&self, libraries: &[Part]) -> bool {
        let root = self.tree.roots[&MAIN];
        let reaches = |&id: &NodeId| {
            self.kept.holds(id)
                && matches!(&self.tree[id].kind, Kind::Macro(it) if it.reach == root)
        };
        libraries.iter().any(|part| {
            tokens::contains(part.items.clone(), |rest| {
                tokens::macro_call(rest).is_some_and(|(name, _)| {
                    self.tree.macros.get(&name).is_some_and(|all| all.iter().any(reaches))
                })
            })
        })
    }

    /// The kept children of a module, an impl, a trait, an extern block or an unfolded call.
    fn contents(&self, parent: NodeId) -> Result<TokenStream> {
        let tree = self.tree;
        let mut output = self.added_imports(parent);
        let is_spaced = !self.minify && tree.graph.crates[tree[parent].krate].origin == Origin::Own;
        let same_statement = |a: &NodeId, b: &NodeId| {
            a + 1 == *b && matches!(&tree[*b].kind, Kind::Import(it) if it.continues)
        };
        let mut after_import = true;
        for statement in tree[parent].children.chunk_by(same_statement) {
            let kept = statement.iter().copied().filter(|&id| self.kept.holds(id)).collect_vec();
            let Some(&first) = kept.first() else { continue };
            let is_import = matches!(tree[first].kind, Kind::Import(_));
            if is_spaced && !output.is_empty() && !(is_import && after_import) {
                output.extend(pretty::blank_line());
            }
            after_import = is_import;
            output.extend(if is_import { self.imports(&kept) } else { self.node(first)? });
        }
        Ok(output)
    }

    fn node(&self, id: NodeId) -> Result<TokenStream> {
        let node = &self.tree[id];
        let own = match &node.kind {
            Kind::Call(_) if !self.kept.is_folded(self.tree, id) => return self.contents(id),
            Kind::Macro(definition) if definition.exported => {
                self.exported_macro(id, definition)?
            }
            _ => self.finish(id, self.with_imports_for_inner_modules(id)),
        };
        // A macro that nothing calls can do no harm.
        if !matches!(node.kind, Kind::Macro(_)) || self.kept.callers.contains_key(&id) {
            refusals::check_settled(own.clone(), self.tree, self.loader)?;
        }
        let mut tokens = tokens::list(self.inherited_cfgs(id).into_iter().chain(own).collect());
        let is_container = matches!(node.kind, Kind::Module(_))
            || !node.children.is_empty() && matches!(node.kind, Kind::Code(_));
        if let Some(last @ TokenTree::Group(_)) = tokens.last_mut().filter(|_| is_container)
            && let TokenTree::Group(braces) = last.clone()
        {
            *last = tokens::regroup(
                &braces,
                braces.stream().into_iter().chain(self.contents(id)?).collect(),
            );
        }
        Ok(tokens.into_iter().collect())
    }

    /// A module inside a function does not see the imports added to the module around it.
    fn with_imports_for_inner_modules(&self, id: NodeId) -> TokenStream {
        struct Filler(Vec<syn::Item>);

        impl VisitMut for Filler {
            fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
                syn::visit_mut::visit_item_mod_mut(self, module);
                module.content.iter_mut().for_each(|(_, items)| items.extend(self.0.clone()));
            }
        }

        let (node, code) = (&self.tree[id], self.tree[id].tokens());
        if !matches!(node.kind, Kind::Code(_))
            || !tokens::contains(code.clone(), |it| tokens::is_word(it.first(), "mod"))
        {
            return code;
        }
        let added = self.kept.added.get(&node.scope).into_iter().flatten();
        let imports =
            added.filter_map(|it| syn::parse2(self.added_import(node.krate, it, None, true)).ok());
        let Ok(mut item) = syn::parse2(code.clone()) else { return code };
        Filler(imports.collect()).visit_item_mut(&mut item);
        item.into_token_stream()
    }

    /// The cfgs on the unfolded calls around a node.
    fn inherited_cfgs(&self, id: NodeId) -> TokenStream {
        let calls = self
            .tree
            .ancestry(id)
            .skip(1)
            .take_while(|&it| matches!(self.tree[it].kind, Kind::Call(_)));
        let cfgs =
            calls.flat_map(|it| self.tree[it].attributes()).filter(|it| it.path().is_ident("cfg"));
        quote!(#(#cfgs)*)
    }

    /// In an exported macro, `crate`, cfgs and variables are those of the crate that calls it.
    fn exported_macro(&self, id: NodeId, definition: &Macro) -> Result<TokenStream> {
        let krate = self.tree[id].krate;
        let callers =
            self.kept.callers.get(&id).map_or(vec![krate], |it| it.iter().copied().collect());
        let mut versions = callers.into_iter().map(|caller| {
            let mut item = definition.item.clone();
            item.mac.tokens = self.loader.settle(item.mac.tokens, caller);
            if self.names.is_renamed(id) {
                item.attrs.retain(|it| !it.path().is_ident("macro_export"));
                item.attrs.push(syn::parse_quote!(#[macro_export]));
                item.ident = Some(self.modules.exported(krate, &definition.name));
            }
            Linker::for_exported_macro(self, caller).link(item.into_token_stream())
        });
        let first = versions.next().unwrap_or_default();
        if versions.any(|other| other.to_string() != first.to_string()) {
            let place = definition
                .item
                .ident
                .as_ref()
                .map(|it| self.loader.prefix(it.span()))
                .unwrap_or_default();
            bail!(
                "{place}`{}!` is called from several crates, and `crate` or a cfg in it means something \
                 else in each; write `$crate`, or move the cfg out of the macro",
                definition.name
            );
        }
        Ok(self.tidier.tidy(first, self.tree.graph.crates[krate].origin))
    }

    fn imports(&self, ids: &[NodeId]) -> TokenStream {
        let imports = ids.iter().filter_map(|&id| self.respelled(id)).collect_vec();
        let statements = imports
            .chunk_by(|a, b| a.absolute == b.absolute && a.segments.first() == b.segments.first());
        let cfgs = self.inherited_cfgs(ids[0]);
        let statements = statements.map(|it| Import::statement(&it.iter().collect_vec()));
        self.finish(ids[0], quote!(#(#cfgs #statements)*))
    }

    /// `None` for an import that the bundle's root makes needless.
    fn respelled(&self, id: NodeId) -> Option<Import> {
        let (node, in_main_root) = (&self.tree[id], self.tree[id].scope == self.tree.roots[&MAIN]);
        let Kind::Import(import) = &node.kind else { return None };
        let mut import = import.clone();
        let is_module = |name: &str| matches!(self.names.extern_crate(MAIN, name), Some(Extern::Crate(it)) if self.modules.name(it) == Some(name));
        if modules::echoes(self.names, id).is_some_and(|name| is_module(&name)) {
            return None;
        }
        let name = import.name().map(|name| ident_for(&name));
        match self.names.respelling(id) {
            Some(Added::Crate(first)) => import.absolute = !(in_main_root && is_module(&first)),
            Some(Added::Macro(_, definition)) => import.segments = self.exported_path(definition),
            None => return Some(import),
        }
        if let (Rename::None, Some(name)) = (&import.rename, name)
            && (import.path().segments.len() == 1 || !import.absolute && !in_main_root)
        {
            import.rename = Rename::As(name);
        }
        Some(import)
    }

    fn exported_path(&self, definition: NodeId) -> Vec<syn::Ident> {
        let Kind::Macro(it) = &self.tree[definition].kind else { return Vec::new() };
        let name = self.modules.exported(self.tree[definition].krate, &it.name);
        vec![tokens::placeholder(MAIN, name.span()), name]
    }

    fn added_imports(&self, module: NodeId) -> TokenStream {
        let (krate, is_root) = (self.tree[module].krate, self.tree[module].parent.is_none());
        let added = self.kept.added.get(&module).into_iter().flatten();
        let visibility = |it: &Added| {
            matches!(it, Added::Macro(_, id) if is_root && self.tree[*id].krate == krate)
                .then(|| quote!(pub))
        };
        self.finish(
            module,
            added.map(|it| self.added_import(krate, it, visibility(it), !is_root)).collect(),
        )
    }

    fn added_import(
        &self,
        krate: CrateId,
        added: &Added,
        visibility: Option<TokenStream>,
        nested: bool,
    ) -> TokenStream {
        match added {
            Added::Crate(name) => {
                let (ident, target) = (ident_for(name), self.names.extern_crate(krate, name));
                let Some(Extern::Crate(target)) = target else {
                    return quote!(use ::std as #ident;);
                };
                let (platform, root) =
                    (self.platform(target), tokens::placeholder(target, ident.span()));
                match self.modules.name(target) == Some(name) {
                    true if krate == MAIN && !nested => TokenStream::new(),
                    true => quote!(#platform use #root;),
                    false => quote!(#platform use #root as #ident;),
                }
            }
            Added::Macro(name, definition) => {
                let (conditions, platform) = (
                    self.tree.conditions(*definition),
                    self.platform(self.tree[*definition].krate),
                );
                let (path, name) = (self.exported_path(*definition), ident_for(name));
                quote!(#(#[cfg(#conditions)])* #platform #visibility use #(#path)::* as #name;)
            }
        }
    }

    /// The cfg for a crate that is a dependency on some platforms only.
    fn platform(&self, krate: CrateId) -> Option<TokenStream> {
        let platforms = &self.tree.graph.crates[krate].platforms;
        let predicates = platforms.iter().filter_map(|it| it.parse::<TokenStream>().ok());
        (!platforms.is_empty()).then(|| quote!(#[cfg(any(#(#predicates),*))]))
    }

    fn finish(&self, id: NodeId, code: TokenStream) -> TokenStream {
        self.tidier.tidy(
            Linker::new(self, id).link(code),
            self.tree.graph.crates[self.tree[id].krate].origin,
        )
    }
}
