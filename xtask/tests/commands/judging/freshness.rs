//! No verdict and no submission comes from an earlier text, however the new one got there.

use crate::common::scratch::{Said, Scratch};
use std::fs::{self, File};
use std::time::SystemTime;

/// As `mv`, `unzip` or `cp -p` would: Cargo takes such a file for unchanged.
fn put_back_older(scratch: &Scratch, path: &str, text: &str) {
    scratch.write(path, text);
    let file = File::options().write(true).open(scratch.path(path)).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
}

fn submission(scratch: &Scratch, name: &str) -> String {
    fs::read_to_string(scratch.target().join(format!("submissions/{name}.rs"))).unwrap()
}

#[test]
fn cargo_tests_follow_contents_and_features() {
    let (scratch, name) = (Scratch::new(), "old-tests");
    let main = |truth: &str| format!("fn main() {{}} #[test] fn t() {{ assert!({truth}) }}");
    scratch.solver(name, "[features]\nright = []", &main("true"));
    scratch.case(name, "one", "", "");
    scratch.xtask(&["test", name]).expect(0, &["Passed 1 Cargo tests"]);
    put_back_older(&scratch, "crates/old-tests/src/main.rs", &main("cfg!(feature = \"right\")"));
    scratch.xtask(&["test", name]).expect(1, &["assertion failed"]);
    scratch.xtask(&["test", name, "--features", "right"]).expect(0, &["Passed 1 Cargo tests"]);
}

#[test]
fn a_file_that_a_build_script_names_is_an_input() {
    let (scratch, name) = (Scratch::new(), "scripted");
    scratch.solver(name, "", "fn main() { println!(\"{}\", env!(\"VALUE\")) }");
    let script = r#"fn main() {
        println!("cargo:rerun-if-changed=../../value");
        println!("cargo:rustc-env=VALUE={}", std::fs::read_to_string("../../value").unwrap());
    }"#;
    scratch.write("crates/scripted/build.rs", script);
    for value in ["11111", "22222"] {
        put_back_older(&scratch, "value", value);
        scratch.xtask(&["bundle", name, "--stdout"]).expect(0, &[value]);
    }
}

#[cfg(unix)]
#[test]
fn a_source_that_is_replaced_during_bundle_is_bundled_again() {
    use std::os::unix::fs::PermissionsExt;
    let (scratch, name) = (Scratch::new(), "moved");
    // New on each run, so that no stored result spares the compiler its call.
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_nanos();
    scratch.solver(name, "", &format!("fn main() {{ println!(\"{now}\") }}"));
    put_back_older(&scratch, "other.rs", "fn main() { println!(\"second\") }");
    let root = scratch.path("").display().to_string();
    let swap = format!("mv '{root}other.rs' '{root}crates/moved/src/main.rs' 2>/dev/null");
    let script = format!("#!/bin/sh\ncase \"$*\" in *Main.rs*) {swap};; esac\nexec rustc \"$@\"\n");
    scratch.write("rustc", script);
    fs::set_permissions(scratch.path("rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    scratch.xtask(&["bundle", name, "--rustc", "./rustc"]).expect(0, &[]);
    assert!(submission(&scratch, name).contains("second"));
}

#[test]
fn a_minified_file_stays_so_after_a_typo() {
    let (scratch, name) = (Scratch::new(), "minified");
    scratch.solver(name, "", "fn main() { print!(\"\") }");
    scratch.case(name, "one", "", "");
    scratch.xtask(&["bundle", name, "--minify"]).expect(0, &[]);
    scratch.solver(name, "", "fn main() {");
    scratch.xtask(&["test", name]).expect(1, &["CE minified"]);
    scratch.solver(name, "", "fn main() { }");
    scratch.xtask(&["test", name]).expect(0, &[]);
    assert!(submission(&scratch, name).contains("fn main(){}"));
}

#[test]
fn a_case_that_only_cargos_build_passes_gets_a_cause() {
    let (scratch, name) = (Scratch::new(), "two-faced");
    let main = "fn main() {
        let mut seen = std::collections::BTreeSet::new();
        debug_assert!(seen.insert(1));
        println!(\"{}\", seen.len());
    }";
    scratch.solver(name, "", main);
    scratch.case(name, "one", "", "1\n");
    scratch
        .xtask(&["test", name])
        .expect(1, &["WA one", "with Cargo it passes", "`debug_assert!`"]);
}

#[test]
fn only_workspace_tests_the_tool() {
    let scratch = Scratch::new();
    scratch.solver("scoped", "", "fn main() {}");
    scratch.case("scoped", "one", "", "");
    scratch.write("crates/tool/Cargo.toml", "[package]\nname = \"xtask\"\nedition = \"2021\"");
    scratch.write("crates/tool/src/main.rs", "fn main() {} #[test] fn t() { panic!(\"tool\") }");
    let mut inside = scratch.command(&["test"]);
    inside.current_dir(scratch.path("crates/scoped"));
    Said::by(inside).expect(0, &["Testing scoped"]);
    scratch.xtask(&["test"]).expect(0, &["Testing scoped"]);
    scratch.xtask(&["test", "--workspace"]).expect(1, &["cargo test --package xtask"]);
}
