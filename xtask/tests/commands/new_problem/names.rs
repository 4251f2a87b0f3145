//! `new` with names, links and files, and with the workspace's own defaults.

use super::{assert_contains, listing, replace};
use crate::common::scratch::Scratch;

#[test]
fn a_refused_name_changes_nothing() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "cses-fresh"]).expect(0, &["for cses", "src"]);
    scratch.write("fixtures/taken/mine.in", "mine");
    let listings = || ["", "crates", "fixtures"].map(|folder| listing(&scratch, folder));
    let before = listings();
    for (name, cause) in [
        ("cses-fresh", "there is a package `cses-fresh`"),
        ("cses_fresh", "there is a package `cses-fresh`"),
        ("itertools", "there is a package `itertools`"),
        ("taken", "exists already"),
        ("../out", "cannot be a package name"),
        ("", "cannot be a package name"),
        ("fn", "reserved"),
        ("good_one", "named twice"),
        ("https://atcoder.jp/contests/abc351", "does not lead to one problem"),
    ] {
        scratch.xtask(&["new", "good-one", name]).expect(1, &[cause]);
    }
    replace(&scratch, "Cargo.toml", "\"crates/*\"", "\"crates/cses-fresh\"");
    scratch.xtask(&["new", "left-out", "left-out-too"]).expect(1, &["nothing was changed"]);
    assert_eq!(listings(), before);
}

#[test]
fn the_first_group_changes_the_members_unless_that_would_drop_one() {
    let scratch = Scratch::new();
    let manifest = "[package]\nname = 'no-src'\nversion = '0.1.0'\n[lib]\npath = 'lib.rs'";
    scratch.write("crates/no-src/Cargo.toml", manifest);
    scratch.write("crates/no-src/lib.rs", "");
    let before = scratch.read("Cargo.toml");
    scratch.xtask(&["new", "round1/a"]).expect(1, &["no-src has none"]);
    assert_eq!(scratch.read("Cargo.toml"), before);

    scratch.write("crates/no-src/src/notes.txt", "");
    scratch.xtask(&["new", "round1/a"]).expect(0, &["Changed", "Created"]);
    scratch.xtask(&["list"]).expect(0, &["round1-a"]);
}

#[test]
fn names_and_links_can_be_mixed() {
    let scratch = Scratch::new();
    let link = "https://codeforces.com/contest/4/problem/A";
    scratch.xtask(&["new", "abc351-b", link]).expect(0, &["for atcoder", "for codeforces"]);
    assert_contains(&scratch.read("crates/codeforces-4-a/Cargo.toml"), &[link, "\"2024\""]);
    assert_contains(&scratch.read("crates/abc351-b/Cargo.toml"), &["judge-crates = true"]);
    assert!(!scratch.read("crates/codeforces-4-a/Cargo.toml").contains("judge-crates"));
    scratch
        .xtask(&["new", "codeforces.net/problemset/problem/4/A"])
        .expect(0, &["Found codeforces-4-a"]);
    assert_eq!(listing(&scratch, "fixtures"), ["abc351-b", "codeforces-4-a"]);
}

#[test]
fn a_solution_that_exists_is_copied() {
    let scratch = Scratch::new();
    let solution = "// 내 풀이\r\nfn main() {}\r\n";
    scratch.write("old/CSES 1068.rs", solution);
    scratch.xtask(&["new", "--from", "old/CSES 1068.rs"]).expect(0, &["cses-1068 for cses"]);
    scratch.xtask(&["new", "named", "--from", "old/CSES 1068.rs"]).expect(0, &[]);
    for file in ["crates/cses-1068/src/main.rs", "crates/named/src/main.rs", "old/CSES 1068.rs"] {
        assert_eq!(scratch.read(file), solution);
    }
    scratch.xtask(&["new", "a", "b", "--from", "old/CSES 1068.rs"]).expect(1, &["one name"]);
    scratch.xtask(&["new", "a", "--from", "lost.rs"]).expect(1, &["cannot read", "lost.rs"]);
    assert_eq!(listing(&scratch, "fixtures"), ["cses-1068", "named"]);
}

#[test]
fn a_copied_solution_gets_the_crates_that_it_uses() {
    let scratch = Scratch::new();
    scratch.write("mine.rs", "use {either::Either, itertools::Itertools, shelf::*}; fn main() {}");
    scratch.xtask(&["new", "--from", "mine.rs"]).expect(0, &[]);
    let dependencies = "[dependencies]\nitertools.workspace = true\njudge-io.workspace = true\n\
        shelf = { path = \"../../crates/shelf\" }\neither = \"1.15.0\"\n\n";
    assert_contains(&scratch.read("crates/mine/Cargo.toml"), &[dependencies]);
}

#[test]
fn the_workspace_sets_its_own_template_and_dependencies() {
    let scratch = Scratch::new();
    let template = "fn main() {\n    shelf::greet();\n}\n";
    scratch.write("my template.rs", template);
    let table = "[workspace.metadata.new]\ntemplate = \"my template.rs\"\n\
        dependencies = [\"shelf\"]\n\n[workspace.dependencies]\n";
    replace(&scratch, "Cargo.toml", "[workspace.dependencies]\n", table);
    scratch.xtask(&["new", "own"]).expect(1, &["nothing was changed", "shelf"]);

    let library = "[workspace.dependencies]\nshelf = { path = \"crates/shelf\" }\n";
    replace(&scratch, "Cargo.toml", "[workspace.dependencies]\n", library);
    scratch.xtask(&["new", "own"]).expect(0, &[]);
    assert_eq!(scratch.read("crates/own/src/main.rs"), template);
    assert_contains(
        &scratch.read("crates/own/Cargo.toml"),
        &["[dependencies]\njudge-io.workspace = true\nshelf.workspace = true\n\n"],
    );

    replace(&scratch, "Cargo.toml", "my template.rs", "lost.rs");
    scratch.xtask(&["new", "other"]).expect(1, &["cannot read the template lost.rs"]);
    replace(&scratch, "Cargo.toml", "template =", "templet =");
    scratch.xtask(&["new", "other"]).expect(1, &["[workspace.metadata.new]", "templet"]);
}
