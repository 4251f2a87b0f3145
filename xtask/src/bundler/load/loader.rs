//! Loads a file, with the items of each `mod name;` put inside that module.

use super::cfg::Knowledge;
use super::directory::{Directory, split_by_platform};
use super::evaluate::{Evaluator, FillModules, Reach};
use super::files::SourceReader;
use super::strip::{is_off, strip};
use crate::bundler::cargo::Graph;
use crate::bundler::syntax::{CrateId, MAIN, Sources};
use anyhow::{Result, anyhow};
use proc_macro2::TokenStream;
use std::path::Path;
use syn::visit_mut::{self, VisitMut};
use syn::{Item, ItemMod, parse_quote};

pub struct Loader<'a> {
    pub files: SourceReader<'a>,
}

impl<'a> Loader<'a> {
    pub fn new(graph: &'a Graph<'a>, sources: &'a Sources) -> Self {
        Self { files: SourceReader::new(graph, sources) }
    }

    pub fn load_crate(&self, krate: CrateId) -> Result<(syn::File, Directory)> {
        let fragment = self.files.graph.fragment.as_deref().filter(|_| krate == MAIN);
        let root = fragment.unwrap_or(self.files.graph[krate].target.src_path.as_std_path());
        let directory = Directory::beside(root);
        Ok((self.load_file(root, krate, &directory)?, directory))
    }

    /// Evaluates what lies outside macros, in a file or in a macro call's expansion.
    pub fn evaluate(&self, code: TokenStream, krate: CrateId) -> TokenStream {
        self.evaluator(krate, Reach::OutsideMacros).evaluate(code)
    }

    pub fn evaluator(&self, krate: CrateId, reach: Reach) -> Evaluator<'_> {
        Evaluator {
            files: &self.files,
            modules: self,
            krate,
            reach,
            knowledge: Knowledge::Cargo,
            outer_call: None,
            module_path: None,
            is_shadowed: &|_| false,
        }
    }

    fn load_file(&self, path: &Path, krate: CrateId, directory: &Directory) -> Result<syn::File> {
        let code = self.evaluate(self.files.lex(path, krate)?, krate);
        let mut file: syn::File =
            syn::parse2(code).map_err(|error| match self.files.sources.locate(error.span()) {
                Some(location) => anyhow!("{location}: cannot parse this: {error}"),
                None => anyhow!("{}: cannot parse this: {error}", path.display()),
            })?;
        strip(&mut file);
        self.fill_modules(&mut file.items, krate, directory)?;
        Ok(file)
    }

    /// A module that came from a file keeps its `semi`, so that [`Directory::enter`] can tell.
    pub fn fill_modules(
        &self,
        items: &mut Vec<Item>,
        krate: CrateId,
        directory: &Directory,
    ) -> Result<()> {
        *items = std::mem::take(items).into_iter().flat_map(split_by_platform).collect();
        let mut filler = Filler { loader: self, krate, directory, result: Ok(()) };
        items.iter_mut().for_each(|item| filler.visit_item_mut(item));
        filler.result?;
        // A module's file may start with a `#![cfg(..)]` that is off.
        items.retain(|item| !matches!(item, Item::Mod(module) if module.attrs.iter().any(is_off)));
        Ok(())
    }

    fn fill_module(&self, module: &mut ItemMod, krate: CrateId, parent: &Directory) -> Result<()> {
        let (path, directory) = parent.enter(module, &self.files, krate);
        if let Some((_, items)) = &mut module.content {
            return self.fill_modules(items, krate, &directory);
        }
        let items = match path {
            Some(path) if self.files.exists(&path, krate) && !parent.was_reached_through(&path) => {
                let file = self.load_file(&path, krate, &directory)?;
                module.attrs.extend(file.attrs);
                file.items
            }
            // Cargo accepted the crate, so this module is for another platform.
            _ => vec![parse_quote!(compile_error!("no such file");)],
        };
        module.content = Some((Default::default(), items));
        Ok(())
    }
}

impl FillModules for Loader<'_> {
    fn fill_beside(&self, file: &Path, items: &mut Vec<Item>, krate: CrateId) -> Result<()> {
        self.fill_modules(items, krate, &Directory::beside(file))
    }
}

/// Finds modules at any depth, since a function may declare one.
struct Filler<'a> {
    loader: &'a Loader<'a>,
    krate: CrateId,
    directory: &'a Directory,
    result: Result<()>,
}

impl VisitMut for Filler<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Mod(module) if self.result.is_ok() => {
                self.result = self.loader.fill_module(module, self.krate, self.directory);
            }
            _ => visit_mut::visit_item_mut(self, item),
        }
    }
}
