//! Reads the signature that a user gives to `new`: Rust, or the C++ line from the problem's page.

use super::signature::{Form, Parameter, Signature, rust_name};
use super::types::Type;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

const CPP_EXAMPLE: &str = "int solution(vector<int> numbers)";

pub fn parse_signature(text: &str) -> Result<Signature> {
    // A page may space its code with no-break spaces, and has other lines above the function.
    let is_preamble =
        |line: &str| ["#", "//", "using "].iter().any(|start| line.starts_with(start));
    let lines = text.lines().filter(|line| !is_preamble(line.trim_start()));
    let text = lines.flat_map(str::split_whitespace).join(" ");
    let head = text.split(['{', ';']).next().unwrap_or_default();
    let is_rust = head.contains("->") || head.split(' ').any(|word| word == "fn");
    if is_rust { Signature::from_rust(head) } else { parse_cpp(head) }
}

fn parse_cpp(head: &str) -> Result<Signature> {
    let parts = head.trim().strip_suffix(')').and_then(|rest| rest.split_once('('));
    let (function, list) = parts.with_context(|| {
        format!("wanted a signature such as `{CPP_EXAMPLE}` or `fn solution(n: i32) -> i32`")
    })?;
    let (result, name) = parse_declaration(function)?;
    ensure!(rust_name(name) == name, "a Rust function cannot be called `{name}`");
    ensure!(!list.trim().is_empty(), "`{name}` must take at least one argument");

    let mut parameters: Vec<Parameter> = Vec::new();
    for declaration in split_parameters(list) {
        let (kind, cpp_name) = parse_declaration(declaration)?;
        let mut name = rust_name(&snake_case(cpp_name));
        // `N` and `n` are two names in C++.
        while parameters.iter().any(|earlier| earlier.name == name) {
            name.push('_');
        }
        parameters.push(Parameter { name, kind, is_borrowed: false });
    }
    Ok(Signature { name: name.to_owned(), parameters, result, form: Form::Free })
}

/// Splits at each comma that is outside angle brackets.
fn split_parameters(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |character| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        character == ',' && depth == 0
    })
}

/// A type and then a name, such as `const vector<int> &numbers`.
fn parse_declaration(declaration: &str) -> Result<(Type, &str)> {
    let declaration = declaration.trim();
    let is_name_character = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let written_type = declaration.trim_end_matches(is_name_character);
    let name = &declaration[written_type.len()..];
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit());
    ensure!(
        is_name && !written_type.is_empty() && !["int", "long"].contains(&name),
        "wanted a type and a name, as in `{CPP_EXAMPLE}`, and found `{declaration}`"
    );
    let by_value = written_type.trim().trim_end_matches('&').trim_start_matches("const ");
    Ok((parse_type(by_value)?, name))
}

fn parse_type(written: &str) -> Result<Type> {
    let written = written.trim().trim_start_matches("std::");
    let item = written
        .strip_prefix("vector")
        .and_then(|rest| rest.trim_start().strip_prefix('<')?.strip_suffix('>'));
    if let Some(item) = item {
        return Ok(Type::Vec(Box::new(parse_type(item)?)));
    }
    Ok(match written {
        "int" => Type::I32,
        "long long" | "long long int" => Type::I64,
        "double" => Type::F64,
        "bool" => Type::Bool,
        "string" => Type::String,
        _ => bail!(
            "the type `{written}` is not supported; \
             a function problem takes int, long long, double, bool, string, and vector of any"
        ),
    })
}

/// `maxWeight` becomes `max_weight`, and `N` becomes `n`.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut follows_lower_case = false;
    for character in name.chars() {
        if follows_lower_case && character.is_ascii_uppercase() {
            snake.push('_');
        }
        follows_lower_case = character.is_ascii_lowercase();
        snake.push(character.to_ascii_lowercase());
    }
    snake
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
