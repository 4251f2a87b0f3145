//! The macros that the code of one node can call, as they were written and as the bundle has them.

use crate::bundler::load::{BUILT_IN_MACROS, Evaluator, Loader, Reach};
use crate::bundler::macros::{self, MacroRules};
use crate::bundler::resolve::{Found, Names, Space};
use crate::bundler::rewrite::{Modules, Speller};
use crate::bundler::syntax::tokens::{self, is_punct, is_word};
use crate::bundler::syntax::{CrateId, MAIN, NodeId, Path, rules};
use crate::bundler::tree::{Import, Kind, Tree};
use itertools::Itertools;
use proc_macro2::{Span, TokenStream};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

/// What all sites share.
pub struct MacroContext<'a> {
    pub tree: &'a Tree<'a>,
    names: &'a Names<'a>,
    pub loader: &'a Loader<'a>,
    pub bundle_edition: u16,
    modules: Modules,
    definitions: RefCell<HashMap<NodeId, Rc<Definition>>>,
}

#[derive(Debug)]
pub struct Definition {
    /// What follows `macro_rules! name`.
    pub body: TokenStream,
    pub original: Rc<MacroRules>,
    /// The node that it is, or that it is in.
    node: NodeId,
    home: OnceCell<CrateId>,
    bundled: OnceCell<Rc<MacroRules>>,
}

impl Definition {
    fn new(body: TokenStream, original: Rc<MacroRules>, node: NodeId) -> Rc<Self> {
        Rc::new(Self { body, original, node, home: OnceCell::new(), bundled: OnceCell::new() })
    }

    /// In an exported macro, `crate`, cfgs and variables are those of the crate that calls it. The
    /// bundle has one copy of the macro, which is made to suit its first caller: its home.
    pub fn home_or(&self, caller: CrateId) -> CrateId {
        *self.home.get_or_init(|| caller)
    }

    /// Whether the bundle must import it, and would get a standard macro if it did not.
    pub fn hides_standard_macro(&self, tree: &Tree) -> bool {
        is_exported_under_standard_name(tree, self.node)
    }
}

impl<'a> MacroContext<'a> {
    pub fn new(names: &'a Names<'a>, loader: &'a Loader<'a>, bundle_edition: u16) -> Self {
        let modules = Modules::with_placeholders(names.tree);
        Self {
            tree: names.tree,
            names,
            loader,
            bundle_edition,
            modules,
            definitions: RefCell::default(),
        }
    }

    pub fn definition(&self, id: NodeId) -> Option<Rc<Definition>> {
        let Kind::Macro(written) = &self.tree[id].kind else { return None };
        // A procedural macro's stand-in is never expanded.
        if self.tree.graph[self.tree[id].krate].target.is_proc_macro() {
            return None;
        }
        let new = || Definition::new(written.item.mac.tokens.clone(), written.rules.clone(), id);
        Some(self.definitions.borrow_mut().entry(id).or_insert_with(new).clone())
    }

    /// The body of a definition, evaluated for `home`.
    pub fn evaluated_body(&self, definition: &Definition, home: CrateId) -> TokenStream {
        let site = CallSite::new(self, definition.node);
        let is_shadowed = |name: &str| site.is_shadowed(name);
        let mut evaluator = self.loader.evaluator(home, Reach::Everywhere);
        evaluator.is_shadowed = &is_shadowed;
        evaluator.evaluate_rules(definition.body.clone())
    }

    /// The body of a definition as it would be printed for `home`.
    pub fn bundled_body(&self, definition: &Definition, home: CrateId) -> TokenStream {
        let evaluated = macros::spell_out_fragments(self.evaluated_body(definition, home));
        rules::map_transcribers(evaluated, |code| self.respell(code, home))
    }

    pub fn bundled_rules(&self, definition: &Definition, caller: CrateId) -> Rc<MacroRules> {
        let parse = || {
            let body = self.bundled_body(definition, definition.home_or(caller));
            // Older rules have been edited to keep their meaning.
            Rc::new(MacroRules::parse(body, definition.original.edition.min(self.bundle_edition)))
        };
        definition.bundled.get_or_init(parse).clone()
    }

    /// As the `rewrite` stage will, except that each crate's module is named by its placeholder.
    pub fn respell(&self, code: TokenStream, krate: CrateId) -> TokenStream {
        Speller { names: self.names, modules: &self.modules, krate, depth: None }.respell(code)
    }
}

pub struct CallSite<'a> {
    pub context: &'a MacroContext<'a>,
    pub node: NodeId,
    pub krate: CrateId,
    /// The macros that the node's code has defined so far, innermost last.
    pub local_macros: Vec<(String, Rc<Definition>)>,
    /// The `use` items inside the node's code, whatever block they are in.
    imports: Vec<Import>,
}

impl<'a> CallSite<'a> {
    pub fn new(context: &'a MacroContext<'a>, node: NodeId) -> Self {
        let krate = context.tree[node].krate;
        let imports = match context.tree[node].kind {
            Kind::Code(_) => imports_in(context.tree[node].tokens()),
            _ => Vec::new(),
        };
        Self { context, node, krate, local_macros: Vec::new(), imports }
    }

    /// With every macro that the node's code defines, whatever block it is in.
    pub fn with_local_macros(context: &'a MacroContext<'a>, node: NodeId) -> Self {
        let mut site = Self::new(context, node);
        tokens::walk(context.tree[node].tokens(), &mut |rest| {
            if let Some((body, _)) = tokens::macro_definition(rest) {
                site.define(rest[2].to_string(), body.stream());
            }
        });
        site
    }

    pub fn edition(&self) -> u16 {
        self.context.tree.graph[self.krate].edition()
    }

    pub fn define(&mut self, name: String, body: TokenStream) {
        let rules = Rc::new(MacroRules::parse(body.clone(), self.edition()));
        self.local_macros.push((name, Definition::new(body, rules, self.node)));
    }

    /// The macros that `path` may name. There are several only where cfgs choose between them.
    pub fn candidates(&self, path: &Path) -> Vec<Rc<Definition>> {
        let local =
            self.local_macros.iter().rev().find(|(name, _)| path.segments == [name.as_str()]);
        if let Some((_, definition)) = local {
            return vec![definition.clone()];
        }
        let spellings = self.imports.iter().filter_map(|import| through_import(import, path));
        for path in spellings.chain([path.clone()]) {
            let found = self.context.names.resolve(self.node, &path, Space::Macro);
            let nodes = found.iter().filter_map(Found::node).unique();
            let definitions = nodes.filter_map(|id| self.context.definition(id)).collect_vec();
            if !definitions.is_empty() {
                return definitions;
            }
        }
        Vec::new()
    }

    /// Whether a `macro_rules!` has taken the name of a standard macro.
    pub fn is_shadowed(&self, name: &str) -> bool {
        !self.candidates(&Path::single(name.to_owned())).is_empty()
    }

    /// `call` is where the code came from, if it is the expansion of a call in this node.
    pub fn evaluator(&self, call: Option<Span>) -> Evaluator<'a> {
        let mut evaluator = self.context.loader.evaluator(self.krate, Reach::Everywhere);
        evaluator.outer_call = self.outermost_call().or(call);
        evaluator
    }

    /// The call in the source whose expansion holds this node.
    fn outermost_call(&self) -> Option<Span> {
        let (tree, mut outermost) = (self.context.tree, None);
        for ancestor in tree.ancestry(self.node).skip(1) {
            match &tree[ancestor].kind {
                Kind::Call(outer) => {
                    outermost = outer.call.path.segments.first().map(|first| first.ident.span())
                }
                Kind::Module(module) if module.semi.is_some() => break,
                _ => {}
            }
        }
        outermost
    }
}

/// Whether a node is a library's exported `println!`, `dbg!` or the like.
pub fn is_exported_under_standard_name(tree: &Tree, id: NodeId) -> bool {
    let Kind::Macro(definition) = &tree[id].kind else { return false };
    let name = definition.name.as_str();
    let is_standard = tokens::is_std_macro(name) || BUILT_IN_MACROS.contains(&name);
    is_standard && definition.exported && tree[id].krate != MAIN
}

fn imports_in(code: TokenStream) -> Vec<Import> {
    let mut imports = Vec::new();
    tokens::walk(code, &mut |rest| {
        if is_word(rest.first(), "use")
            && let Some(end) = rest.iter().position(|token| is_punct(Some(token), ';'))
            && let Ok(item) = syn::parse2(rest[..=end].iter().cloned().collect())
        {
            imports.extend(Import::from_use(&item));
        }
    });
    imports
}

/// What `path` would be short for, if it starts with a name that `import` may bind.
fn through_import(import: &Import, path: &Path) -> Option<Path> {
    let mut longer = import.path();
    match import.name() {
        _ if path.absolute => return None,
        Some(name) => longer.segments.extend_from_slice(path.segments.strip_prefix(&[name])?),
        None => longer.segments.extend_from_slice(&path.segments),
    }
    Some(longer)
}
