//! The generated Rust that calls a solver's function: a native program, or a WebAssembly module.

use super::library::Library;
use super::signature::{Parameter, Signature};
use super::types::Type;
use crate::system::platform;
use crate::system::tracker::{Key, Store};
use anyhow::Result;
use itertools::Itertools;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

pub(super) const NATIVE: &str = template!("native.rs");
const WASM: &str = template!("wasm.rs");

/// Has the native program take one call after another from its input.
pub const MANY_CALLS_FLAG: &str = "--many";

/// The stack for Rust's own variables, which costs nothing until it is used. The depth of a
/// recursion is limited by Node's stack, which a submission cannot set.
const WASM_STACK_BYTES: usize = 64 << 20;

/// A program that reads the arguments as JSON and prints the answer.
pub fn native_program(
    library: &Library,
    harness: &str,
    stack_bytes: u64,
    store: &Store,
    slot: impl Hash,
) -> Result<PathBuf> {
    let flags = platform::stack_flags(stack_bytes);
    let key = Key::new(slot, (library, harness, &flags)).with_suffix(EXE_SUFFIX);
    store.file(&key, |program| library.link(harness, &flags, program))
}

/// For a function in the root of the library `solver`.
pub fn native_source(signature: &Signature) -> String {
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

/// A module that exports `call` and `memory`, for `wrapper.js`.
pub fn wasm_module(
    library: &Library,
    signature: &Signature,
    store: &Store,
    slot: impl Hash,
) -> Result<Vec<u8>> {
    let with_runtime = wasm_harness(signature, "start_runtime();");
    let key = Key::new(slot, (library, &with_runtime, wasm_flags()));
    let module = store.file(&key, |module| {
        // The runtime brings in 15 KB of the standard library. A function of plain numbers often
        // neither panics nor allocates, and the linker's map then shows no code for either.
        if !signature.types().any(Type::allocates) {
            let map = link_with_map(library, &wasm_harness(signature, ""), module)?;
            if !map.contains("panic") && !map.contains("malloc") {
                return Ok(());
            }
        }
        library.link(&with_runtime, &wasm_flags(), module)
    })?;
    Ok(fs::read(module)?)
}

fn wasm_harness(signature: &Signature, setup: &str) -> String {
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

fn wasm_flags() -> Vec<String> {
    let stack = format!("-Clink-arg=-zstack-size={WASM_STACK_BYTES}");
    let flags = [
        "--crate-type=cdylib",
        "-Clto",
        "-Ccodegen-units=1",
        "-Cstrip=symbols",
        "-Clink-arg=--compress-relocations",
        &stack,
    ];
    flags.map(String::from).to_vec()
}

/// Returns the linker's list of all that the module holds.
fn link_with_map(library: &Library, harness: &str, module: &Path) -> Result<String> {
    let map = module.with_extension("map");
    let mut flags = wasm_flags();
    flags.push(format!("-Clink-arg=--Map={}", map.display()));
    library.link(harness, &flags, module)?;
    Ok(fs::read_to_string(map)?)
}
