//! Reads the signature that a user gives to `new`: Rust, or the C++ line from the problem's page.

use super::signature::{Signature, read_free_function, rust_name};
use super::types::Type;
use anyhow::{Context, Result, bail, ensure};
use heck::ToSnakeCase;
use itertools::Itertools;

const EXAMPLES: &str = "`int solution(vector<int> numbers)` or `fn solution(n: i32) -> i32`";

/// `pub fn`, and a body after it, are optional.
pub fn parse_signature(text: &str) -> Result<Signature> {
    // A page may space its code with no-break spaces, and has other lines above the function.
    let is_preamble =
        |line: &str| ["#", "//", "using "].iter().any(|start| line.starts_with(start));
    let lines = text.lines().filter(|line| !is_preamble(line.trim_start()));
    let text = lines.flat_map(str::split_whitespace).join(" ");
    let head = text.split(['{', ';']).next().unwrap_or_default().trim();
    let is_rust = head.contains("->") || head.split(' ').any(|word| word == "fn");
    let rust = if is_rust { head.into() } else { cpp_to_rust(head)? };
    let rust = format!("fn {}", rust.trim_start_matches("pub ").trim_start_matches("fn "));
    let written = syn::parse_str(&rust).with_context(|| format!("Rust cannot read `{rust}`"))?;
    let signature = read_free_function(&written)?;
    let repeated = signature.parameters.iter().map(|each| &each.name).duplicates().next();
    ensure!(repeated.is_none(), "two parameters are called `{}`", repeated.iter().format(""));
    Ok(signature)
}

fn cpp_to_rust(head: &str) -> Result<String> {
    let parts = head.strip_suffix(')').and_then(|rest| rest.split_once('('));
    let (function, list) =
        parts.with_context(|| format!("wanted a signature such as {EXAMPLES}"))?;
    let (result, name) = parse_declaration(function)?;
    let mut depth = 0;
    let declarations = list.split_terminator(|character| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        character == ',' && depth == 0
    });
    let mut parameters: Vec<(String, Type)> = Vec::new();
    for declaration in declarations {
        let (kind, cpp_name) = parse_declaration(declaration)?;
        let mut name = rust_name(&cpp_name.to_snake_case());
        // `N` and `n` are two names in C++.
        while parameters.iter().any(|(earlier, _)| *earlier == name) {
            name.push('_');
        }
        parameters.push((name, kind));
    }
    let list = parameters.iter().map(|(name, kind)| format!("{name}: {kind}")).join(", ");
    Ok(format!("{name}({list}) -> {result}"))
}

/// A type and then a name, such as `const vector<int> &numbers`.
fn parse_declaration(declaration: &str) -> Result<(Type, &str)> {
    let declaration = declaration.trim();
    let written_type =
        declaration.trim_end_matches(|last: char| last.is_alphanumeric() || last == '_');
    let name = &declaration[written_type.len()..];
    ensure!(
        !written_type.is_empty() && !["", "int", "long"].contains(&name),
        "wanted a type and a name, as in {EXAMPLES}, and found `{declaration}`"
    );
    let by_value = written_type.trim().trim_end_matches('&').trim_start_matches("const ");
    Ok((parse_type(by_value)?, name))
}

fn parse_type(written: &str) -> Result<Type> {
    let written = written.trim().trim_start_matches("std::");
    let generic = written.strip_suffix('>').and_then(|rest| rest.split_once('<'));
    Ok(match (written, generic) {
        (_, Some(("vector" | "vector ", item))) => Type::Vec(parse_type(item)?.into()),
        ("int", _) => Type::I32,
        ("long long" | "long long int", _) => Type::I64,
        ("double", _) => Type::F64,
        ("bool", _) => Type::Bool,
        ("string", _) => Type::String,
        _ => bail!(
            "the type `{written}` is not supported; \
             a function problem takes int, long long, double, bool, string, and vector of any"
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_rust_and_cpp() {
        for (text, wanted) in [
            ("pub fn solution(n: i32) -> i64 {", "solution(n: i32) -> i64"),
            ("solution(mut a: Vec<String>,) -> bool;", "solution(a: Vec<String>) -> bool"),
            (
                "vector<int> solution(vector<int> array, vector<vector<int> > commands)",
                "solution(array: Vec<i32>, commands: Vec<Vec<i32>>) -> Vec<i32>",
            ),
            (
                "#include <string>\r\nusing namespace std;\r\n\r\nlong\u{a0}long solution(\
                 const std::vector<std::string> &wordList,double x) {\r\n    int answer = 0;",
                "solution(word_list: Vec<String>, x: f64) -> i64",
            ),
            (
                "bool solution(int N, int n, vector<bool>type, string self)",
                "solution(n: i32, n_: i32, type_: Vec<bool>, self_: String) -> bool",
            ),
        ] {
            assert_eq!(parse_signature(text).unwrap().to_string(), wanted);
        }
    }

    #[test]
    fn refusals_name_the_cause() {
        for (text, wanted) in [
            ("int solution(map<int, int> counts)", "the type `map<int, int>` is not"),
            ("int solution(vector<char> letters)", "the type `char` is not"),
            ("int* solution(int n)", "the type `int*` is not"),
            ("void solution(int n)", "the type `void` is not"),
            ("int solution(long long)", "wanted a type and a name"),
            ("int solution(int numbers[], size_t length)", "wanted a type and a name"),
            ("fn solution(n: usize) -> i32", "the type `usize` is not"),
            ("fn solution(n: i32, n: i32) -> i32", "two parameters are called `n`"),
            ("", "wanted a signature such as"),
        ] {
            let error = parse_signature(text).unwrap_err().to_string();
            assert!(error.starts_with(wanted), "{text} gave {error}");
        }
    }
}
