//! Writes the `.js` submission, and the program that runs it under Node.

use super::signature::Signature;
use super::types::Type;
use crate::system::process::Program;
use crate::system::tool::Tool;
use crate::system::tracker::{Key, Store};
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde_json::json;
use std::fs;

/// The line by which a file is known as an earlier submission.
pub const MARK: &str = "// Made by `cargo xtask bundle`: the Rust below, compiled to WebAssembly.";

const WRAPPER: &str = template!("wrapper.js");
const DRIVER: &str = template!("driver.cjs");

/// The submission's one global name, besides the function's own.
const LOADER: &str = "loadRust";

/// What JavaScript, in strict mode, does not take as a parameter's name.
#[rustfmt::skip]
const RESERVED_WORDS: [&str; 48] = [
    "arguments", "await", "break", "case", "catch", "class", "const", "continue", "debugger",
    "default", "delete", "do", "else", "enum", "eval", "export", "extends", "false", "finally",
    "for", "function", "if", "implements", "import", "in", "instanceof", "interface", "let", "new",
    "null", "package", "private", "protected", "public", "return", "static", "super", "switch",
    "this", "throw", "true", "try", "typeof", "var", "void", "while", "with", "yield",
];

/// `title` and `source` are any text at all, for the comment at the top.
pub fn submission(title: &str, source: &str, signature: &Signature, module: &[u8]) -> String {
    let parameters = parameter_names(signature).join(", ");
    let parameter_codecs = signature.parameter_types().map(codec).join(", ");
    let result_codec = codec(&signature.result);
    let definitions = signature.types().flat_map(codec_definitions).unique();
    let wrapper = std::iter::once(WRAPPER).chain(definitions).join("\n");
    let wrapper = wrapper.lines().map(|line| format!("  {line}").trim_end().to_owned()).join("\n");
    // Node's own decompressors need `require` or `await`, and a submission may use neither.
    let packed_module = BASE64_STANDARD.encode(lz4_flex::block::compress(module));
    let (title, source, name) = (comment(title), comment(source), &signature.name);
    format!(
        "{title}
{MARK}
//
{source}

function {name}({parameters}) {{
  {LOADER}.loaded ??= {LOADER}();
  return {LOADER}.loaded([{parameters}]);
}}

function {LOADER}() {{
{wrapper}

  const packedModule = \"{packed_module}\";
  const types = [{parameter_codecs}], resultType = {result_codec};
  return (values) => call(values, types, resultType);
}}
"
    )
}

/// Runs the very text of `submission` on JSON arguments from stdin, and prints the answer.
pub fn node_program(
    node: &Tool,
    submission: &str,
    signature: &Signature,
    store: &Store,
    slot: &str,
) -> Result<Program> {
    let element_types = signature.parameter_types().map(|kind| kind.element().to_string());
    let settings = json!({
        "name": signature.name,
        "parameters": element_types.collect_vec(),
        "result": signature.result.element().to_string(),
        "source": submission,
    });
    let driver = format!("const {{ name, parameters, result, source }} = {settings};\n{DRIVER}");
    let key = Key::new((slot, "driver"), &driver).with_suffix(".cjs");
    let file = store.file(&key, |file| Ok(fs::write(file, &driver)?))?;
    Ok(node.program.clone().argument(file))
}

/// Line comments, which nothing but a line break can end. JavaScript has three more of those than
/// Rust, so they are escaped, along with the other control characters.
fn comment(text: &str) -> String {
    let comment_line = |line: &str| {
        let mut comment = String::from("// ");
        for character in line.chars() {
            let is_separator = matches!(character, '\u{2028}' | '\u{2029}');
            if is_separator || character.is_control() && character != '\t' {
                comment.extend(character.escape_unicode());
            } else {
                comment.push(character);
            }
        }
        comment.trim_end().to_owned()
    };
    text.lines().map(comment_line).join("\n")
}

fn parameter_names(signature: &Signature) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for parameter in &signature.parameters {
        let mut name = parameter.name.clone();
        while RESERVED_WORDS.contains(&name.as_str()) || name == LOADER || names.contains(&name) {
            name.push('_');
        }
        names.push(name);
    }
    names
}

/// The expression for the object that writes and reads a value of this type.
fn codec(kind: &Type) -> String {
    match kind {
        Type::Vec(item) if **item == Type::I32 => "i32Vec".into(),
        Type::Vec(item) => format!("vec({})", codec(item)),
        other => other.to_string().to_lowercase(),
    }
}

/// A submission holds only the codecs that its signature uses.
fn codec_definitions(kind: &Type) -> Vec<&'static str> {
    vec![match kind {
        Type::I32 => template!("types/i32.js"),
        Type::I64 => template!("types/i64.js"),
        Type::F64 => template!("types/f64.js"),
        Type::Bool => template!("types/bool.js"),
        Type::String => template!("types/string.js"),
        Type::Vec(item) if **item == Type::I32 => template!("types/i32_vec.js"),
        Type::Vec(item) => {
            return [codec_definitions(item), vec![template!("types/vec.js")]].concat();
        }
        other => unreachable!("the signature of a .js cannot have {other}"),
    }]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_leaves_the_comment() {
        assert_eq!(
            comment("a */ b\r\n\n# sourceURL=x\rc\u{2028}d\u{2029}\te\0"),
            "// a */ b\n//\n// # sourceURL=x\\u{d}c\\u{2028}d\\u{2029}\te\\u{0}"
        );
    }

    #[test]
    fn parameters_get_names_that_javascript_takes() {
        let text = "fn solution(new: i32, new_: i32, loadRust: i32, 수: i32) -> i32";
        let names = parameter_names(&crate::function::parse_signature(text).unwrap());
        assert_eq!(names, ["new_", "new__", "loadRust_", "수"]);
    }
}
