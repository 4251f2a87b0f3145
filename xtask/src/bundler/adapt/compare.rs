//! Expands a macro call as Cargo's build does and as the judge will, and compares the two.

use super::site::{CallSite, Definition};
use crate::bundler::load::cfg::Knowledge;
use crate::bundler::load::find_unevaluated;
use crate::bundler::macros::{self, CallTokens, MacroExpander};
use crate::bundler::syntax::tokens::{self, placeholder_crate};
use crate::bundler::syntax::{MAIN, Path, atoms, rules};
use proc_macro2::{Span, TokenStream, TokenTree};
use std::cell::Cell;
use std::rc::Rc;

const WOULD_DIFFER: &str = "this macro call would expand differently in one file, because of a cfg, \
    a `crate` path, a built-in macro or a procedural macro in it; move that out of the macro, or \
    into a `let` before the call";

/// Why the code at a place cannot be bundled.
pub type CodeRefusal = (Span, &'static str);

/// Compares each call in a function, a type or a constant.
pub fn compare_calls_in(site: &mut CallSite, code: TokenStream) -> Result<(), CodeRefusal> {
    let (tokens, mut index) = (tokens::list(code), 0);
    let defined_outside = site.local_macros.len();
    while index < tokens.len() {
        let (before, rest) = tokens.split_at(index);
        if let Some((body, length)) = tokens::macro_definition(rest) {
            site.define(rest[2].to_string(), body.stream());
            index += length;
        } else if let Some(call) = CallTokens::at(before, rest) {
            if !site.candidates(&call.path).is_empty() {
                let written = rest[..call.length].iter().cloned().collect();
                compare(site, written).map_err(|reason| (rest[call.length - 3].span(), reason))?;
            } else if call.takes_code() {
                compare_calls_in(site, call.arguments.stream())?;
            }
            index += call.length;
        } else {
            if let TokenTree::Group(group) = &rest[0] {
                compare_calls_in(site, group.stream())?;
            }
            index += 1;
        }
    }
    site.local_macros.truncate(defined_outside);
    Ok(())
}

/// `call` is one whole macro call, as it was written. The error says why it cannot stay a call.
pub fn compare(site: &CallSite, call: TokenStream) -> Result<(), &'static str> {
    // Where cfgs choose between definitions, try the first of each, then the second, and so on.
    let (mut choice, choices) = (0, Cell::new(1));
    while choice < choices.get() {
        let choose = |path: &Path| {
            let candidates = site.candidates(path);
            choices.set(choices.get().max(candidates.len()));
            candidates.get(choice).or(candidates.last()).cloned()
        };
        let Some(expansion) = expand_as_cargo(site, call.clone(), &choose) else {
            return check_unexpanded(site, call);
        };
        let procedural = site.context.loader.files.expand_procedural(expansion.clone(), site.krate);
        let evaluated = site.evaluator(first_span(call.clone())).evaluate(expansion);
        let original = site.context.respell(macros::spell_out_fragments(evaluated), site.krate);
        let needs_cargo = !matches!(procedural, Ok(None))
            || find_unevaluated(original.clone(), &|_| false).is_some();
        // A module that a call makes gets no imports, so a library's `println!` would give way to
        // the standard one there.
        let lacks_import =
            tokens::contains(original.clone(), |rest| tokens::is_word(rest.first(), "mod"))
                && reachable_macros(site, call.clone())
                    .iter()
                    .any(|callee| callee.hides_standard_macro(site.context.tree));
        let words = |code| atoms::texts(without_quotes(code, false));
        if needs_cargo
            || lacks_import
            || words(original) != words(expand_as_judge(site, call.clone(), &choose))
        {
            return Err(WOULD_DIFFER);
        }
        choice += 1;
    }
    Ok(())
}

type Choose<'a> = &'a dyn Fn(&Path) -> Option<Rc<Definition>>;

/// Expands the call as it was written. Evaluated and respelled, that is what the bundle must come to.
fn expand_as_cargo(site: &CallSite, call: TokenStream, choose: Choose) -> Option<TokenStream> {
    let find = |path: &Path| Some(choose(path)?.original.clone());
    let mut expander = MacroExpander::new(&find, site.edition());
    let expansion = expander.expand(call);
    expander.is_complete.then_some(expansion)
}

/// Evaluates and respells first, then expands: what the bundle will come to.
fn expand_as_judge(site: &CallSite, call: TokenStream, choose: Choose) -> TokenStream {
    let is_shadowed = |name: &str| site.is_shadowed(name);
    let mut evaluator = site.evaluator(None);
    evaluator.is_shadowed = &is_shadowed;
    let printed =
        site.context.respell(macros::spell_out_fragments(evaluator.evaluate(call)), site.krate);

    let find = |path: &Path| {
        Some(site.context.bundled_rules(&*choose(&before_respelling(path))?, site.krate))
    };
    let expansion = MacroExpander::new(&find, site.edition()).expand(printed);
    evaluator.knowledge = Knowledge::BareCompiler;
    macros::spell_out_fragments(evaluator.evaluate(expansion))
}

fn first_span(code: TokenStream) -> Option<Span> {
    Some(code.into_iter().next()?.span())
}

/// In the bundle, `crate::` starts at the binary, and goes on to a library's module.
fn before_respelling(path: &Path) -> Path {
    let mut path = path.clone();
    match &path.segments[..] {
        [root, module, ..] if root == "crate" && placeholder_crate(module).is_some() => {
            path.segments.remove(0);
        }
        [root, ..] if root == "crate" => {
            path.segments[0] = tokens::placeholder(MAIN, Span::call_site()).to_string();
        }
        _ => {}
    }
    path
}

/// `code` without what a `stringify!` quotes for a `panic!`, an `eprintln!` or the like.
fn without_quotes(code: TokenStream, is_diagnostic: bool) -> TokenStream {
    tokens::map_groups(code, |before, group| match tokens::callee(before).unwrap_or_default() {
        name if is_diagnostic && name == "stringify" => TokenStream::new(),
        name => without_quotes(group.stream(), is_diagnostic || tokens::is_diagnostic_macro(&name)),
    })
}

/// With no expansion to compare, every macro that the call may reach must suit it as it is.
fn check_unexpanded(site: &CallSite, call: TokenStream) -> Result<(), &'static str> {
    let context = site.context;
    for definition in reachable_macros(site, call) {
        let home = definition.home_or(site.krate);
        let body = context.bundled_body(&definition, site.krate);
        if body.to_string() != context.bundled_body(&definition, home).to_string() {
            return Err(
                "this macro is called from several crates, and `crate` or a cfg in it means something \
                 else in each; write `$crate`, or move the cfg out of the macro",
            );
        }
        for rule in rules::split(body) {
            if let Some((_, reason)) =
                find_unevaluated(rule.transcriber.stream(), &|name| site.is_shadowed(name))
            {
                return Err(reason);
            }
        }
    }
    Ok(())
}

fn reachable_macros(site: &CallSite, call: TokenStream) -> Vec<Rc<Definition>> {
    let (mut reached, mut pending): (Vec<Rc<Definition>>, _) = (Vec::new(), vec![call]);
    while let Some(code) = pending.pop() {
        tokens::walk(code, &mut |rest| {
            let callees = CallTokens::at(&[], rest).map(|call| site.candidates(&call.path));
            for callee in callees.into_iter().flatten() {
                if !reached.iter().any(|known| Rc::ptr_eq(known, &callee)) {
                    pending.push(callee.body.clone());
                    reached.push(callee);
                }
            }
        });
    }
    reached
}
