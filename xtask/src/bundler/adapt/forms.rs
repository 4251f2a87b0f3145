//! The forms in which a macro call that stands for items may be printed.

use super::site::{CallSite, MacroContext};
use crate::bundler::macros::{self, Mention};
use crate::bundler::syntax::{NodeId, Path, tokens};
use crate::bundler::tree::{Call, Form, Kind, Tree};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use syn::Item;
use syn::visit::{self, Visit};

#[derive(Clone, Copy, Debug)]
pub struct FormChoice {
    pub form: Form,
    /// Whether a variable of the macro could meet one of the caller's, if the call were expanded.
    pub may_clash: bool,
}

/// What some nodes, with all that is under them, mean for the call that made them.
#[derive(Debug, Default)]
struct Contents {
    /// A later stage must change something in place.
    needs_unfolding: bool,
    /// Something means what it should only as long as the call is printed as a call.
    is_fragile: bool,
    /// A later round of a recursive macro may join two variables. The first round checks for all.
    may_clash: bool,
    /// Each mention of a name that its item may bind as a variable or a label.
    variables: HashSet<Mention>,
    /// The names that the item being read may bind.
    bound_names: HashSet<String>,
}

/// A choice for each call that was expanded, going by what it expands to.
pub fn choose(context: &MacroContext) -> HashMap<NodeId, FormChoice> {
    let (tree, mut choices) = (context.tree, HashMap::new());
    let is_call = |id: NodeId| matches!(tree[id].kind, Kind::Call(_));
    for id in tree.ids().filter(|&id| is_call(id) && !tree.ancestry(id).skip(1).any(is_call)) {
        visit_node(context, id, &mut Contents::default(), &mut choices);
    }
    choices
}

/// Adds the node to `contents`, and makes the choice for each call in it.
fn visit_node(
    context: &MacroContext,
    id: NodeId,
    contents: &mut Contents,
    choices: &mut HashMap<NodeId, FormChoice>,
) {
    let tree = context.tree;
    let mut inner = Contents::default();
    for &child in &tree[id].children {
        visit_node(context, child, &mut inner, choices);
    }
    if let Kind::Call(call) = &tree[id].kind {
        inner.may_clash = inner.may_clash || may_clash(call, &inner);
        if is_later_round(tree, id) {
            contents.may_clash |= std::mem::take(&mut inner.may_clash);
        }
    }
    match choose_for_call(context, id, &inner) {
        Some(choice) => {
            contents.needs_unfolding |= choice.form == Form::Unfolded;
            contents.is_fragile |= choice.form == Form::Folded;
            choices.insert(id, choice);
        }
        None => contents.add_own_tokens(tree, id),
    }
    contents.needs_unfolding |= inner.needs_unfolding;
    contents.is_fragile |= inner.is_fragile;
    contents.variables.extend(inner.variables);
}

/// `None` unless the node is a call that was expanded.
fn choose_for_call(context: &MacroContext, id: NodeId, contents: &Contents) -> Option<FormChoice> {
    let Kind::Call(call @ Call { rules: Some(rules), .. }) = &context.tree[id].kind else {
        return None;
    };
    // The tree was built before names were resolved, and may have taken another macro for this.
    let callees = CallSite::new(context, id).candidates(&Path::from(&call.call.path));
    if !callees.is_empty() && !callees.iter().any(|callee| Rc::ptr_eq(&callee.original, rules)) {
        return None;
    }
    let form = if call.form == Form::Unfolded || contents.needs_unfolding {
        Form::Unfolded
    } else if !contents.may_clash && !contents.is_fragile {
        Form::Either
    } else {
        Form::Folded
    };
    Some(FormChoice { form, may_clash: contents.may_clash })
}

/// Whether a call stands directly in the expansion of a call of the same macro.
pub fn is_later_round(tree: &Tree, id: NodeId) -> bool {
    let rules_of = |id: NodeId| match &tree[id].kind {
        Kind::Call(call) => call.rules.as_ref().map(Rc::as_ptr),
        _ => None,
    };
    rules_of(id).is_some() && tree[id].parent.and_then(rules_of) == rules_of(id)
}

/// Whether some variable's name comes both from the macro and from its arguments.
fn may_clash(call: &Call, contents: &Contents) -> bool {
    let Some(rules) = &call.rules else { return false };
    if contents.variables.is_disjoint(rules.mentions()) {
        return false;
    }
    let mut given = HashSet::new();
    tokens::walk(call.call.tokens.clone(), &mut |rest| {
        let variables = Mention::in_token(&rest[0]).filter(|it| contents.variables.contains(it));
        given.extend(variables.map(|mention| mention.name));
    });
    contents.variables.intersection(rules.mentions()).any(|mention| given.contains(&mention.name))
}

/// Whether `tokens` end with the dot before a field or a method, and not with that of a range.
fn precedes_member(tokens: &[TokenTree]) -> bool {
    tokens::is_punct(tokens.last(), '.') && !tokens::is_punct(tokens.iter().nth_back(1), '.')
}

/// The code of a node as items. A member comes inside an item that can hold it.
pub fn as_items(tree: &Tree, id: NodeId, code: TokenStream) -> TokenStream {
    match tree.container(id).and_then(|container| tree[container].item()) {
        Some(Item::Impl(_)) => quote!(impl Holder { #code }),
        Some(Item::Trait(_)) => quote!(trait Holder { #code }),
        Some(Item::ForeignMod(_)) => quote!(extern { #code }),
        _ => code,
    }
}

impl Contents {
    fn add_own_tokens(&mut self, tree: &Tree, id: NodeId) {
        let dependencies = &tree.graph[tree[id].krate].dependencies;
        match &tree[id].kind {
            Kind::Module(module) => self.needs_unfolding |= module.semi.is_some(),
            // An import added for a crate would clash with one of its name.
            Kind::Import(import) => {
                let names_crate =
                    import.name().is_some_and(|name| dependencies.contains_key(&name));
                self.needs_unfolding |= import.is_extern_crate || names_crate;
            }
            Kind::Macro(definition) => {
                self.needs_unfolding |= definition.exported;
                self.visit_macro(&definition.item.mac);
            }
            Kind::Call(call) => self.visit_macro(&call.call),
            Kind::Code(syntax) => syntax.visit(self),
        }
        let bound_names = std::mem::take(&mut self.bound_names);
        if !bound_names.is_empty() {
            self.add_variables(tree[id].tokens(), &bound_names);
        }
    }

    fn add_variables(&mut self, code: TokenStream, bound_names: &HashSet<String>) {
        let tokens = tokens::list(code);
        for (index, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                self.add_variables(group.stream(), bound_names);
            } else if !precedes_member(&tokens[..index]) {
                let mentions = Mention::in_token(token);
                self.variables.extend(mentions.filter(|it| bound_names.contains(&it.name)));
            }
        }
    }

    /// Any name in a macro's tokens may be bound, unless it is a member, or in a path or an
    /// attribute.
    fn add_possible_bindings(&mut self, code: TokenStream) {
        let tokens = tokens::list(code);
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            match token {
                TokenTree::Group(_) if tokens::is_punct(before.last(), '#') => {}
                TokenTree::Group(group) => self.add_possible_bindings(group.stream()),
                _ if tokens::ends_with_colons(before) || tokens::starts_with_colons(after) => {}
                _ if precedes_member(before) => {}
                TokenTree::Ident(name) => self.bound_names.extend([tokens::name_of(name)]),
                _ => {}
            }
        }
    }

    /// Once the call is expanded, a fragment loses its invisible group and may match another rule.
    /// And `stringify!` may space it anew.
    fn add_macro_call(&mut self, name: &str, arguments: TokenStream) {
        let is_fragment = |rest: &[TokenTree]| matches!(&rest[0], TokenTree::Group(group) if macros::is_fragment(group));
        match name {
            "module_path" => self.needs_unfolding = true,
            "stringify" => self.is_fragile |= tokens::list_opened(arguments).len() > 1,
            _ if tokens::is_std_macro(name) => {}
            _ => self.is_fragile |= tokens::contains(arguments, is_fragment),
        }
    }
}

impl Visit<'_> for Contents {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.bound_names.insert(tokens::name_of(&pattern.ident));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_label(&mut self, label: &syn::Label) {
        self.bound_names.insert(tokens::name_of(&label.name.ident));
    }

    /// Sees a definition as a call of `macro_rules`.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = Path::from(&call.path).segments.pop().unwrap_or_default();
        self.add_macro_call(&name, call.tokens.clone());
        tokens::walk(call.tokens.clone(), &mut |rest| {
            if let Some((name, arguments)) = tokens::macro_call(rest) {
                self.add_macro_call(&name, arguments.stream());
            }
        });
        self.add_possible_bindings(call.tokens.clone());
    }
}
