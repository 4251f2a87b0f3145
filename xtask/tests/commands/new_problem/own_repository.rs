//! A user who has the installed program, and no clone.

use super::extension::{Listener, problem};
use super::{assert_contains, listing, replace};
use crate::common::scratch::{Scratch, repository};

const SOLUTION: &str = r#"fn main() { judge_io::input! { n: i64 } println!("{}", 2 * n); }"#;

#[test]
fn from_an_empty_folder_to_the_judge() {
    let scratch = Scratch::with_installed_xtask();
    scratch.xtask(&["init", "."]).expect(0, &["`xtask new --listen`"]);
    scratch.xtask(&["test", "--bundles-only"]).expect(0, &["no solver yet"]);
    let original = std::fs::read_to_string(repository().join("crates/io/src/lib.rs")).unwrap();
    assert!(scratch.read("crates/io/src/lib.rs").lines().eq(original.lines()));
    assert_contains(&scratch.read(".gitignore"), &["/target\n", ".submitter_cookies.json\n"]);
    // The stand-in judge compiles what it is sent.
    let judge = "[workspace.metadata.judges.school]\nhosts = ['school.test']\n\
                 submit = ['rustc', '--edition=2021', '{file}', '-o', 'received.exe']\n";
    scratch.write("Cargo.toml", scratch.read("Cargo.toml") + judge);

    let link = "https://school.test/problems/double?from=a&to=b";
    let name =
        Listener::start(&scratch, &["--once"]).import(&problem("Double", link, "4\n", "8\n"));
    assert_eq!(name, "school-double");
    assert_eq!(listing(&scratch, "crates/school-double"), ["Cargo.toml", "src"]);

    scratch.xtask(&["submit", "double"]).expect(1, &["WA sample-1", "nothing was submitted"]);
    assert!(!scratch.path("received.exe").exists());

    scratch.write("crates/school-double/src/main.rs", SOLUTION);
    scratch.xtask(&["submit", "double"]).expect(0, &["AC sample-1", "Submitted"]);
    let mut received = assert_cmd::Command::new(scratch.path("received.exe"));
    received.write_stdin("21\n").assert().success().stdout("42\n");
}

#[test]
fn a_solver_may_be_in_a_group_and_get_its_kit_later() {
    let scratch = Scratch::with_installed_xtask();
    scratch.xtask(&["init"]).expect(0, &[]);
    scratch.xtask(&["new", "cf-7/a", "cf-7/b", "cf-8-a"]).expect(0, &["for codeforces"]);
    assert_eq!(listing(&scratch, "crates/cf-7"), ["a", "b"]);
    scratch.xtask(&["new", "cf-7/a/more"]).expect(1, &["is a crate"]);
    let group = scratch.xtask(&["test", "crates/cf-7", "--bundles-only"]);
    assert!(!group.expect(0, &["cf-7-a", "cf-7-b"]).text.contains("cf-8-a"));
    scratch.xtask(&["stress", "cf-7/a"]).expect(1, &["`xtask add kit cf-7-a`"]);

    let page = "https://codeforces.com/contest/91/problems";
    let contest = [problem("A. Double", page, "4", "8"), problem("B. Sum", page, "2", "5")];
    Listener::start(&scratch, &["--once"]).import_contest(&contest);
    scratch.xtask(&["new", "codeforces.com/contest/91/problem/C"]).expect(0, &["codeforces-91-c"]);
    assert_eq!(listing(&scratch, "crates/codeforces-91"), ["a", "b", "c"]);

    let manifest = "crates/cf-7/a/Cargo.toml";
    let as_saved = format!("\u{feff}{}", scratch.read(manifest).trim().replace('\n', "\r\n"));
    scratch.write(manifest, &as_saved);
    scratch.xtask(&["add", "kit", "cf-7/a"]).expect(0, &["the kit of cf-7-a"]);
    assert!(scratch.read(manifest).starts_with(&as_saved));
    assert_eq!(listing(&scratch, "crates"), ["cf-7", "cf-8-a", "codeforces-91", "io", "judge-kit"]);
    scratch.xtask(&["add", "kit", "cf-7/a"]).expect(1, &["has its kit already"]);
}

#[test]
fn init_and_update_lose_nothing_of_the_users() {
    let scratch = Scratch::with_installed_xtask();
    scratch.write("taken/Cargo.toml", "mine");
    scratch.xtask(&["init", "taken"]).expect(1, &["Cargo.toml exists already"]);
    assert_eq!(listing(&scratch, "taken"), ["Cargo.toml"]);
    scratch.xtask(&["update"]).expect(1, &["not a repository that `xtask init` made"]);

    scratch.xtask(&["init", "[2027] practice/new"]).expect(1, &["brackets"]);
    assert!(!scratch.path("[2027] practice").exists());

    scratch.write("README.md", "mine");
    scratch.xtask(&["init"]).expect(0, &["Kept your README.md", "XTASK_GIT"]);
    assert_eq!(scratch.read("README.md"), "mine");
    assert_contains(&scratch.read(".github/workflows/ci.yml"), &["cargo install --locked --git"]);
    scratch.xtask(&["init"]).expect(1, &["`xtask update`"]);

    let (library, shipped) = ("crates/io/src/lib.rs", scratch.read("crates/io/src/lib.rs"));
    scratch.write(library, "// mine");
    scratch.xtask(&["update"]).expect(0, &["Kept your changes"]);
    // Now it seems that another version wrote that file.
    replace(&scratch, "crates/io/.checksums", " src/lib.rs", "0 src/lib.rs");
    scratch.xtask(&["new", "cf-9-a"]).expect(0, &["another version", "`xtask update`"]);
    scratch.xtask(&["update"]).expect(1, &["nothing was updated", "lib.rs"]);
    assert_eq!(scratch.read(library), "// mine");
    scratch.xtask(&["update", "--force"]).expect(0, &["lib.rs.orig"]);
    assert_eq!(scratch.read(library), shipped);
    assert_eq!(scratch.read("crates/io/src/lib.rs.orig"), "// mine");
}
