//! Puts the sources of judge-io and judge-kit into xtask, for `init` to write out.

#[path = "src/scaffold/repository/sources.rs"]
mod sources;

use std::path::PathBuf;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_EMBEDDED").is_none() {
        return Ok(());
    }
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("Cargo sets it"));
    let mut crates = Vec::new();
    for library in sources::LIBRARIES {
        let source_folder = sources::folder(&folder("CARGO_MANIFEST_DIR"), library);
        println!("cargo::rerun-if-changed={}", source_folder.display());
        crates.push(format!("&{:?}", sources::read(&source_folder)?));
    }
    fs::write(folder("OUT_DIR").join("sources.rs"), format!("[{}]", crates.join(", ")))
}
