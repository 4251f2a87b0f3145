//! Decides the cfgs that Cargo decides, and leaves the judge's own open.

use crate::bundler::cargo::{Origin, System};
use crate::bundler::syntax::tokens::{self, is_punct, is_word, split_commas};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;
use std::collections::BTreeSet;

/// Set by tools, and never in a release build.
#[rustfmt::skip]
const NEVER_SET: [&str; 9] = [
    "test", "doc", "doctest", "docsrs", "miri", "clippy", "rustfmt", "proc_macro", "debug_assertions",
];

/// Besides those that start with `target_`.
const SET_BY_JUDGE: [&str; 4] = ["unix", "windows", "panic", "ONLINE_JUDGE"];

/// What any judge could be. A third-party crate's code for other machines is dead weight.
const JUDGE_MACHINES: [(&str, &[&str]); 5] = [
    ("target_os", &["linux", "windows", "macos"]),
    ("target_family", &["unix", "windows"]),
    ("target_arch", &["x86_64", "aarch64"]),
    ("target_pointer_width", &["64"]),
    ("target_endian", &["little"]),
];

#[derive(Debug)]
pub enum Predicate {
    Known(bool),
    Open(TokenStream),
}

impl Predicate {
    /// `all()` and `any()` say true and false to every compiler.
    pub fn into_tokens(self) -> TokenStream {
        match self {
            Self::Known(true) => quote!(all()),
            Self::Known(false) => quote!(any()),
            Self::Open(tokens) => tokens,
        }
    }
}

/// Whose view of the code is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knowledge {
    Cargo,
    /// The compiler's alone, without features, a build script, variables or other files.
    BareCompiler,
}

/// The cfgs of one crate.
#[derive(Clone, Copy, Debug)]
pub struct CrateCfgs<'a> {
    /// As `name` or `name="value"`.
    pub set_by_cargo: &'a BTreeSet<String>,
    pub origin: Origin,
    pub has_build_script: bool,
    pub knowledge: Knowledge,
}

/// Knows the values of some cfgs, and so can simplify a predicate.
pub trait CfgValues: Copy {
    /// `None` for one that is left open.
    fn decide(self, name: &str, value: Option<&str>) -> Option<bool>;

    /// `arguments` are those of `cfg(..)`, which may end in a comma.
    fn simplify_arguments(self, arguments: TokenStream) -> Predicate {
        match &split_commas(arguments.clone())[..] {
            [only] => self.simplify(only),
            _ => Predicate::Open(arguments),
        }
    }

    fn simplify(self, predicate: &[TokenTree]) -> Predicate {
        let simplified = match predicate {
            [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
                self.simplify_operation(operator, &split_commas(operands.stream()))
            }
            [TokenTree::Ident(name)] => {
                self.decide(&tokens::name_of(name), None).map(Predicate::Known)
            }
            [TokenTree::Ident(name), equals, value] if is_punct(Some(equals), '=') => {
                let value = syn::parse2::<syn::LitStr>(value.clone().into()).ok();
                let known = value
                    .and_then(|value| self.decide(&tokens::name_of(name), Some(&value.value())));
                known.map(Predicate::Known)
            }
            _ => None,
        };
        simplified.unwrap_or_else(|| Predicate::Open(quote!(#(#predicate)*)))
    }

    /// `arms` are those of `cfg_select!`, each of the form `predicate => code`.
    fn simplify_arms(self, arms: TokenStream) -> TokenStream {
        let (tokens, mut output) = (tokens::list(arms), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            if starts_with_arrow(&tokens[index..]) {
                let predicate = output.split_off(output.len() - predicate_length(&output));
                if !predicate.is_empty() {
                    let opened = tokens::list_opened(predicate.into_iter().collect());
                    output.extend(self.simplify(&opened).into_tokens());
                }
            }
            output.push(token.clone());
        }
        output.into_iter().collect()
    }

    fn simplify_operation(
        self,
        operator: &Ident,
        operands: &[Vec<TokenTree>],
    ) -> Option<Predicate> {
        // One operand with this value decides the whole.
        let decisive = match (operator.to_string().as_str(), operands) {
            ("all", _) => false,
            ("any", _) => true,
            ("not", [operand]) => {
                return Some(match self.simplify(operand) {
                    Predicate::Known(value) => Predicate::Known(!value),
                    Predicate::Open(inner) => Predicate::Open(quote!(not(#inner))),
                });
            }
            _ => return None,
        };
        let mut open = Vec::new();
        for operand in operands {
            match self.simplify(operand) {
                Predicate::Known(value) if value == decisive => {
                    return Some(Predicate::Known(value));
                }
                Predicate::Known(_) => {}
                Predicate::Open(tokens) => open.push(tokens),
            }
        }
        Some(match &open[..] {
            [] => Predicate::Known(!decisive),
            [only] if !tokens::has_variables(only.clone()) => Predicate::Open(only.clone()),
            _ => Predicate::Open(quote!(#operator(#(#open),*))),
        })
    }
}

impl CfgValues for System {
    fn decide(self, name: &str, value: Option<&str>) -> Option<bool> {
        let (os, family, vendor) = match self {
            Self::Linux => ("linux", "unix", "unknown"),
            Self::Windows => ("windows", "windows", "pc"),
        };
        match name {
            "unix" | "windows" => Some(name == family),
            "target_os" => Some(value? == os),
            "target_family" => Some(value? == family),
            "target_vendor" => Some(value? == vendor),
            _ => None,
        }
    }
}

impl CfgValues for CrateCfgs<'_> {
    fn decide(self, name: &str, value: Option<&str>) -> Option<bool> {
        let spelled = value.map_or(name.to_owned(), |value| format!("{name}=\"{value}\""));
        let is_set = self.set_by_cargo.contains(&spelled);
        if name == "feature" || is_set && self.has_build_script {
            return (self.knowledge == Knowledge::Cargo).then_some(is_set);
        }
        // No build script has set it, so the judge does.
        if is_set {
            return Some(true);
        }
        if let Ok(literal) = name.parse() {
            return Some(literal);
        }
        let is_third_party = self.origin == Origin::ThirdParty;
        if name.starts_with("target_") || SET_BY_JUDGE.contains(&name) {
            let (_, possible) = JUDGE_MACHINES.iter().find(|(key, _)| *key == name)?;
            let is_possible = possible.contains(&value?);
            let is_certain = !is_possible || possible.len() == 1;
            return (is_third_party && is_certain).then_some(is_possible);
        }
        // In the user's own code, a name that nothing here sets may be one that the judge sets.
        (is_third_party || self.has_build_script || NEVER_SET.contains(&name)).then_some(false)
    }
}

fn starts_with_arrow(tokens: &[TokenTree]) -> bool {
    is_punct(tokens.first(), '=') && is_punct(tokens.get(1), '>')
}

/// The length of the predicate that `tokens` end with. It is 0 for `_`, and for a macro's variable.
fn predicate_length(tokens: &[TokenTree]) -> usize {
    let length = match tokens {
        [.., _, equals, _] if is_punct(Some(equals), '=') => 3,
        [.., TokenTree::Group(group)] if group.delimiter() == Delimiter::None => 1,
        [.., TokenTree::Ident(_), TokenTree::Group(_)] => 2,
        [.., TokenTree::Ident(name)] if name != "_" => 1,
        _ => 0,
    };
    if is_punct(tokens.iter().nth_back(length), '$') { 0 } else { length }
}

/// Whether a predicate among the arms of a `cfg_select!` still tests a feature.
pub fn selects_by_feature(arms: TokenStream) -> bool {
    let tokens = tokens::list(arms);
    let mut arrows = (0..tokens.len()).filter(|&index| starts_with_arrow(&tokens[index..]));
    arrows.any(|arrow| {
        let predicate = &tokens[arrow - predicate_length(&tokens[..arrow])..arrow];
        tokens::contains(predicate.iter().cloned().collect(), is_feature_test)
            || is_feature_test(&tokens[arrow.saturating_sub(4)..arrow])
    })
}

/// The arguments of the `cfg(..)`, `cfg!(..)` or `cfg_attr(..)` that `tokens` start with.
pub fn predicate_of(tokens: &[TokenTree]) -> Option<TokenStream> {
    let is_cfg = is_word(tokens.first(), "cfg") || is_word(tokens.first(), "cfg_attr");
    match tokens.get(1 + usize::from(is_punct(tokens.get(1), '!')))? {
        TokenTree::Group(arguments) if is_cfg => Some(arguments.stream()),
        _ => None,
    }
}

/// Whether `tokens` start with `feature =`.
pub fn is_feature_test(tokens: &[TokenTree]) -> bool {
    is_word(tokens.first(), "feature") && is_punct(tokens.get(1), '=')
}

/// Whether `tokens` start with a `cfg(..)` that was evaluated as false.
pub fn is_false(tokens: &[TokenTree]) -> bool {
    is_empty_operation(tokens, "any")
}

/// Whether `tokens` start with a `cfg(..)` that was evaluated as true.
pub fn is_true(tokens: &[TokenTree]) -> bool {
    is_empty_operation(tokens, "all")
}

fn is_empty_operation(tokens: &[TokenTree], operator: &str) -> bool {
    let [name, TokenTree::Group(predicate), ..] = tokens else { return false };
    is_word(Some(name), "cfg")
        && matches!(&tokens::list(predicate.stream())[..],
            [word, TokenTree::Group(operands)] if is_word(Some(word), operator) && operands.stream().is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundler::testing::with_names;

    fn check(origin: Origin, knowledge: Knowledge, predicate: TokenStream, expected: TokenStream) {
        let set_by_cargo = &BTreeSet::from(["feature=\"on\"".to_owned()]);
        let cfgs = CrateCfgs { set_by_cargo, origin, has_build_script: false, knowledge };
        assert_eq!(
            cfgs.simplify_arguments(predicate).into_tokens().to_string(),
            expected.to_string()
        );
    }

    #[test]
    fn what_cargo_decides_is_taken_out() {
        let check = |predicate, expected| check(Origin::Own, Knowledge::Cargo, predicate, expected);
        check(quote!(all(feature = "on", unix, not(test))), quote!(unix));
        check(quote!(any(feature = "on", unix)), quote!(all()));
        check(quote!(all(feature = "off", unix),), quote!(any()));
        check(quote!(any(false, $($rest),*)), quote!(any($($rest),*)));
    }

    #[test]
    fn only_a_third_party_loses_unknown_names_and_machines() {
        let predicate = quote!(any(local, target_os = "haiku", ONLINE_JUDGE));
        check(Origin::Local, Knowledge::Cargo, predicate.clone(), predicate.clone());
        check(Origin::ThirdParty, Knowledge::Cargo, predicate, quote!(ONLINE_JUDGE));
        let wide = quote!(target_pointer_width = "64");
        check(Origin::Local, Knowledge::Cargo, wide.clone(), wide.clone());
        check(Origin::ThirdParty, Knowledge::Cargo, wide, quote!(all()));
    }

    #[test]
    fn each_arm_of_a_selection_is_simplified() {
        let app = r#"
            cfg_select! { feature = "off" => { a!(); } not(test) => { b!(); } _ => { c!(); } }
            macro_rules! pick { ($p:meta) => { cfg_select! { $p => 1, test => 2, _ => 3 } } }
            fn f() { std::cfg_select! { all(unix, not(feature = "off")) => x, _ => y } }"#;
        let evaluated = with_names(app, "", |names| {
            names.tree.iter().map(|(_, node)| node.tokens()).collect::<TokenStream>().to_string()
        });
        for arms in ["{any()=>{a!();}all()=>{b!();}_=>", "{$p=>1,any()=>2,_=>3}", "{unix=>x,_=>y}"]
        {
            assert!(evaluated.replace(' ', "").contains(arms), "{arms} is not in {evaluated}");
        }
    }

    #[test]
    fn a_bare_compiler_knows_no_feature() {
        let predicate = quote!(all(feature = "on", not(test)));
        check(Origin::Own, Knowledge::BareCompiler, predicate, quote!(feature = "on"));
    }
}
