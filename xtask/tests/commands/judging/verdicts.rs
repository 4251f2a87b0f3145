//! `cargo xtask test`: verdicts, and the faults that users report of other runners.

use super::programs::OBEDIENT;
use crate::common::scratch::{Said, Scratch};

fn utf16(text: &str) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

#[test]
fn right_programs_pass() {
    let (scratch, name) = (Scratch::new(), "passing");
    scratch.solver(name, "time-limit-ms = 60000", OBEDIENT);
    let large = "a line of some length\n".repeat(400_000);
    scratch.case(name, "crlf-and-bom", "\u{feff}say a\\nb\r\n", "\u{feff}a \r\nb\r\n\r\n");
    scratch.case(name, "powershell", utf16("say 가\r\n"), utf16("가\r\n"));
    scratch.case(name, "stderr", "grumble\n", "ok\n");
    scratch.case(name, "large", format!("echo\n{large}"), &large);
    scratch.case(name, "unread", format!("say ok\n{large}"), "ok\n");
    scratch.case(name, "deep", "descend 400000\n", "0\n");
    let mut command = scratch.command(&["test", name]);
    command.current_dir(scratch.path("fixtures"));
    Said::by(command).expect(0, &["AC deep", " MiB\n", "Summary: 6 passed, 0 failed"]);
}

#[test]
fn each_fault_gets_its_verdict() {
    let (scratch, name) = (Scratch::new(), "failing");
    scratch.solver(name, "time-limit-ms = 60000\nmemory-limit-mb = 32", OBEDIENT);
    for order in ["bytes", "panic", "abort", "exit", "hog", "grab", "flood"] {
        scratch.case(name, order, order, "ok\n");
    }
    scratch.case(name, "blank-first", "say \\nok", "ok\n");
    scratch.case(name, "tab", "say ok\\na\\tb", "ok\na b\n");
    scratch.case(name, "long", format!("say {}y", "x".repeat(9999)), "x".repeat(10_000));
    scratch.case(name, "bottomless", "descend 99999999999", "0\n");
    scratch.write("fixtures/failing/no-answer.in", "say ok");
    scratch.write("fixtures/failing/refused/answered.in", "say ok");
    let said = scratch.xtask(&["test", name]).expect(
        1,
        &[
            "WA blank-first",
            "> ok | > (an empty line)",
            "line 2, column 2\nexpected | actual\nok | ok\n> a·b | > a\\tb",
            "line 1, column 10000",
            "o\\xff",
            "RE panic",
            "the last words",
            "RE abort",
            "exit status 3",
            "RE bottomless",
            "MLE hog",
            "MLE grab",
            "OLE flood",
            "Missing no-answer",
            "WA refused/answered",
            "Summary: 0 passed, 13 failed",
        ],
    );
    assert!(said.text.lines().all(|line| line.len() < 200), "{}", said.text);
    assert!(!cfg!(unix) || said.text.contains("SIGABRT"));
}

#[test]
fn time_runs_out_awake_or_asleep() {
    let (scratch, name) = (Scratch::new(), "slow");
    scratch.solver(name, "time-limit-ms = 200", OBEDIENT);
    scratch.case(name, "spin", "spin", "");
    scratch.case(name, "sleep", "sleep", "");
    scratch.case(name, "doze", "doze", "");
    scratch.xtask(&["test", name]).expect(1, &["TLE spin", "TLE sleep", "TLE doze", "asleep"]);
}

#[test]
fn one_broken_solver_stops_no_other() {
    let scratch = Scratch::new();
    scratch.solver("a-broken", "", "fn main() {\n    let _: u8 = \"\";\n}");
    scratch.solver("b-absurd", "tolerance = 5.0", "fn main() {}");
    scratch.solver("c-empty", "", "fn main() {}");
    scratch.solver("d-sound", "", "fn main() { println!(\"1\") }");
    scratch.write("fixtures/c-empty/notes.txt", "");
    scratch.case("d-sound", "one", "", "1");
    let phrases = [
        "CE a-broken",
        "main.rs:2:17",
        "`tolerance` must be",
        "no cases in",
        "AC one",
        "1 passed, 3 failed",
    ];
    scratch.xtask(&["test", "--bundles-only"]).expect(1, &phrases);
}

#[test]
fn downloaded_data_in_natural_order() {
    let scratch = Scratch::new();
    scratch.solver("downloaded", "tolerance = 1e-6", OBEDIENT);
    for (number, answer) in [(10, "0.5"), (2, "0.5000001"), (1, "0.6")] {
        scratch.write(&format!("my data/in/{number}.in"), "say 0.5");
        scratch.write(&format!("my data/out/{number}.ans"), answer);
    }
    let said = scratch
        .xtask(&["test", "--fixtures", "my data"])
        .expect(1, &["WA 1 ", "2 passed, 1 failed"]);
    assert!(said.text.find("AC 2 ").unwrap() < said.text.find("AC 10 ").unwrap());
}

#[test]
fn the_judges_world_is_not_the_users() {
    let (scratch, name) = (Scratch::new(), "isolated");
    scratch.solver(name, "", OBEDIENT);
    scratch.write("input.txt", "7\n");
    scratch.write("crates/isolated/input.txt", "7\n");
    scratch.case(name, "local-file", "read input.txt", "7\n");
    scratch.case(name, "variable", "variable LOCAL", "unset\n");
    let mut command = scratch.command(&["test", name]);
    command.env("LOCAL", "1");
    Said::by(command).expect(1, &["RE local-file", "AC variable"]);
}

#[test]
fn doubt_is_said_aloud() {
    let (scratch, name) = (Scratch::new(), "doubtful");
    scratch.solver(name, "judge = \"codeforces\"\ntolerance = 1e-6", OBEDIENT);
    scratch.case(name, "integers", "say 10000001", "10000000");
    scratch.case(name, "reserves", "reserve", "0");
    scratch.case(name, "two-answers", "say 7", "7");
    scratch.write("fixtures/doubtful/two-answers.ans", "42");
    scratch.case(name, "two-alike", "say 7", "7");
    scratch.write("fixtures/doubtful/two-alike.ans", "7 \r\n");
    let said = scratch.xtask(&["test", name]).expect(
        1,
        &[
            "10000001 passes for the integer 10000000 only through `tolerance`",
            "Error two-answers",
            "two-answers.out and",
            "two-answers.ans differ",
            "3 passed, 1 failed",
        ],
    );
    assert!(cfg!(target_os = "macos") || said.text.contains("it reserves more than 256 MiB"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_unreadable_case_stops_no_other() {
    use std::os::unix::ffi::OsStrExt;
    let (scratch, name) = (Scratch::new(), "oddly-named");
    scratch.solver(name, "", OBEDIENT);
    scratch.case(name, "z", "say 1", "1");
    let folder = scratch.path("fixtures/oddly-named");
    for (file, text) in [(&b"a\xb0\xa1.in"[..], "say 1"), (b"a\xb0\xa1.out", "1"), (b"m.out", "1")]
    {
        std::fs::write(folder.join(std::ffi::OsStr::from_bytes(file)), text).unwrap();
    }
    std::os::unix::fs::symlink("nowhere", folder.join("m.in")).unwrap();
    scratch.xtask(&["test", name]).expect(1, &["AC a\\xb0\\xa1", "Error m", "AC z"]);
}

#[test]
fn settings_for_comparing_are_suggested_and_obeyed() {
    let (scratch, name) = (Scratch::new(), "lenient");
    scratch.solver(name, "", OBEDIENT);
    scratch.case(name, "all", "say Yes\\n0.500001", "YES 0.5");
    let settings = ["`compare = \"tokens\"`", "`ignore-case = true`", "`tolerance`"];
    scratch.xtask(&["test", name]).expect(1, &settings);
    scratch.solver(name, "compare = \"tokens\"\nignore-case = true\ntolerance = 1e-6", OBEDIENT);
    scratch.xtask(&["test", name]).expect(0, &["AC all"]);
    scratch.solver(name, "tolerance = nan", OBEDIENT);
    scratch.xtask(&["test", name]).expect(1, &["`tolerance` must be above 0"]);
}

#[test]
fn a_crash_is_not_excused_by_a_second_run() {
    let (scratch, name) = (Scratch::new(), "flaky");
    let main = r#"fn main() { std::fs::remove_file(std::io::stdin().lines().next().unwrap().unwrap()).unwrap_err(); }"#;
    scratch.solver(name, "judge = \"codeforces\"", main);
    scratch.write("first-run", "");
    scratch.case(name, "once", scratch.path("first-run").to_str().unwrap(), "");
    // Beside another solver it has no first results, which would be its first run.
    scratch.solver("steady", "", "fn main() {}");
    scratch.xtask(&["test", name, "steady"]).expect(1, &["RE once"]);
}
