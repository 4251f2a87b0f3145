//! What the site puts around the user's text: its types, and a driver that makes the calls.

use crate::function::harness::{self, NATIVE};
use crate::function::signature::{Signature, plain_name};
use crate::function::types::Type;
use itertools::Itertools;

/// A type that the site defines where a signature has it.
struct NodeType {
    kind: Type,
    name: &'static str,
    definition: &'static str,
    /// How the driver reads and writes it.
    notation: &'static str,
}

static NODE_TYPES: [NodeType; 3] = [
    NodeType {
        kind: Type::LinkedList,
        name: "ListNode",
        definition: template!("leetcode/list.rs"),
        notation: template!("leetcode/list_json.rs"),
    },
    NodeType {
        kind: Type::Tree,
        name: "TreeNode",
        definition: template!("leetcode/tree.rs"),
        notation: template!("leetcode/tree_json.rs"),
    },
    NodeType {
        kind: Type::NestedInteger,
        name: "NestedInteger",
        definition: template!("leetcode/nested.rs"),
        notation: template!("leetcode/nested_json.rs"),
    },
];

const DESIGN_DRIVER: &str = template!("leetcode/design.rs");

/// The names that the user's text may not define.
pub fn names_defined(signature: &Signature) -> Vec<&'static str> {
    let solution = (!signature.is_design()).then_some("Solution");
    node_types(signature).map(|node| node.name).chain(solution).chain(["main"]).collect()
}

/// A solver's `src/lib.rs`, through which Cargo and the editor see the user's text.
pub fn library(signature: &Signature) -> String {
    template!("leetcode/lib.rs.txt").replace("$DEFINITIONS\n", &definitions(signature))
}

/// A program that calls `text`, whose lines keep their numbers. The site may not put the text at
/// the crate's root, so neither does this.
pub fn program(text: &str, signature: &Signature) -> String {
    format!("mod site {{ {text}\n{}}}\nuse site::site_driver::main;\n", additions(signature))
}

/// The same around a file of the user's, so that a panic names that file. Cargo has its text at the
/// crate's root.
pub fn program_including(file: &str, signature: &Signature) -> String {
    let (allowed, additions) = ("#![allow(dead_code, non_snake_case)]", additions(signature));
    format!("{allowed}\ninclude!({file:?});\n{additions}use site_driver::main;\n")
}

/// The driver is a module inside the user's, since the methods that it calls are private.
fn additions(signature: &Signature) -> String {
    let names = node_types(signature).map(|node| format!("use super::{};\n", node.name)).join("");
    let notations = node_types(signature).map(|node| node.notation).join("\n");
    let main = if signature.is_design() {
        design_main(signature)
    } else {
        harness::main_function(signature, "super::Solution")
    };
    // The types come first, to take a doc comment that the text may end in.
    format!(
        "{}#[allow(warnings, clippy::all)]\npub mod site_driver {{\n{NATIVE}\n{names}{notations}\n{main}}}\n",
        definitions(signature)
    )
}

fn definitions(signature: &Signature) -> String {
    let solution = (!signature.is_design()).then_some("pub struct Solution;\n");
    let nodes = node_types(signature).map(|node| node.definition);
    solution.into_iter().chain(nodes).map(|definition| format!("{definition}\n")).collect()
}

fn node_types(signature: &Signature) -> impl Iterator<Item = &'static NodeType> {
    let types = signature.functions().flat_map(Signature::types).map(Type::element).collect_vec();
    NODE_TYPES.iter().filter(move |node| types.contains(&&node.kind))
}

fn design_main(constructor: &Signature) -> String {
    let owner = format!("super::{}", constructor.name);
    let reads = |function: &Signature| {
        let names = function.parameters.iter().map(|parameter| &parameter.name);
        names.map(|name| format!("input.listed_argument({name:?})?")).join(", ")
    };
    let arm = |method: &Signature| {
        let (name, arguments) = (&method.name, reads(method));
        format!(
            "{:?} => finish({owner}::r#{name}(object, {arguments}), output),\n",
            plain_name(name)
        )
    };
    format!(
        "{DESIGN_DRIVER}
pub fn main() -> ExitCode {{
    serve_calls(
        |input| Ok({owner}::new({})),
        |object, method, input, output| match method {{
            {}
            _ => Err(format!(\"there is no method `{{method}}`\")),
        }},
    )
}}
",
        reads(constructor),
        constructor.methods().iter().map(arm).join("")
    )
}
