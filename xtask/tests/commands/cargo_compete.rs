//! A contest's folder, as cargo-compete leaves it.

use crate::common::scratch::Scratch;

const MANIFEST: &str = r#"
[workspace]

[package]
name = "zzz001"
version = "0.1.0"
edition = "2018"

[package.metadata.cargo-compete.bin]
zzz001-a = { alias = "a", problem = "https://atcoder.jp/contests/zzz001/tasks/zzz001_a" }
zzz001-b = { alias = "b", problem = "https://atcoder.jp/contests/zzz001/tasks/zzz001_b" }
c = { name = "zzz001-c", problem = { url = "https://atcoder.jp/contests/zzz001/tasks/zzz001_c" } }
"#;

#[test]
fn a_solution_is_judged_beside_unfinished_ones() {
    let scratch = Scratch::with_installed_xtask();
    let binary = |name| format!("[[bin]]\nname = 'zzz001-{name}'\npath = 'src/bin/{name}.rs'\n");
    scratch.write("Cargo.toml", MANIFEST.to_owned() + &["a", "b", "c"].map(binary).concat());
    let config = "test-suite = './cases/{{ contest }}/{{ bin_alias }}.yml'\n\
                  [template]\nsrc = 'fn main() { todo!() }'";
    scratch.write("compete.toml", config);
    scratch.write("src/bin/a.rs", r#"fn main() { println!("{} 0.3334", cfg!(atcoder)); }"#);
    scratch.write("src/bin/b.rs", "#[test] fn main( {");
    scratch.write("src/bin/c.rs", "fn main() {\n    todo!()\n}\n");
    let write_suite = |matching: &str| {
        let suite = format!(
            "type: Batch\ntimelimit: 30s\nmatch: {matching}\n\
             cases: [{{ name: sample1, in: '', out: 'true 0.3333' }}]\n\
             extend: [{{ type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt }}]"
        );
        scratch.write("cases/zzz001/a.yml", suite);
    };
    scratch.write("cases/zzz001/a/in/far.txt", "");
    scratch.write("cases/zzz001/a/out/far.txt", "true 0.4");

    write_suite("{ Float: { absolute_error: 1e-3 } }");
    scratch.xtask(&["test"]).expect(1, &["AC sample1", "WA far", "CE", "zzz001-c, which is still"]);
    write_suite("{ Float: { absolute_error: 0.1 } }");
    // This is where `stress` and `fetch` save cases.
    scratch.case("zzz001-a", "saved", "", "true 0.3");
    scratch.xtask(&["test", "a"]).expect(0, &["AC sample1", "AC far", "AC saved"]);
    scratch.xtask(&["test", "a", "--fixtures", "cases/zzz001/a"]).expect(0, &["AC far"]);
    if cfg!(unix) {
        write_suite(r#"{ Checker: { cmd: 'grep -q 0.4 "$EXPECTED_OUTPUT"', shell: Bash } }"#);
        scratch.xtask(&["test", "src/bin/a.rs"]).expect(1, &["WA sample1", "AC far"]);
        scratch.xtask(&["list", "a"]).expect(0, &[" WA "]);
    }
    scratch.xtask(&["run", "zzz001-a", "sample1"]).expect(0, &["false 0.3334"]);
    let stress = scratch.xtask(&["stress", "a"]).expect(1, &["--generator"]);
    assert!(!stress.text.contains("add kit"), "{}", stress.text);
    for choice in [&["a"][..], &["--bin", "zzz001-a"]] {
        scratch.xtask(&[&["bundle"], choice].concat()).expect(0, &["zzz001-a.rs as Rust 2024"]);
    }
}
