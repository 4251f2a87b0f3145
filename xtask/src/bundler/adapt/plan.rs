//! Goes through the tree, and notes what must change in each node.

use super::compare::{CodeRefusal, compare, compare_calls_in};
use super::forms::{self, FormChoice};
use super::sensitive::{Sensitive, needs_evaluating};
use super::site::{CallSite, MacroContext};
use crate::bundler::cargo::Origin;
use crate::bundler::load::{self, find_unevaluated};
use crate::bundler::syntax::{CrateId, NodeId, Path, tokens};
use crate::bundler::tree::{Call, Form, Kind, Syntax, Tree};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{HashMap, HashSet};

/// A library's call with more tokens than this, such as a list of items, is unfolded without being
/// compared. That is always right, takes far less time, and makes the bundle hardly longer.
const LONGEST_COMPARED: usize = 150;

const VARIABLES_CLASH: &str = "this macro call must be expanded to be bundled, but a variable in \
    the macro has the name of one in its arguments; rename either";

pub enum NodeChange {
    Code(Box<Syntax>),
    Arguments(TokenStream),
    Form(Form),
    Rules { body: TokenStream, home: CrateId },
    Refuse(CodeRefusal),
}

/// Whether a node's own tokens are printed, if it is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Printed {
    Always,
    /// It comes from this call, which may be printed in either form.
    UnlessFolded(NodeId),
    Never,
}

struct Planner<'a> {
    context: &'a MacroContext<'a>,
    sensitive: Sensitive,
    choices: HashMap<NodeId, FormChoice>,
    changes: Vec<(NodeId, NodeChange)>,
}

/// Of two changes of one kind to a node, the later counts.
pub fn plan(context: &MacroContext) -> Vec<(NodeId, NodeChange)> {
    let tree = context.tree;
    let (sensitive, choices) = (Sensitive::new(context), forms::choose(context));
    let mut planner = Planner { context, sensitive, choices, changes: Vec::new() };
    // An exported macro is evaluated to suit the first crate that calls it. The binary comes first,
    // so that the user's own calls stay as they were written.
    for &root in tree.roots.values() {
        planner.visit(root, Printed::Always);
    }
    let renamed = renamed_built_ins(tree);
    for (id, node) in tree.iter() {
        planner.refuse_calls_of(&renamed, id);
        if let Some(definition) = context.definition(id) {
            let home = definition.home_or(node.krate);
            let body = context.evaluated_body(&definition, home);
            planner.changes.push((id, NodeChange::Rules { body, home }));
        }
    }
    planner.changes
}

impl Planner<'_> {
    fn visit(&mut self, id: NodeId, printed: Printed) {
        let node = &self.context.tree[id];
        let children_printed = match &node.kind {
            Kind::Call(call) => self.visit_call(id, call, printed),
            Kind::Code(syntax) if has_macro(syntax) => {
                self.visit_code(id, printed);
                printed
            }
            _ => printed,
        };
        for &child in &node.children {
            self.visit(child, children_printed);
        }
    }

    fn visit_code(&mut self, id: NodeId, printed: Printed) {
        let tree = self.context.tree;
        let Some(code) = self.adapted(id, tree[id].tokens(), printed) else { return };
        let mut file: syn::File = match syn::parse2(forms::as_items(tree, id, code)) {
            Ok(file) => file,
            Err(error) => {
                let reason = "cannot parse this with the values of its built-in macros put in";
                return self.changes.push((id, NodeChange::Refuse((error.span(), reason))));
            }
        };
        load::strip(&mut file);
        let Some(mut syntax) = file.items.pop().map(Syntax::Item) else { return };
        if !matches!(tree[id].kind, Kind::Code(Syntax::Item(_))) {
            syntax = syntax.take_members().pop().unwrap_or(syntax);
        }
        self.refuse_if_unevaluated(id, syntax.to_token_stream());
        self.changes.push((id, NodeChange::Code(Box::new(syntax))));
    }

    /// Returns whether the call's items are printed.
    fn visit_call(&mut self, id: NodeId, call: &Call, printed: Printed) -> Printed {
        let (site, path) = (CallSite::new(self.context, id), Path::from(&call.call.path));
        let arguments = call.call.tokens.clone();
        if !self.choices.contains_key(&id) && site.candidates(&path).is_empty() {
            // Such as `thread_local!`, whose arguments are code.
            let adapted = self.adapted(id, arguments, printed);
            self.changes
                .extend(adapted.clone().map(|arguments| (id, NodeChange::Arguments(arguments))));
            let mut call = call.call.clone();
            call.tokens = adapted.unwrap_or(call.tokens);
            self.refuse_if_unevaluated(id, call.into_token_stream());
            return Printed::Never;
        }

        let form = self.form(&site, call, printed);
        self.changes.push((id, NodeChange::Form(form)));
        if form != Form::Unfolded
            && tokens::contains(arguments.clone(), |rest| needs_evaluating(&rest[0]))
        {
            let is_shadowed = |name: &str| site.is_shadowed(name);
            let mut evaluator = site.evaluator(None);
            evaluator.is_shadowed = &is_shadowed;
            self.changes.push((id, NodeChange::Arguments(evaluator.evaluate(arguments))));
        }
        match (form, printed) {
            (Form::Folded, _) => Printed::Never,
            (Form::Either, Printed::Always) => Printed::UnlessFolded(id),
            _ => printed,
        }
    }

    /// A call that would expand differently in the bundle is printed as its items.
    fn form(&mut self, site: &CallSite, call: &Call, printed: Printed) -> Form {
        let choice = self.choices.get(&site.node).copied();
        let mut form = choice.map_or(Form::Folded, |choice| choice.form);
        if printed != Printed::Always && choice.is_some() {
            // It takes the form of the call around it.
            return form;
        }
        // To compare each round of a recursive macro would take time cubic in its arguments.
        let can_unfold = choice.is_some_and(|choice| !choice.may_clash);
        if can_unfold && forms::is_later_round(self.context.tree, site.node) {
            return Form::Unfolded;
        }
        let (code, span) = (call.call.to_token_stream(), call.call.bang_token.span);
        let mut refuse =
            |reason| self.changes.push((site.node, NodeChange::Refuse((span, reason))));
        if form != Form::Unfolded && self.sensitive.has_doubtful_call(code.clone()) {
            let is_third_party = self.context.tree.graph[site.krate].origin == Origin::ThirdParty;
            if can_unfold && is_third_party && is_long(call) {
                return Form::Unfolded;
            }
            match compare(site, code) {
                Ok(()) => {}
                Err(_) if can_unfold => form = Form::Unfolded,
                Err(reason) => refuse(reason),
            }
        }
        if form == Form::Unfolded && !can_unfold {
            refuse(VARIABLES_CLASH);
        }
        form
    }

    /// `code` evaluated, or `None` if it has nothing to evaluate. Refuses a call in it that would
    /// differ.
    fn adapted(&mut self, id: NodeId, code: TokenStream, printed: Printed) -> Option<TokenStream> {
        if printed != Printed::Never
            && self.sensitive.has_doubtful_call(code.clone())
            && let Err(refusal) =
                compare_calls_in(&mut CallSite::new(self.context, id), code.clone())
        {
            self.changes.push(match printed {
                // The call that made this code is right as it stands.
                Printed::UnlessFolded(call) => (call, NodeChange::Form(Form::Folded)),
                _ => (id, NodeChange::Refuse(refusal)),
            });
        }
        if !tokens::contains(code.clone(), |rest| needs_evaluating(&rest[0])) {
            return None;
        }
        let (tree, site) = (self.context.tree, CallSite::with_local_macros(self.context, id));
        let (module_path, is_shadowed) =
            (tree.module_path(tree[id].scope), |name: &str| site.is_shadowed(name));
        let mut evaluator = site.evaluator(None);
        evaluator.module_path = Some(&module_path);
        evaluator.is_shadowed = &is_shadowed;
        Some(evaluator.evaluate(code))
    }

    /// Built-in macros are evaluated by their spelling, so one that an import renames is not.
    fn refuse_calls_of(&mut self, renamed: &HashSet<String>, id: NodeId) {
        if renamed.is_empty() {
            return;
        }
        tokens::walk(self.context.tree[id].tokens(), &mut |rest| {
            if let Some((name, _)) = tokens::macro_call(rest)
                && renamed.contains(&name)
                && !CallSite::with_local_macros(self.context, id).is_shadowed(&name)
            {
                let reason = "this calls a built-in macro by another name; use its own name";
                self.changes.push((id, NodeChange::Refuse((rest[0].span(), reason))));
            }
        });
    }

    fn refuse_if_unevaluated(&mut self, id: NodeId, code: TokenStream) {
        let site = CallSite::with_local_macros(self.context, id);
        let unevaluated = find_unevaluated(code, &|name| site.is_shadowed(name));
        self.changes.extend(unevaluated.map(|refusal| (id, NodeChange::Refuse(refusal))));
    }
}

/// Each `name` in `cfg as name`, `env as name` and the like.
fn renamed_built_ins(tree: &Tree) -> HashSet<String> {
    let mut names = HashSet::new();
    for file in tree.roots.keys().flat_map(|&krate| tree.sources.files_of(krate)) {
        tokens::walk(file.tokens.clone(), &mut |rest| {
            if let [old, keyword, TokenTree::Ident(new), ..] = rest
                && tokens::is_word(Some(keyword), "as")
                && needs_evaluating(old)
            {
                names.insert(tokens::name_of(new));
            }
        });
    }
    names
}

fn has_macro(syntax: &Syntax) -> bool {
    struct MacroFinder(bool);

    impl syn::visit::Visit<'_> for MacroFinder {
        fn visit_macro(&mut self, _: &syn::Macro) {
            self.0 = true;
        }
    }

    let mut finder = MacroFinder(false);
    syntax.visit(&mut finder);
    finder.0
}

fn is_long(call: &Call) -> bool {
    let mut count = 0;
    tokens::walk(call.call.tokens.clone(), &mut |_| count += 1);
    count > LONGEST_COMPARED
}
