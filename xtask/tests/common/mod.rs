//! What the test programs share. Each uses only some of it.
#![allow(dead_code, unused_imports, unused_macros)]

pub mod needs;
pub mod scratch;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// `PATH` with the compiler's own folder first. A test starts Cargo or rustc some twenty times, and
/// going through rustup would add to each.
pub static DIRECT_PATH: LazyLock<OsString> = LazyLock::new(|| {
    let sysroot = std::process::Command::new("rustc").arg("--print=sysroot").output().unwrap();
    let own_folder = Path::new(text(&sysroot.stdout).trim()).join("bin");
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths(std::iter::once(own_folder).chain(std::env::split_paths(&path))).unwrap()
});

/// `cargo xtask test` names itself in this variable, since it is quicker than Cargo's copy.
pub fn xtask_program() -> PathBuf {
    std::env::var_os("XTASK_UNDER_TEST").unwrap_or(env!("CARGO_BIN_EXE_xtask").into()).into()
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Waits for what another process is about to do.
#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    for _ in 0..9_000 {
        if holds() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("waited in vain until {what}");
}
