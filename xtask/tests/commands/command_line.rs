//! The command line itself, and what `bundle` does with files.

use crate::common::scratch::{Said, Scratch, repository};
use crate::common::{text, write, xtask_program};
use assert_cmd::Command;
use itertools::Itertools;
use std::path::Path;

#[test]
fn help() {
    let commands = ["", "bundle", "test", "run", "stress", "new", "add", "bench", "explain"];
    let later = ["score", "submit", "fetch", "list", "init", "update", "completions"];
    for command in commands.into_iter().chain(later) {
        let mut xtask = Command::new(xtask_program());
        let help = xtask.args(command.split_whitespace()).arg("--help").assert().success();
        insta::assert_snapshot!(
            format!("help {command}").trim().replace(' ', "-"),
            text(&help.get_output().stdout)
        );
    }
}

#[test]
fn errors() {
    let scratch = Scratch::new();
    scratch.solver("boj-1-left", "judge = \"moon\"", "fn main() {}");
    scratch.solver("boj-2-right", "time-limit = 5", "fn main() {}");
    let commands = [
        "bundle middle",
        "test boj",
        "bundle --stdout",
        "bundle left",
        "stress right",
        "bundle --judge moon",
        "test --fixtures somewhere",
        "stress right --cases 0",
        "new",
        "new Boj",
    ];
    let root = scratch.path("").canonicalize().unwrap().display().to_string();
    let transcript = commands.map(|command| {
        let Said { status, text } = scratch.xtask(&command.split(' ').collect_vec());
        format!(
            "$ cargo xtask {command}\n{}(exit status {status})\n",
            text.replace(&root, "WORKSPACE").replace('\\', "/")
        )
    });
    insta::assert_snapshot!(transcript.join("\n"));
}

#[test]
fn a_failure_leaves_no_stale_bundle_and_spares_other_files() {
    let scratch = Scratch::new();
    scratch.solver("stale", "", "fn main() {}");
    scratch.write("notes.rs", "mine");
    let usual = scratch.target().join("submissions/stale.rs");
    scratch.xtask(&["bundle"]).expect(0, &["no known limit"]);
    scratch.xtask(&["bundle", "-o", "out.rs"]).expect(0, &["Bundled out.rs"]);
    assert_eq!(scratch.read("out.rs"), std::fs::read_to_string(&usual).unwrap());
    scratch.xtask(&["bundle", "-o", "notes.rs"]).expect(1, &["was not made by this command"]);

    scratch.write("crates/stale/src/main.rs", "fn main() { missing() }");
    scratch.xtask(&["bundle"]).expect(1, &["main.rs:1"]);
    scratch.xtask(&["bundle", "-o", "out.rs"]).expect(1, &["main.rs:1"]);
    assert!(!usual.exists() && !scratch.path("out.rs").exists());
    assert_eq!(scratch.read("notes.rs"), "mine");
}

#[test]
fn test_judges_the_file_that_gets_pasted() {
    let scratch = Scratch::new();
    let submission = || std::fs::read_to_string(scratch.target().join("submissions/pasted.rs"));
    scratch.solver("pasted", "", "fn main() { println!(\"wrong\") }");
    scratch.case("pasted", "one", "", "right");
    scratch.write("fixtures/pasted/stray.out", "");
    scratch.xtask(&["bundle", "--minify"]).expect(0, &[]);
    scratch.solver("pasted", "", "fn main() { println!(\"right\") }");
    scratch.xtask(&["test", "--bundles-only"]).expect(0, &["no input goes with"]);
    assert!(submission().unwrap().contains("fn main(){println!(\"right\")}"));
    scratch.solver("pasted", "", "fn main() { panic!() }");
    scratch.xtask(&["test", "--bundles-only"]).expect(1, &["crates/pasted/src/main.rs:1:"]);
    scratch.solver("pasted", "", "fn main() {");
    scratch.xtask(&["test", "--bundles-only"]).expect(1, &["CE pasted"]);
    assert!(submission().is_err());
}

#[test]
fn any_project_bundles_from_any_of_its_folders() {
    let folder = tempfile::tempdir().unwrap();
    write(
        &folder.path().join("Cargo.toml"),
        "[package]\nname = \"contest\"\nversion = \"0.1.0\"\nedition = \"2018\"\n",
    );
    for name in ["a", "b"] {
        write(
            &folder.path().join(format!("src/bin/{name}.rs")),
            format!("fn main() {{ println!(\"solver {name}\") }}"),
        );
    }
    let bundle = |flags: &[&str]| {
        let mut command = std::process::Command::new(xtask_program());
        command
            .arg("bundle")
            .args(flags)
            .current_dir(folder.path().join("src"))
            .env_remove("CARGO_TARGET_DIR");
        Said::by(command)
    };
    bundle(&[]).expect(1, &["with --bin: a, b"]);
    bundle(&["--bin", "b"]).expect(0, &["b.rs as Rust 2021"]);
    bundle(&["--bin", "a", "--stdout", "--judge", "codeforces"])
        .expect(0, &["solver a", "of 64,000 bytes"]);
}

#[cfg(target_os = "linux")]
#[test]
fn copy_uses_the_clipboard_or_gives_the_path() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    scratch.solver("copied", "", "fn main() {}");
    scratch.write("bin/wl-copy", "#!/bin/sh\ncat > clipboard\n");
    std::fs::set_permissions(scratch.path("bin/wl-copy"), std::fs::Permissions::from_mode(0o755))
        .unwrap();
    let copy = |display: Option<&str>| {
        let mut command = scratch.command(&["bundle", "--copy", "-o", "out.rs"]);
        command.env(
            "PATH",
            format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap()),
        );
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .envs(display.map(|name| ("WAYLAND_DISPLAY", name)));
        Said::by(command)
    };
    copy(Some("mock")).expect(0, &["Copied"]);
    assert_eq!(scratch.read("clipboard"), scratch.read("out.rs"));
    if std::env::var_os("WSL_DISTRO_NAME").is_none() {
        copy(None).expect(1, &["no clipboard", "copy out.rs"]);
    }
}

#[test]
fn our_submissions_are_repeatable_and_free_of_warnings() {
    let folder = tempfile::tempdir().unwrap();
    for solver in ["boj-1780-paper", "boj-23288-dice", "programmers-12902-tiling"] {
        for flags in [&[][..], &["--minify"]] {
            // Each target folder has a store of its own, so the bundle is really made twice.
            let bundle = |target_folder: &Path| {
                let mut xtask = Command::new(xtask_program());
                let done = xtask
                    .current_dir(repository())
                    .env("CARGO_TARGET_DIR", target_folder)
                    .args(["bundle", solver, "--stdout"])
                    .args(flags)
                    .assert()
                    .success();
                assert!(!text(&done.get_output().stderr).contains("warning"));
                text(&done.get_output().stdout)
            };
            let source = bundle(&repository().join("target"));
            assert!(
                !source.contains("/dev/") && !source.contains("env::"),
                "{solver} looks outside"
            );
            assert!(!flags.is_empty() || source == bundle(&Scratch::new().target()));
            assert!(!source.contains("reference") && !source.contains("svg"));
            write(&folder.path().join("Main.rs"), source);
            let mut rustc = Command::new("rustc");
            rustc.current_dir(folder.path()).args(["--edition=2021", "--emit=metadata", "Main.rs"]);
            rustc.assert().success().stderr("");
        }
    }
}

/// judge-io declares C functions, which the two editions spell differently.
#[test]
fn a_submission_for_edition_2024_is_free_of_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let mut xtask = Command::new(xtask_program());
    xtask.current_dir(repository()).args(["bundle", "dice", "--judge", "codeforces", "-o"]);
    xtask.arg(folder.path().join("Main.rs")).assert().success();
    let mut rustc = Command::new("rustc");
    rustc.current_dir(folder.path()).args(["--edition=2024", "--emit=metadata", "Main.rs"]);
    rustc.assert().success().stderr("");
}

#[test]
fn a_new_solver_bundles_without_what_it_does_not_call() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "boj-1000-small"]).expect(0, &[]);
    let bundle = text(&scratch.command(&["bundle", "small", "--stdout"]).output().unwrap().stdout);
    assert!(bundle.contains("input! { n: i64 }"), "{bundle}");
    for unused in ["struct Writer", "fn run", "fn read_to_line_end", "fn buffered"] {
        assert!(!bundle.contains(unused), "{unused} is in:\n{bundle}");
    }
}
