//! `cargo xtask test`: verdicts, and the faults that users report of other runners.

mod common;

use common::scratch::{Said, Scratch};

/// Does what the first line of its input says.
const OBEDIENT: &str = r#"
use std::io::{Read, Write};
use std::hint::black_box;

fn descend(depth: u64) -> u64 {
    let frame = black_box([depth as u8; 256]);
    if depth == 0 { 0 } else { black_box(descend(depth - 1)) + u64::from(black_box(&frame)[0] & 0) }
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let mut out = std::io::stdout();
    match line.trim_end_matches('\n').split_once(' ').unwrap_or((line.trim_end_matches('\n'), "")) {
        ("say", text) => println!("{}", text.replace("\\n", "\n").replace("\\t", "\t")),
        ("grumble", _) => { eprint!("{}", "noise\n".repeat(500_000)); println!("ok") }
        ("echo", _) => { let mut all = Vec::new(); std::io::stdin().read_to_end(&mut all).unwrap(); out.write_all(&all).unwrap() }
        ("bytes", _) => out.write_all(b"o\xff\n").unwrap(),
        ("panic", _) => panic!("the last words"),
        ("abort", _) => std::process::abort(),
        ("exit", _) => { println!("ok"); std::process::exit(3) }
        ("spin", _) => loop { black_box(()) },
        ("sleep", _) => std::thread::sleep(std::time::Duration::MAX),
        ("hog", _) => loop { std::mem::forget(black_box(vec![1u8; 1 << 20])) },
        ("grab", _) => println!("{}", black_box(vec![1u8; 1 << 60]).len()),
        ("flood", _) => loop { out.write_all(&[b'x'; 1 << 16]).unwrap() },
        ("descend", depth) => println!("{}", descend(depth.parse().unwrap())),
        ("orphan", file) => {
            let child = std::process::Command::new("setsid").args(["sleep", "600"]).spawn().unwrap();
            std::fs::write(file, format!("{} {}\n", std::process::id(), child.id())).unwrap();
            std::thread::sleep(std::time::Duration::MAX);
        }
        other => panic!("{other:?}"),
    }
}
"#;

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
            "ok | (an empty line)",
            "line 2, column 2\nexpected | actual\na·b | a\\tb",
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
    scratch.xtask(&["test", name]).expect(1, &["TLE spin", "TLE sleep", "asleep"]);
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_outlives_a_time_out_or_ctrl_c() {
    use std::os::unix::process::CommandExt;
    let eventually = |what: &str, holds: &dyn Fn() -> bool| {
        let mut tries =
            (0..30_000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(20)));
        assert!(tries.any(|_| holds()), "{what}");
    };
    for (name, limit) in [("timed-out", 500), ("interrupted", 3_600_000)] {
        let scratch = Scratch::new();
        scratch.solver(name, &format!("time-limit-ms = {limit}"), OBEDIENT);
        scratch.case(name, "orphan", format!("orphan {}", scratch.path("pids").display()), "");
        let mut command = scratch.command(&["test", name, "--bundles-only"]);
        let mut xtask = command
            .process_group(0)
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        eventually("the program starts", &|| {
            scratch.path("pids").exists() && scratch.read("pids").ends_with('\n')
        });
        if name == "interrupted" {
            // SAFETY: no memory is involved. A terminal signals the whole group like this.
            unsafe { libc::kill(-(xtask.id() as i32), libc::SIGINT) };
        }
        assert!(!xtask.wait().unwrap().success());
        let is_gone = |pid: &str| !std::path::Path::new("/proc").join(pid).exists();
        eventually("both processes end", &|| scratch.read("pids").split_whitespace().all(is_gone));
    }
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
fn a_checker_decides() {
    let (scratch, name) = (Scratch::new(), "checked");
    scratch.solver(name, "checker = \"check.rs\"", OBEDIENT);
    let checker = r#"fn main() {
        let files: Vec<_> = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap()).collect();
        assert!(files[0].starts_with("say") && files[2] != "crash");
        if files[1].trim().to_uppercase() != files[2] { eprintln!("not the same word"); std::process::exit(1) }
    }"#;
    scratch.write("crates/checked/check.rs", checker);
    scratch.case(name, "a", "say yes", "YES");
    scratch.case(name, "b", "say no", "YES");
    scratch.case(name, "c", "say no", "crash");
    scratch
        .xtask(&["test", name])
        .expect(1, &["AC a", "WA b", "not the same word", "the checker itself failed"]);
}

#[test]
fn a_port_is_held_to_the_rust_or_reported_as_skipped() {
    let (scratch, name) = (Scratch::new(), "ported");
    let main =
        "fn main() { println!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().trim()) }";
    scratch.solver(
        name,
        "judge = \"programmers\"\nport = { source = \"port.cpp\", from = 1, to = 9 }",
        main,
    );
    scratch.write("crates/ported/port.cpp", "int solution(int n) { return n == 7 ? 0 : n; }");
    scratch.case(name, "one", "1", "1");
    let with = |variables: &[(&str, &str)]| {
        let mut command = scratch.command(&["test", name, "--bundles-only"]);
        command.envs(variables.iter().copied());
        Said::by(command)
    };
    with(&[("CXX", "no-such-compiler")])
        .expect(0, &["Skipped the C++ port", "1 passed, 0 failed, 1 skipped"]);
    with(&[("CXX", "no-such-compiler"), ("CI", "true")])
        .expect(1, &["in CI the port must be checked"]);
    let said = with(&[]);
    if said.text.contains("Skipped") {
        assert!(std::env::var_os("CI").is_none(), "CI needs a C++ compiler");
        return eprintln!("skipped comparing a wrong port: no C++ compiler");
    }
    said.expect(1, &["for n = 7 the C++ gives 0, and the Rust 7"]);
}
