//! First results, a problem's letter, the clipboard, and watching a contest.

use crate::common::scratch::{Said, Scratch};
use crate::common::{DIRECT_PATH, eventually};
use std::fs::File;
use std::process::Command;

fn printing(text: &str) -> String {
    format!("fn main() {{ println!(\"{text}\"); }}")
}

#[test]
fn first_results_warn_and_only_the_bundle_decides() {
    let (scratch, name) = (Scratch::new(), "first-results");
    let main = r#"fn main() {
        let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        let unused = 1;
        let triangle: u64 = (0..u64::from(n == 0) << 40).fold(0, u64::wrapping_add);
        if cfg!(debug_assertions) || !cfg!(ONLINE_JUDGE) { println!("local"); }
        println!("{}", u64::from(n * 3 / 3) * u64::from(n < 5) * triangle);
    }"#;
    scratch.solver(name, "judge = \"codeforces\"", main);
    scratch.case(name, "endless-unoptimised", "0", "0");
    scratch.case(name, "large", "4000000000", "0");
    let overflow =
        "large passes only because a judge has no checks: crates/first-results/src/main.rs:6:";
    let said = scratch.xtask(&["test", name]).expect(0, &["unused variable", overflow, "2 passed"]);
    assert!(!said.text.contains("differs") && !said.text.contains("unexpected `cfg`"));

    let saved = std::fs::read(scratch.target().join("submissions/first-results.rs")).unwrap();
    assert_eq!(scratch.command(&["bundle", name, "--stdout"]).output().unwrap().stdout, saved);
}

#[test]
fn an_overflow_on_an_input_with_no_answer_fails() {
    let (scratch, name) = (Scratch::new(), "wraps");
    let main =
        |kind| format!("fn main() {{ print!(\"{{}}\", std::hint::black_box(200{kind}) * 2) }}");
    scratch.write("fixtures/wraps/limits/large.in", "");
    scratch.solver(name, "", &main("u8"));
    scratch.xtask(&["test", name]).expect(1, &["RE limits/large", "main.rs:1:", "overflow"]);
    scratch.solver(name, "", &main("u32"));
    scratch.xtask(&["test", name]).expect(0, &["AC limits/large"]);
}

#[test]
fn a_verdict_is_listed_only_for_the_code_that_earned_it() {
    let (scratch, name) = (Scratch::new(), "earned");
    let verdict = || {
        let listed = scratch.xtask(&["list", name, "--json"]).text;
        serde_json::from_str::<serde_json::Value>(&listed).unwrap()[0]["verdict"].clone()
    };
    scratch.solver(name, "", &printing("1"));
    scratch.case(name, "one", "", "1");
    scratch.xtask(&["test", name]).expect(0, &[]);
    assert_eq!(verdict(), "AC");
    scratch.case(name, "one", "", "2");
    assert!(verdict().is_null());
    scratch.case(name, "one", "", "1");
    assert_eq!(verdict(), "AC");
    scratch.solver(name, "", &(printing("1") + "#[test] fn fails() { panic!() }"));
    scratch.xtask(&["test", name, "--bundles-only"]).expect(0, &[]);
    assert!(verdict().is_null());
    scratch.xtask(&["submit", name]).expect(1, &["1 Failed", "nothing was submitted"]);
    assert_eq!(verdict(), "Failed");
}

#[test]
fn a_pass_with_other_features_is_not_listed() {
    let (scratch, name) = (Scratch::new(), "featured");
    let main = r#"fn main() { println!("{}", cfg!(feature = "right")); }"#;
    scratch.solver(name, "[features]\nright = []", main);
    scratch.case(name, "one", "", "true");
    scratch.xtask(&["test", name, "--features", "right"]).expect(0, &["AC one"]);
    scratch.xtask(&["list", name, "--json"]).expect(0, &["\"verdict\": null"]);
}

#[test]
fn a_letter_means_a_problem_of_the_contest_here_or_else_of_the_last() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "cup1/a", "cup1/b"]).expect(0, &[]);
    scratch.xtask(&["new", "cup2/a"]).expect(0, &[]);
    let listed = |folder: &str, arguments: &[&str]| {
        let mut command = scratch.command(arguments);
        command.current_dir(scratch.path(folder));
        Said::by(command)
    };
    assert!(!listed("", &["list", "a"]).expect(0, &["cup2-a"]).text.contains("cup1"));
    listed("", &["list", "b"]).expect(1, &["cup2 has no problem `b`"]);
    listed("crates/cup1", &["list", "A"]).expect(0, &["cup1-a"]);
    listed("crates/cup1/a/src", &["list", "b"]).expect(0, &["cup1-b"]);
    assert!(
        !listed("crates/cup1", &["test"]).expect(0, &["cup1-a", "cup1-b"]).text.contains("cup2")
    );
}

/// With a clipboard that is the file `clipboard`.
#[cfg(unix)]
fn with_clipboard(scratch: &Scratch, arguments: &[&str]) -> Command {
    scratch.write("bin/pbcopy", "#!/bin/sh\ncat > clipboard.new && mv clipboard.new clipboard\n");
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(scratch.path("bin/pbcopy"), mode).unwrap();
    let folders = std::iter::once(scratch.path("bin")).chain(std::env::split_paths(&*DIRECT_PATH));
    let mut command = scratch.command(arguments);
    command.env("PATH", std::env::join_paths(folders).unwrap());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

#[test]
#[cfg(unix)]
fn only_what_passes_is_copied() {
    let (scratch, name) = (Scratch::new(), "copied");
    scratch.solver(name, "url = \"https://judge.invalid/7\"", &printing("right"));
    scratch.case(name, "one", "", "other");
    Said::by(with_clipboard(&scratch, &["test", name, "--copy"]))
        .expect(1, &["nothing was copied"]);
    assert!(!scratch.path("clipboard").exists());
    scratch.case(name, "one", "", "right");
    Said::by(with_clipboard(&scratch, &["submit", name])).expect(0, &["https://judge.invalid/7"]);
    assert!(scratch.read("clipboard").contains("\"right\""));

    let command = with_clipboard(&scratch, &["test", name, "--copy"]);
    scratch.write("bin/pbcopy", "#!/bin/sh\nexit 1\n");
    Said::by(command).expect(1, &["no clipboard"]);
}

#[test]
#[cfg(unix)]
fn a_port_that_was_never_run_is_not_copied() {
    let (scratch, name) = (Scratch::new(), "unrun-port");
    let settings = "judge = \"programmers\"\nport = { source = \"port.cpp\", from = 1, to = 2 }";
    scratch.solver(name, settings, &printing("1"));
    scratch.write("crates/unrun-port/port.cpp", "this is no C++");
    scratch.case(name, "one", "1", "1");
    let mut command = with_clipboard(&scratch, &["test", name, "--copy"]);
    command.env("CXX", "no-such-compiler").env_remove("CI");
    Said::by(command).expect(1, &["AC one", "Skipped the C++ port", "nothing was copied"]);
    assert!(!scratch.path("clipboard").exists());
}

#[test]
#[cfg(unix)]
fn a_watched_contest_judges_and_copies_the_solver_that_was_saved() {
    let scratch = Scratch::new();
    for name in ["heat9-a", "heat9-b"] {
        scratch.solver(name, "", &printing("wrong"));
        scratch.case(name, "one", "", name);
    }
    let log = File::create(scratch.path("log")).unwrap();
    let mut command = with_clipboard(&scratch, &["test", "heat9", "--watch", "--copy"]);
    // Like xclip, it leaves a process behind that holds the text.
    scratch.write("bin/pbcopy", "#!/bin/sh\ncat > held\n(sleep 1; mv held clipboard) &\n");
    scratch.write("clipboard", "");
    let mut xtask = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
    let wait_for = |words: &str| eventually(words, || scratch.read("log").contains(words));
    wait_for("0 passed, 2 failed");
    for name in ["heat9-a", "heat9-b"] {
        scratch.write(&format!("crates/{name}/src/main.rs"), printing(name));
        wait_for(&format!("{name}.rs to the clipboard"));
        eventually(name, || scratch.read("clipboard").contains(&format!("\"{name}\"")));
    }
    scratch.write("crates/heat9-a/src/main.rs", printing("heat9-a"));
    eventually("a is copied again", || scratch.read("clipboard").contains("\"heat9-a\""));
    assert!(!scratch.read("log").contains("2 passed"));
    for name in ["heat9-a", "heat9-b"] {
        scratch.write(&format!("crates/{name}/src/main.rs"), printing(name));
    }
    wait_for("2 passed, 0 failed");
    xtask.kill().unwrap();
    xtask.wait().unwrap();
}
