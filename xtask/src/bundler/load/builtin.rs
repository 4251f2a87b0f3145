//! The values of the built-in macros that read from outside the source: `env!`, `include_str!` and
//! their kin. A call whose value cannot be worked out stays, and is refused if the bundle needs it.

use super::cfg;
use super::files::SourceReader;
use crate::bundler::syntax::tokens;
use crate::bundler::syntax::{CrateId, real_path};
use proc_macro2::{Group, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::path::{Path, PathBuf};

/// The macros whose value is not the same in a bundle.
#[rustfmt::skip]
pub const BUILT_IN_MACROS: [&str; 9] = [
    "cfg", "cfg_select", "env", "option_env", "include", "include_str", "include_bytes", "line",
    "module_path",
];

/// How the text begins that stands in for a path of this machine. Code that never runs may hold it.
pub const LOCAL_PATH: &str = "<the path in ";

/// One call of a built-in macro.
pub struct BuiltIn<'a> {
    pub files: &'a SourceReader<'a>,
    pub krate: CrateId,
    pub arguments: &'a Group,
    /// A token of the file to which an included path is relative.
    pub site: Span,
}

impl BuiltIn<'_> {
    /// For those whose value is a constant.
    pub fn value(&self, name: &str) -> Option<TokenStream> {
        // A path of this machine must not reach the judge.
        let is_portable = |value: &&String| !Path::new(value).is_absolute();
        match name {
            "env" => {
                let value = self.variable(self.arguments)?;
                let mut literal = if is_portable(&value) {
                    Literal::string(value)
                } else {
                    Literal::string(&format!("{LOCAL_PATH}{}>", self.first_string(self.arguments)?))
                };
                literal.set_span(self.site);
                // A bare literal could fit a macro's rule that the call did not.
                Some(quote!(concat!(#literal)))
            }
            "option_env" => {
                let from_cargo = &self.files.graph[self.krate].facts.cargo_env;
                let value =
                    from_cargo.get(&self.first_string(self.arguments)?).filter(is_portable)?;
                Some(quote!(Some(#value)))
            }
            "include_str" => {
                let bytes = self.files.read(&self.included_file()?, self.krate).ok()?;
                Some(String::from_utf8(bytes).ok()?.into_token_stream())
            }
            "include_bytes" => {
                let bytes = self.files.read(&self.included_file()?, self.krate).ok()?;
                Some(Literal::byte_string(&bytes).into_token_stream())
            }
            _ => None,
        }
    }

    /// In a macro's body the path is relative to each call, so the compiler's own list decides.
    pub fn included_file(&self) -> Option<PathBuf> {
        let relative = self.first_string(self.arguments)?;
        let beside =
            real_path(&self.files.sources.file_of(self.site)?.path.parent()?.join(&relative));
        self.files.graph.depends_on(&beside, self.krate);
        let files_read = &self.files.graph[self.krate].facts.files_read;
        let ending = relative.trim_start_matches("./").trim_start_matches("../");
        let candidates: Vec<_> = files_read.iter().filter(|file| file.ends_with(ending)).collect();
        match candidates[..] {
            _ if files_read.contains(&beside) => Some(beside),
            [] => Some(beside),
            [only] => Some(only.clone()),
            _ => None,
        }
    }

    fn variable(&self, arguments: &Group) -> Option<&String> {
        let (facts, name) = (&self.files.graph[self.krate].facts, self.first_string(arguments)?);
        facts.cargo_env.get(&name).or(facts.shell_env.get(&name))
    }

    fn first_string(&self, arguments: &Group) -> Option<String> {
        self.string(tokens::split_commas(arguments.stream()).first()?)
    }

    /// The value of a literal, or of `concat!`, `env!` or `stringify!` of such values.
    fn string(&self, expression: &[TokenTree]) -> Option<String> {
        let call = tokens::macro_call(&expression[expression.len().saturating_sub(3)..]);
        let Some((name, arguments)) = call else {
            return match syn::parse2(quote!(#(#expression)*)).ok()? {
                syn::Lit::Str(text) => Some(text.value()),
                syn::Lit::Int(number) => Some(number.base10_digits().to_owned()),
                _ => None,
            };
        };
        match (name.as_str(), &tokens::list_opened(arguments.stream())[..]) {
            ("concat", _) => tokens::split_commas(arguments.stream())
                .iter()
                .map(|part| self.string(part))
                .collect(),
            ("stringify", [TokenTree::Ident(word)]) => Some(word.to_string()),
            ("env", _) => self.variable(arguments).cloned(),
            _ => None,
        }
    }
}

/// The first thing in evaluated code that still needs Cargo, and why. It does not look into the rules
/// of a macro, which do no harm unless they are called.
pub fn find_unevaluated(
    code: TokenStream,
    is_shadowed: &dyn Fn(&str) -> bool,
) -> Option<(Span, &'static str)> {
    let tokens = tokens::list(code);
    for (index, token) in tokens.iter().enumerate() {
        let (before, rest) = tokens.split_at(index);
        if let Some(reason) = reason_unevaluated(before, rest)
            && !is_shadowed(&token.to_string())
        {
            return Some((token.span(), reason));
        }
        let is_text = matches!(before, [.., name, _] if tokens::is_word(Some(name), "stringify"));
        if let TokenTree::Group(group) = token
            && !is_text
            && !tokens::ends_with_macro_rules_name(before)
            && let Some(found) = find_unevaluated(group.stream(), is_shadowed)
        {
            return Some(found);
        }
    }
    None
}

fn reason_unevaluated(before: &[TokenTree], code: &[TokenTree]) -> Option<&'static str> {
    let names_feature = |predicate| tokens::contains(predicate, cfg::is_feature_test);
    if cfg::predicate_of(code).is_some_and(names_feature) {
        return Some("a macro builds this feature's name, so it cannot be evaluated");
    }
    let (name, arguments) = tokens::macro_call(code)?;
    match name.as_str() {
        "env" => Some("this `env!` gives a value that only a build knows"),
        "include" | "include_str" | "include_bytes" => Some("cannot tell which file this includes"),
        "option_env" if tokens::has_variables(arguments.stream()) => {
            Some("cannot tell which variable this reads")
        }
        "cfg_select" if cfg::selects_by_feature(arguments.stream()) => {
            Some("a macro builds this feature's name, so it cannot be evaluated")
        }
        // One that is called by a path or through a variable may have a definition after all.
        _ if tokens::ends_with_colons(before) || tokens::is_punct(before.last(), '$') => None,
        _ if !tokens::is_std_macro(&name)
            && tokens::contains(arguments.stream(), is_feature_predicate) =>
        {
            Some(
                "this macro's definition is not known, so the feature that it tests cannot be evaluated",
            )
        }
        _ => None,
    }
}

/// Whether `code` starts with a `feature = ".."` that is no statement.
fn is_feature_predicate(code: &[TokenTree]) -> bool {
    cfg::is_feature_test(code)
        && matches!(code.get(2), Some(TokenTree::Literal(value)) if value.to_string().ends_with('"'))
        && (code.len() == 3 || [',', '='].iter().any(|&next| tokens::is_punct(code.get(3), next)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_refused(code: &str) -> bool {
        find_unevaluated(code.parse().unwrap(), &|name| name == "known").is_some()
    }

    #[test]
    fn a_feature_must_not_be_left_to_a_macro_with_no_definition() {
        assert!(is_refused(r#"unknown!(any(unix, feature = "a"))"#));
        assert!(is_refused("std::cfg_select! { feature = $name => 1, _ => 2 }"));
        assert!(!is_refused(r#"known!(feature = "a"); format!("{feature}", feature = "a")"#));
        assert!(!is_refused(r#"cfg_select! { unix => { let feature = "a"; } }"#));
    }
}
