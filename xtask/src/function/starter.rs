//! The files that a new function solver starts with.

use super::declaration::parse_signature;
use super::signature::{Signature, rust_name};
use super::types::Type;
use itertools::Itertools;

const KIT: &str = template!("kit.rs.txt");
const GENERATOR_KIT: &str = template!("leetcode/kit.rs.txt");
const COMMENT: &str = "/// Your solution goes here.";

/// `src/lib.rs`.
pub fn library(signature: &Signature) -> String {
    format!("{COMMENT}\npub fn {signature} {{\n    todo!()\n}}\n")
}

/// Whether a source file is still as [`library`] wrote it, however rustfmt has wrapped it.
pub fn is_untouched(source: &str) -> bool {
    let Some((head, body)) = source.strip_prefix(COMMENT).and_then(|code| code.split_once('{'))
    else {
        return false;
    };
    parse_signature(head).is_ok() && body.split_whitespace().eq(["todo!()", "}"])
}

/// `kit/main.rs`.
pub fn kit(signature: &Signature) -> String {
    let has_nodes = signature.types().any(|kind| kind.element().is_node());
    if has_nodes || signature.is_design() {
        return generator_kit(signature);
    }
    // The reference returns its answer, even where the solver changes an argument.
    let mut signature = Signature { result: signature.answer_type().clone(), ..signature.clone() };
    signature.parameters.iter_mut().for_each(|parameter| parameter.is_borrowed = false);
    // A parameter called `reference` would hide the function that it is passed to.
    let local_name = |name: String| if name == "reference" { name + "_value" } else { name };
    let names =
        signature.parameters.iter().map(|each| local_name(rust_name(&each.name))).join(", ");
    let types = signature.parameter_types().join(", ");
    let comma = if signature.parameters.len() == 1 { "," } else { "" };
    KIT.replace("$PARAMETERS", &signature.parameter_list())
        .replace("$RESULT", &signature.result.to_string())
        .replace("$TYPE_TUPLE", &format!("({types}{comma})"))
        .replace("$NAME_TUPLE", &format!("({names}{comma})"))
        .replace("$NAMES", &names)
}

/// The site's node types and a design's struct are the solver's own, so a reference that has them
/// is a file in the site's form.
fn generator_kit(signature: &Signature) -> String {
    let (result, example, write) = if signature.is_design() {
        let example = format!(
            "let mut calls = function::Calls::new({:?}, (choices.int(1..=5),));\n    \
             // calls.add(\"method\", (choices.int(0..=9), \"word\"));\n    // calls",
            signature.name
        );
        ("function::Calls".into(), example, "generate(choices).write(input)")
    } else {
        let example = "let length = choices.size(1..=50);\n    \
            // let list: Vec<i32> = (0..length).map(|_| choices.int(-100..=100)).collect();\n    \
            // let tree = function::binary_tree(choices, list);";
        let types = signature.parameter_types().map(written_type).join(", ");
        let comma = if signature.parameters.len() == 1 { "," } else { "" };
        let write = "function::write_arguments(input, generate(choices))";
        (format!("({types}{comma})"), example.into(), write)
    };
    GENERATOR_KIT.replace("$RESULT", &result).replace("$WRITE", write).replace("$EXAMPLE", &example)
}

/// A type whose JSON is how a case writes `kind`.
fn written_type(kind: &Type) -> String {
    match kind {
        Type::Vec(item) => format!("Vec<{}>", written_type(item)),
        Type::LinkedList => "Vec<i32>".into(),
        Type::Tree => "Vec<Option<i32>>".into(),
        Type::NestedInteger => "function::NestedInteger".into(),
        plain => plain.to_string(),
    }
}
