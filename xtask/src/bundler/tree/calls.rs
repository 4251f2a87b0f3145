//! Expands the macro calls that stand for items.

use super::builder::TreeBuilder;
use super::node::{Call, Form, Kind};
use super::syntax::Syntax;
use crate::bundler::load::{self, Directory};
use crate::bundler::macros::MacroRules;
use crate::bundler::syntax::{NodeId, Path, tokens};
use anyhow::Result;
use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::quote;
use std::rc::Rc;

/// Twice the compiler's default. A call under another platform's cfg may recurse without end.
const RECURSION_LIMIT: usize = 256;

impl TreeBuilder<'_> {
    pub fn add_call(
        &mut self,
        syntax: &Syntax,
        parent: NodeId,
        directory: &Directory,
    ) -> Result<()> {
        let Some(call) = syntax.macro_call() else { return Ok(()) };
        let unexpanded = Call {
            attributes: syntax.attributes().to_vec(),
            call: call.clone(),
            rules: None,
            form: Form::Folded,
        };
        let id = self.push(Kind::Call(unexpanded), parent);
        if self.tree.ancestry(id).count() >= RECURSION_LIMIT {
            return Ok(());
        }
        let krate = self.tree[id].krate;
        let Some(rules) = self.guess_rules(&Path::from(&call.path), id) else { return Ok(()) };
        let Some(expansion) = rules.expand(&call.tokens) else { return Ok(()) };
        self.loader.files.note_mentions(expansion.clone(), krate);
        let procedural = self.loader.files.expand_procedural(expansion.clone(), krate)?;
        // The `adapt` stage may choose another form, but never for a call that must be unfolded.
        let form = if procedural.is_some() { Form::Unfolded } else { Form::Folded };
        let tokens = self.loader.evaluate(procedural.unwrap_or(expansion), krate);
        let Some(mut file) = parse_as(syntax, &tokens) else { return Ok(()) };
        load::strip(&mut file);
        self.loader.fill_modules(&mut file.items, krate, directory)?;
        for item in file.items {
            let mut item = Syntax::Item(item);
            let is_holder = !matches!(syntax, Syntax::Item(_));
            for child in if is_holder { item.take_members() } else { vec![item] } {
                self.add(child, id, directory)?;
            }
        }

        if let Kind::Call(call) = &mut self.tree[id].kind {
            call.rules = Some(rules);
            call.form = form;
        }
        Ok(())
    }

    /// Names are not resolved yet, so beyond textual scope this takes the only macro of that name.
    /// The shaker checks the guess.
    fn guess_rules(&self, path: &Path, call: NodeId) -> Option<Rc<MacroRules>> {
        let (name, prefix) = path.segments.split_last()?;
        let (tree, krate) = (&self.tree, self.tree[call].krate);
        let textual = tree.textual_macros(name, call, tree[call].scope);
        if prefix.is_empty() && (!textual.is_empty() || tokens::is_std_macro(name)) {
            return self.rules_of_only(&textual);
        }

        let named_crate = prefix.first().and_then(|first| {
            tokens::placeholder_crate(first).or(tree.graph[krate].dependencies.get(first).copied())
        });
        if named_crate.is_none_or(|named| named == krate)
            && let Some(own) = self.crate_macros.get(name)
        {
            return own.iter().exactly_one().ok().cloned();
        }

        let is_exported =
            |id: NodeId| matches!(&tree[id].kind, Kind::Macro(found) if found.exported);
        let mut visible = tree.macros.get(name)?.clone();
        visible.retain(|&id| is_exported(id) || tree[id].krate == krate);
        let mut in_named_crate = visible.clone();
        in_named_crate.retain(|&id| Some(tree[id].krate) == named_crate);
        self.rules_of_only(&in_named_crate).or_else(|| self.rules_of_only(&visible))
    }

    /// `None` unless there is exactly one definition.
    fn rules_of_only(&self, definitions: &[NodeId]) -> Option<Rc<MacroRules>> {
        let &[only] = definitions else { return None };
        let Kind::Macro(definition) = &self.tree[only].kind else { return None };
        Some(definition.rules.clone())
    }
}

/// Parses an expansion as what `call` stands for. Members come inside an item that holds them.
fn parse_as(call: &Syntax, tokens: &TokenStream) -> Option<syn::File> {
    let file = match call {
        Syntax::Item(_) => tokens.clone(),
        Syntax::Impl(_) => quote!(impl Holder { #tokens }),
        Syntax::Trait(_) => quote!(trait Holder { #tokens }),
        Syntax::Foreign(_) => quote!(extern { #tokens }),
    };
    syn::parse2(file).ok()
}
