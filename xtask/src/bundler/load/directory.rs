//! Where the file of a `mod name;` lies, by the compiler's rules.

use super::files::SourceReader;
use crate::bundler::syntax::{CrateId, real_path, tokens};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::path::{Path, PathBuf};
use syn::{Attribute, Item, ItemMod, parse_quote};

/// Where a module's children are looked for.
#[derive(Clone, Debug)]
pub struct Directory {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
    /// The files that led here. Under a cfg that is off, modules may include each other for ever.
    trail: Vec<PathBuf>,
}

impl Directory {
    /// For a crate root, a `mod.rs`, or a file that `#[path]` named.
    pub fn beside(file: &Path) -> Self {
        let folder = file.parent().unwrap_or(file).to_owned();
        Self { by_name: folder.clone(), by_path_attribute: folder, trail: Vec::new() }
    }

    /// The file of `module`, unless it is inline, and the directory for its children.
    pub fn enter(
        &self,
        module: &ItemMod,
        files: &SourceReader,
        krate: CrateId,
    ) -> (Option<PathBuf>, Self) {
        let name = tokens::name_of(&module.ident);
        let named = module.attrs.iter().find_map(path_value);
        let named = named.map(|path| self.by_path_attribute.join(path));
        let (folder, mut trail) = (self.by_name.join(&name), self.trail.clone());
        if module.semi.is_none() {
            let folder = named.unwrap_or(folder);
            return (None, Self { by_name: folder.clone(), by_path_attribute: folder, trail });
        }
        let (file, directory) = match named {
            Some(file) => (file.clone(), Self::beside(&file)),
            None => {
                let flat_file = self.by_name.join(format!("{name}.rs"));
                let nested_file = folder.join("mod.rs");
                // Both are always looked for, since the crate stops compiling once it has both.
                if let (true, false) =
                    (files.exists(&flat_file, krate), files.exists(&nested_file, krate))
                {
                    (flat_file.clone(), Self { by_name: folder, ..Self::beside(&flat_file) })
                } else {
                    (nested_file.clone(), Self::beside(&nested_file))
                }
            }
        };
        trail.push(real_path(&file));
        (Some(file), Self { trail, ..directory })
    }

    pub fn was_reached_through(&self, file: &Path) -> bool {
        self.trail.contains(&real_path(file))
    }
}

/// The file in `#[path = "file"]`.
fn path_value(attribute: &Attribute) -> Option<String> {
    let pair =
        attribute.meta.require_name_value().ok().filter(|pair| pair.path.is_ident("path"))?;
    let text: syn::LitStr = syn::parse2(pair.value.to_token_stream()).ok()?;
    Some(text.value())
}

/// `#[cfg_attr(unix, path = "a.rs")] mod m;` becomes one module for each file that it may be.
pub fn split_by_platform(item: Item) -> Vec<Item> {
    let Item::Mod(mut module) = item else { return vec![item] };
    let mut choices = Vec::new();
    for attribute in std::mem::take(&mut module.attrs) {
        match conditional_path(&attribute) {
            Some(choice) => choices.push(choice),
            None => module.attrs.push(attribute),
        }
    }
    // The first path whose condition holds is the one that counts.
    let (mut modules, mut earlier) = (Vec::new(), Vec::new());
    for (condition, path) in choices {
        modules.push(parse_quote!(#[cfg(all(#condition #(, not(#earlier))*))] #[#path] #module));
        earlier.push(condition);
    }
    if !earlier.is_empty() {
        module.attrs.push(parse_quote!(#[cfg(not(any(#(#earlier),*)))]));
    }
    modules.push(Item::Mod(module));
    modules
}

/// The two parts of `#[cfg_attr(condition, path = "file")]`.
fn conditional_path(attribute: &Attribute) -> Option<(TokenStream, TokenStream)> {
    let list = attribute.meta.require_list().ok().filter(|list| list.path.is_ident("cfg_attr"))?;
    let parts = tokens::split_commas(list.tokens.clone());
    let (condition, attributes) = parts.split_first()?;
    let path = attributes.iter().find(|part| tokens::is_word(part.first(), "path"))?;
    Some((quote!(#(#condition)*), quote!(#(#path)*)))
}
