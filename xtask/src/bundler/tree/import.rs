//! A `use` statement taken apart into single imports, and put together again.

use crate::bundler::syntax::Path;
use crate::bundler::syntax::tokens::name_of;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::rc::Rc;
use syn::{Attribute, Ident, UseTree, Visibility};

#[derive(Clone, Debug)]
pub enum Rename {
    None,
    As(Ident),
    Glob,
}

#[derive(Clone)]
pub struct Import {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub absolute: bool,
    /// May end in `self`.
    pub segments: Vec<Ident>,
    pub rename: Rename,
    pub is_extern_crate: bool,
    /// Whether it came from the same statement as the import before it.
    pub continues: bool,
    /// The `use` that it came from.
    pub written: Option<Rc<syn::ItemUse>>,
}

impl Import {
    pub fn from_use(item: &syn::ItemUse) -> Vec<Self> {
        let mut leaves = Vec::new();
        collect_leaves(&item.tree, &[], &mut leaves);
        let written = Some(Rc::new(item.clone()));
        let import = |(index, (segments, rename))| Self {
            attributes: item.attrs.clone(),
            visibility: item.vis.clone(),
            absolute: item.leading_colon.is_some(),
            segments,
            rename,
            is_extern_crate: false,
            continues: index > 0,
            written: written.clone(),
        };
        leaves.into_iter().enumerate().map(import).collect()
    }

    pub fn from_extern_crate(item: &syn::ItemExternCrate) -> Self {
        let is_own_crate = item.ident == "self";
        Self {
            attributes: item.attrs.clone(),
            visibility: item.vis.clone(),
            absolute: !is_own_crate,
            segments: vec![if is_own_crate {
                Ident::new("crate", item.ident.span())
            } else {
                item.ident.clone()
            }],
            rename: Rename::As(item.rename.as_ref().map_or(&item.ident, |(_, name)| name).clone()),
            is_extern_crate: true,
            continues: false,
            written: None,
        }
    }

    /// `use a::{self}` imports the module `a`, and not a function `a`.
    pub fn is_self(&self) -> bool {
        self.segments.len() > 1 && self.segments.last().is_some_and(|last| last == "self")
    }

    pub fn path(&self) -> Path {
        let segments = &self.segments[..self.segments.len() - usize::from(self.is_self())];
        Path { absolute: self.absolute, segments: segments.iter().map(name_of).collect() }
    }

    /// The name that it binds, unless it is a glob.
    pub fn name(&self) -> Option<String> {
        match &self.rename {
            Rename::None => self.path().segments.pop(),
            Rename::As(name) => Some(name_of(name)),
            Rename::Glob => None,
        }
    }

    /// Whether one statement could hold the two.
    pub fn can_join(&self, other: &Self) -> bool {
        let visibility = |import: &Self| import.visibility.to_token_stream().to_string();
        self.attributes.is_empty()
            && other.attributes.is_empty()
            && visibility(self) == visibility(other)
    }

    /// `use` statements for imports that share their attributes and visibility.
    pub fn statements(imports: &[&Self]) -> Vec<TokenStream> {
        let start_alike = |left: &&Self, right: &&Self| {
            left.absolute == right.absolute && left.segments.first() == right.segments.first()
        };
        let mut statements = Vec::new();
        for group in imports.chunk_by(start_alike) {
            let Self { attributes, visibility, absolute, written, .. } = group[0];
            // With their places, the comments around the statement stay.
            let (keyword, semicolon) =
                written.as_ref().map(|item| (item.use_token, item.semi_token)).unwrap_or_default();
            let colons = absolute.then(|| quote!(::));
            let mut attributes = attributes.clone();
            attributes.retain(|attribute| !attribute.path().is_ident("macro_use"));
            for tree in use_trees(group, 0) {
                statements
                    .push(quote!(#(#attributes)* #visibility #keyword #colons #tree #semicolon));
            }
        }
        statements
    }

    /// Whether anything follows the segment at `index`, be it only a `*`.
    fn goes_past(&self, index: usize) -> bool {
        self.segments.len() + usize::from(matches!(self.rename, Rename::Glob)) > index + 1
    }
}

fn collect_leaves(tree: &UseTree, prefix: &[Ident], leaves: &mut Vec<(Vec<Ident>, Rename)>) {
    let path_to = |last: &Ident| [prefix, std::slice::from_ref(last)].concat();
    match tree {
        UseTree::Path(path) => collect_leaves(&path.tree, &path_to(&path.ident), leaves),
        UseTree::Name(leaf) => leaves.push((path_to(&leaf.ident), Rename::None)),
        UseTree::Rename(leaf) => {
            leaves.push((path_to(&leaf.ident), Rename::As(leaf.rename.clone())))
        }
        UseTree::Glob(_) => leaves.push((prefix.to_vec(), Rename::Glob)),
        UseTree::Group(group) => {
            for inner in &group.items {
                collect_leaves(inner, prefix, leaves);
            }
        }
    }
}

/// The trees, such as `b::{c, d}`, that follow the first `depth` segments, which `imports` share.
fn use_trees(imports: &[&Import], depth: usize) -> Vec<TokenStream> {
    let share_segment = |left: &&Import, right: &&Import| {
        left.goes_past(depth)
            && right.goes_past(depth)
            && left.segments[depth] == right.segments[depth]
    };
    imports.chunk_by(share_segment).map(|group| use_tree(group, depth)).collect()
}

fn use_tree(imports: &[&Import], depth: usize) -> TokenStream {
    let (first, segment) = (imports[0], imports[0].segments.get(depth));
    if !first.goes_past(depth) {
        return match &first.rename {
            Rename::None => quote!(#segment),
            Rename::As(name) => quote!(#segment as #name),
            Rename::Glob => quote!(*),
        };
    }
    // `a::{self}` needs its braces, or else it imports a function or a macro `a` too.
    let is_self_next = first.is_self() && first.segments.len() == depth + 2;
    let is_only_a_module = matches!(&first.segments[..], [root, name, _] if root == "std" && ["io", "fmt"].iter().any(|known| name == known));
    match &use_trees(imports, depth + 1)[..] {
        [only] if !is_self_next => quote!(#segment::#only),
        [_] if is_only_a_module && matches!(first.rename, Rename::None) => quote!(#segment),
        several => quote!(#segment::{#(#several),*}),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_is_put_together_from_the_imports_that_remain() {
        let imports = Import::from_use(&syn::parse_quote!(
            pub use a::{
                b::{self, c as d},
                e::*,
            };
        ));
        let names: Vec<_> = imports.iter().map(Import::name).collect();
        assert_eq!(names, [Some("b".into()), Some("d".into()), None]);

        let text = |kept: &[&Import]| Import::statements(kept)[0].to_string().replace(' ', "");
        assert_eq!(text(&Vec::from_iter(&imports)), "pubusea::{b::{self,casd},e::*};");
        assert_eq!(text(&[&imports[0]]), "pubusea::b::{self};");
        assert_eq!(text(&[&imports[2]]), "pubusea::e::*;");
    }
}
