//! A function's name and types, and reading them from Rust.

use super::types::{AllowedTypes, Type};
use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use quote::ToTokens;
use std::fmt;
use syn::ext::IdentExt;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub form: FunctionForm,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    /// Whether it is a `&mut` of that type.
    pub is_borrowed: bool,
}

/// How the judge reaches the function.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum FunctionForm {
    /// A `pub fn` in the library's root, as on Programmers.
    Free,
    /// In LeetCode's `impl Solution`, or a method of a design problem.
    Associated,
    /// The `new` of a design problem. The signature's name is that of the struct.
    Constructor { methods: Vec<Signature> },
}

/// Such as `solution(n: i32) -> i32`.
impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}({})", self.name, self.parameter_list())?;
        if self.result != Type::Unit {
            write!(formatter, " -> {}", self.result)?;
        }
        Ok(())
    }
}

impl Signature {
    /// `int solution(int n)`, which is what a port is if its solver names no function.
    pub fn of_one_integer() -> Self {
        let parameters = vec![Parameter { name: "n".into(), kind: Type::I32, is_borrowed: false }];
        Self { name: "solution".into(), parameters, result: Type::I32, form: FunctionForm::Free }
    }

    /// Finds the function called `name` in a library's root file. Errors begin `FILE:LINE`.
    pub fn find(source: &syn::File, file: &str, name: &str) -> Result<Self> {
        let function = source.items.iter().find_map(|item| match item {
            syn::Item::Fn(function) if function.sig.ident.unraw() == name => Some(function),
            _ => None,
        });
        let function = function
            .with_context(|| format!("{file} has no `pub fn {name}` outside any module"))?;
        let signature = match function.vis {
            syn::Visibility::Public(_) => read_free_function(&function.sig),
            _ => Err(refusal(&function.sig, "must be `pub`")),
        };
        signature.map_err(|error| located(file, error))
    }

    /// What `function` says in a solver's metadata.
    pub fn path(&self) -> String {
        match self.form {
            FunctionForm::Free => self.name.clone(),
            FunctionForm::Associated => format!("Solution::{}", self.name),
            FunctionForm::Constructor { .. } => format!("{}::new", self.name),
        }
    }

    /// Such as `n: i32, names: Vec<String>`.
    pub fn parameter_list(&self) -> String {
        let declare = |Parameter { name, kind, is_borrowed }: &Parameter| {
            format!("{}: {}{kind}", rust_name(name), if *is_borrowed { "&mut " } else { "" })
        };
        self.parameters.iter().map(declare).join(", ")
    }

    pub fn parameter_types(&self) -> impl Iterator<Item = &Type> {
        self.parameters.iter().map(|parameter| &parameter.kind)
    }

    /// Those of the parameters, then the result's.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameter_types().chain([&self.result])
    }

    /// For each parameter, the first of a page's `names` that is its own and no earlier one's.
    pub(super) fn positions_among(&self, names: &[impl AsRef<str>]) -> Vec<Option<usize>> {
        let mut positions = Vec::new();
        for parameter in &self.parameters {
            let mut own = names.iter().positions(|name| has_name(name.as_ref(), &parameter.name));
            positions.push(own.find(|&at| !positions.contains(&Some(at))));
        }
        positions
    }

    /// A function that returns nothing answers through its first `&mut` parameter.
    pub fn answer_position(&self) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.is_borrowed)
    }

    pub fn answer_type(&self) -> &Type {
        self.answer_position().map_or(&self.result, |position| &self.parameters[position].kind)
    }

    pub fn is_design(&self) -> bool {
        matches!(self.form, FunctionForm::Constructor { .. })
    }

    /// Empty unless it is a design problem.
    pub fn methods(&self) -> &[Self] {
        match &self.form {
            FunctionForm::Constructor { methods } => methods,
            _ => &[],
        }
    }

    /// Itself, then its methods.
    pub fn functions(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.methods())
    }
}

/// The name, with an underscore after it if it is a keyword in any edition.
pub(super) fn rust_name(name: &str) -> String {
    let is_keyword = name == "gen" || syn::parse_str::<syn::Ident>(name).is_err();
    if is_keyword { format!("{name}_") } else { name.to_owned() }
}

/// What a page's `maxWeight` and Rust's `max_weight` have in common.
pub(super) fn plain_name(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// `maxWeight` names `max_weight`, and so does `무게(maxWeight)`.
pub(super) fn has_name(heading: &str, name: &str) -> bool {
    let heading = plain_name(heading).replace(' ', "");
    heading.split(['(', ')']).any(|part| !part.is_empty() && part == plain_name(name))
}

pub(super) fn located(file: &str, error: syn::Error) -> anyhow::Error {
    anyhow!("{file}:{}: {error}", error.span().start().line)
}

pub(super) fn refusal(signature: &syn::Signature, reason: &str) -> syn::Error {
    syn::Error::new(signature.ident.span(), format!("`{}` {reason}", signature.ident.unraw()))
}

pub(super) fn read_free_function(written: &syn::Signature) -> syn::Result<Signature> {
    let signature = read_function(written, AllowedTypes::Portable)?;
    if written.receiver().is_some() || signature.parameters.is_empty() {
        return Err(refusal(written, "must take at least one argument, and no `self`"));
    }
    if signature.result == Type::Unit {
        return Err(refusal(written, "must return its answer"));
    }
    Ok(Signature { form: FunctionForm::Free, ..signature })
}

/// Its `self` is passed over.
pub(super) fn read_function(
    written: &syn::Signature,
    types: AllowedTypes,
) -> syn::Result<Signature> {
    if !written.generics.params.is_empty() || written.asyncness.is_some() {
        return Err(refusal(written, "cannot be generic or `async`"));
    }
    let mut parameters = Vec::new();
    for input in &written.inputs {
        let syn::FnArg::Typed(input) = input else { continue };
        let name = match &*input.pat {
            syn::Pat::Ident(pattern) => pattern.ident.unraw().to_string(),
            _ => format!("argument_{}", parameters.len() + 1),
        };
        let (kind, is_borrowed) = match (&*input.ty, types) {
            (syn::Type::Reference(to), AllowedTypes::LeetCode(_)) if to.mutability.is_some() => {
                (&*to.elem, true)
            }
            (by_value, _) => (by_value, false),
        };
        parameters.push(Parameter { name, kind: types.read(kind)?, is_borrowed });
    }
    let result = match &written.output {
        syn::ReturnType::Type(_, result) if result.to_token_stream().to_string() != "()" => {
            types.read(result)?
        }
        _ => Type::Unit,
    };
    let name = written.ident.unraw().to_string();
    Ok(Signature { name, parameters, result, form: FunctionForm::Associated })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(source: &str) -> String {
        match Signature::find(&syn::parse_file(source).unwrap(), "lib.rs", "solution") {
            Ok(signature) => signature.to_string(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn finds_the_function_among_other_items() {
        let source = "mod old { pub fn solution(n: u8) {} }\nfn helper(n: usize) {}\n\
            pub fn solution(mut grid: Vec<Vec<f64>>, _: bool, r#type: std::string::String) -> i64 { 0 }";
        assert_eq!(
            find(source),
            "solution(grid: Vec<Vec<f64>>, argument_2: bool, type_: String) -> i64"
        );
    }

    #[test]
    fn refusals_name_the_cause_and_the_line() {
        for (source, wanted) in [
            (
                "pub fn solution(\nn: i32,\nk: Vec<usize>) -> i32 {}",
                "lib.rs:3: the type `usize` is",
            ),
            ("pub fn solution(text: &str) -> i32 {}", "lib.rs:1: the type `&str` is"),
            ("pub fn solution(n: i32)\n-> (i32, i32) {}", "lib.rs:2: the type `(i32, i32)` is"),
            ("pub fn solution(n: my::String) -> i32 {}", "lib.rs:1: the type `my::String` is"),
            ("pub fn solution(n: Vec<char>) -> i32 {}", "lib.rs:1: the type `char` is"),
            ("pub fn solution(n: Option<i32>) -> i32 {}", "lib.rs:1: the type `Option<i32>` is"),
            ("\nfn solution(n: i32) -> i32 {}", "lib.rs:2: `solution` must be `pub`"),
            ("pub fn solution(n: i32) {}", "lib.rs:1: `solution` must return its answer"),
            ("pub fn solution<T>(n: T) -> i32 {}", "lib.rs:1: `solution` cannot be generic"),
            ("pub fn solve(n: i32) -> i32 {}", "lib.rs has no `pub fn solution`"),
        ] {
            assert!(find(source).starts_with(wanted), "{source}\ngave {}", find(source));
        }
    }
}
