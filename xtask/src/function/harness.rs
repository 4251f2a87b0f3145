//! The generated Rust that calls a solver's function: a native program, or a WebAssembly module.

use super::signature::{Parameter, Signature};
use itertools::Itertools;

pub(super) const NATIVE: &str = template!("native.rs");
const WASM: &str = template!("wasm.rs");

/// Has the native program take one call after another from its input.
pub const MANY_CALLS_FLAG: &str = "--many";

/// For a function in the root of the library `solver`.
pub fn native(signature: &Signature) -> String {
    format!("{NATIVE}\n{}", main_function(signature, "solver"))
}

/// What follows [`NATIVE`], to call the function in `owner`, which is a module or a type.
pub(super) fn main_function(signature: &Signature, owner: &str) -> String {
    let (mut reads, mut arguments) = (String::new(), Vec::new());
    for (index, Parameter { name, kind, is_borrowed }) in signature.parameters.iter().enumerate() {
        reads += &format!("let mut argument_{index}: {kind} = input.argument({name:?})?; ");
        arguments.push(format!("{}argument_{index}", if *is_borrowed { "&mut " } else { "" }));
    }
    let (name, arguments) = (&signature.name, arguments.join(", "));
    let answer = signature.answer_position().map_or("result".into(), |at| format!("argument_{at}"));
    format!(
        "pub fn main() -> ExitCode {{
    serve(|input, output| {{
        {reads}
        let result = {owner}::r#{name}({arguments});
        finish({answer}, output)
    }})
}}
"
    )
}

/// `setup` runs before each call.
pub fn wasm(signature: &Signature, setup: &str) -> String {
    let Signature { name, result, .. } = signature;
    let arguments =
        signature.parameter_types().map(|kind| format!("<{kind}>::read(cursor)")).join(", ");
    format!(
        "{WASM}
#[no_mangle]
extern \"C\" fn call(region: *mut u32) {{
    {setup}
    let cursor = &mut Cursor(region);
    let answer: {result} = solver::r#{name}({arguments});
    send(&answer);
}}
"
    )
}
