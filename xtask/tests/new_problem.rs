//! The road from a new problem to a submission: `new`, `stress`, and all that lies between.

mod common;

use common::scratch::{Scratch, repository};
use serde_json::json;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};

struct Listener {
    child: Child,
    messages: BufReader<ChildStderr>,
    address: String,
}

impl Listener {
    fn start(scratch: &Scratch, flags: &[&str]) -> Self {
        let mut command = scratch.command(&["new", "--listen", "--port", "0"]);
        let mut child =
            command.args(flags).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut messages, mut line) =
            (BufReader::new(child.stderr.take().unwrap()), String::new());
        messages.read_line(&mut line).unwrap();
        let address =
            line.split(' ').find(|word| word.starts_with("127.0.0.1:")).expect(&line).to_owned();
        Self { child, messages, address }
    }

    /// Returns the status code.
    fn send(&self, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n{body}").unwrap();
        std::io::read_to_string(stream).unwrap()[9..12].to_owned()
    }

    fn post(&self, origin: &str, body: impl ToString) -> String {
        let body = body.to_string();
        self.send(&format!("Origin: {origin}\r\nContent-Length: {}", body.len()), &body)
    }

    fn finish(&mut self) -> String {
        let mut messages = String::new();
        self.messages.read_to_string(&mut messages).unwrap();
        assert!(self.child.wait().unwrap().success(), "{messages}");
        messages
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

const EXTENSION: &str = "chrome-extension://companion";

fn problem(name: &str, url: &str, input: &str, output: &str) -> serde_json::Value {
    json!({ "name": name, "url": url, "timeLimit": 30000, "memoryLimit": 128, "tests": [{ "input": input, "output": output }] })
}

fn replace(scratch: &Scratch, file: &str, old: &str, new: &str) {
    let text = scratch.read(file);
    assert!(text.contains(old), "{file} lacks {old:?}");
    scratch.write(file, text.replacen(old, new, 1));
}

#[test]
fn import_solve_wrongly_stress_fix_and_bundle() {
    let scratch = Scratch::new();
    let mut listener = Listener::start(&scratch, &["--once"]);
    let largest =
        problem("최댓값", "https://www.acmicpc.net/problem/99001", "3\n-5 -2 -9\n", "-2\n");
    assert_eq!(listener.post(EXTENSION, largest), "200");
    listener.finish();

    let (main, kit) = ("crates/boj-99001/src/main.rs", "crates/boj-99001/kit/main.rs");
    replace(
        &scratch,
        main,
        "output.line(n);",
        "output.line(input.vec::<i64>(n as usize)?.into_iter().fold(0, i64::max));",
    );
    scratch.xtask(&["test", "99001"]).expect(1, &["WA sample-1", "-2 | 0"]);

    scratch.xtask(&["stress", "99001"]).expect(1, &["there is no generator yet", "main.rs"]);
    replace(&scratch, kit, "todo!()", "REFERENCE");
    replace(
        &scratch,
        kit,
        "todo!()",
        "let n = _choices.size(1..=50); _input.line(n); _input.words((0..n).map(|_| _choices.int(-100..=100)));",
    );
    replace(
        &scratch,
        kit,
        "REFERENCE",
        "let n = _input.read()?; _output.line(_input.vec::<i64>(n)?.iter().max().unwrap()); Ok(())",
    );
    scratch
        .xtask(&["stress", "99001", "--seed", "5"])
        .expect(1, &["seed 5", "Replay cargo xtask stress boj-99001 --seed 5 --cases"]);
    assert_eq!(scratch.read("fixtures/boj-99001/stress-1.in"), "1\n-1\n");
    assert_eq!(scratch.read("fixtures/boj-99001/stress-1.out"), "-1\n");

    replace(&scratch, main, "fold(0,", "fold(i64::MIN,");
    scratch.xtask(&["stress", "99001", "--cases", "60"]).expect(0, &["Agreed on 60 cases"]);
    scratch.xtask(&["test", "99001"]).expect(0, &["AC sample-1", "AC stress-1"]);
    scratch.xtask(&["bundle", "99001"]).expect(0, &["of 524,288 bytes", "as Rust 2021"]);
    let bundle =
        std::fs::read_to_string(scratch.target().join("submissions/boj-99001.rs")).unwrap();
    assert!(bundle.starts_with("// boj-99001: 최댓값\n// https://www.acmicpc.net/problem/99001\n"));
}

#[test]
fn the_listener_refuses_and_goes_on() {
    let scratch = Scratch::new();
    scratch.solver(
        "known",
        "url = \"https://www.acmicpc.net/problem/99002\"",
        "// mine\nfn main() {}",
    );
    scratch.case("known", "sample-1", "mine", "mine");
    let mut listener = Listener::start(&scratch, &["--once"]);
    let _silent = TcpStream::connect(&listener.address).unwrap();
    let mut known = problem("아는 문제", "http://acmicpc.net/problem/99002/", "1\n", "2\n");
    for origin in ["https://example.com", "http://localhost:3000", "null"] {
        assert_eq!(listener.post(origin, &known), "403");
    }
    assert_eq!(listener.send("Content-Length: 16777217", ""), "413");
    assert_eq!(listener.post(EXTENSION, "{\"name\": "), "400");
    assert_eq!(listener.post(EXTENSION, "[]"), "400");
    assert!(!scratch.path("fixtures/known/sample-2.in").exists());

    let title = "../../x\"\n[lib]\\ */ {name} \u{202e}'";
    let mut hostile = problem(title, "https://judge.example/1\"\nfn main() {}", "", "");
    let mut talks = problem("Guess", "https://codeforces.com/contest/9/problem/B", "?", "!");
    talks["interactive"] = json!(true);
    hostile["input"] = json!({ "type": "file", "fileName": "x.in" });
    for it in [&mut known, &mut hostile, &mut talks] {
        it["batch"] = json!({ "id": "contest", "size": 4 });
    }
    for it in [&known, &known, &hostile, &talks] {
        assert_eq!(listener.post(EXTENSION, it), "200");
    }
    let messages = listener.finish();
    assert!(messages.contains("the judge gives time-limit-ms = 30000"), "{messages}");
    assert!(
        messages.contains("is interactive") && messages.contains("reads or writes files"),
        "{messages}"
    );

    assert_eq!(scratch.read("crates/known/src/main.rs"), "// mine\nfn main() {}");
    assert_eq!(
        [1, 2].map(|n| scratch.read(&format!("fixtures/known/sample-{n}.in"))),
        ["mine", "1\n"]
    );
    assert!(!scratch.path("fixtures/known/sample-3.in").exists());
    scratch
        .xtask(&["bundle", "problem-x-lib-name", "--stdout"])
        .expect(0, &["// problem-x-lib-name: ../../x\" [lib]\\ */ {name} '\n"]);
    scratch
        .xtask(&["test", "codeforces-9-b", "--bundles-only"])
        .expect(0, &["Skipped", "interactive"]);
}

#[test]
fn a_refused_name_changes_nothing() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "cses-fresh"]).expect(0, &["for cses", "src"]);
    scratch.write("fixtures/taken/mine.in", "mine");
    let listing = || {
        ["", "crates", "fixtures"].map(|it| std::fs::read_dir(scratch.path(it)).unwrap().count())
    };
    let before = listing();
    for name in [
        "cses-fresh",
        "cses_fresh",
        "taken",
        "itertools",
        "../out",
        "1st",
        "Big",
        "a b",
        "fn",
        "test",
        "com1",
        "주사위",
        "",
    ] {
        scratch.xtask(&["new", name]).expect(1, &["error: "]);
    }
    replace(&scratch, "Cargo.toml", "\"crates/*\"", "\"crates/cses-fresh\"");
    scratch.xtask(&["new", "left-out"]).expect(1, &["nothing was changed"]);
    assert_eq!(listing(), before);
    scratch.xtask(&["bench", "fresh"]).expect(0, &["Skipped"]);
    scratch.xtask(&["explain", "fresh", "Cargo.toml"]).expect(1, &["there is no picture yet"]);
}

/// A copy of one of the real solvers, under another name.
fn copy_solver(scratch: &Scratch, original: &str, name: &str) {
    let library = |name: &str| name.replace('-', "_");
    for folder in ["", "src", "kit"] {
        let entries =
            std::fs::read_dir(repository().join("crates").join(original).join(folder)).unwrap();
        for path in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
            let text = std::fs::read_to_string(&path)
                .unwrap()
                .replace(original, name)
                .replace(&library(original), &library(name));
            scratch.write(
                &format!("crates/{name}/{folder}/{}", path.file_name().unwrap().display()),
                text,
            );
        }
    }
}

#[test]
fn planted_faults_are_found_and_shrunk() {
    let scratch = Scratch::new();
    copy_solver(&scratch, "boj-23288-dice", "planted-dice");
    let (library, mut saved) = ("crates/planted-dice/src/lib.rs", 0);
    let sound = scratch.read(library);
    let total = "Walk::new(&board).play(moves).total";
    for (fault, verdict, minimal) in [
        ("1", "WA", "2 2 1\n1 1\n1 1\n"),
        (
            "u128::from(board.size().0 > 2 && board.value(2, 1) == 8)",
            "WA",
            "3 2 1\n1 1\n1 1\n1 8\n",
        ),
        ("{ assert!(moves < 77); 0 }", "RE", "2 2 77\n1 1\n1 1\n"),
        ("{ while std::hint::black_box(board.size().1 > 2) {} 0 }", "TLE", "2 3 1\n1 1 1\n1 1 1\n"),
    ] {
        scratch.write(library, sound.replace(total, &format!("{total} + {fault}")));
        if verdict == "TLE" {
            replace(
                &scratch,
                "crates/planted-dice/Cargo.toml",
                "time-limit-ms = 2000",
                "time-limit-ms = 200",
            );
        }
        scratch
            .xtask(&["stress", "dice", "--seed", "1"])
            .expect(1, &[&format!("{verdict} on this input\n{minimal}")]);
        saved += 1;
        assert_eq!(scratch.read(&format!("fixtures/planted-dice/stress-{saved}.in")), minimal);
    }
}

#[test]
fn a_faulty_kit_is_named_as_such() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "faulty-kit"]).expect(0, &[]);
    let kit = "crates/faulty-kit/kit/main.rs";
    replace(
        &scratch,
        kit,
        "todo!()",
        "let n: u8 = _input.read()?; assert!(n < 9, \"too hard\"); _output.line(n); Ok(())",
    );
    replace(&scratch, kit, "todo!()", "_input.line(1)");
    scratch.xtask(&["stress", "faulty"]).expect(1, &["the same input 50 times"]);
    replace(&scratch, kit, "_input.line(1)", "_input.line(_choices.int(0..=9))");
    scratch
        .xtask(&["stress", "faulty", "--seed", "1"])
        .expect(1, &["the reference itself failed", "too hard"]);
    assert!(!scratch.path("fixtures/faulty-kit/stress-1.in").exists());
}

#[test]
fn bless_writes_snapshots_and_never_an_answer() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "blessed"]).expect(0, &[]);
    let test = "#[test]\nfn snapshots() { judge_kit::testing::assert_snapshots(env!(\"CARGO_BIN_EXE_blessed\")); }";
    scratch.write("crates/blessed/tests/snapshots.rs", test);
    scratch.case("blessed", "wrong", "1\n", "2\n");
    scratch.write("fixtures/blessed/refused/word.in", "x\n");
    scratch.xtask(&["test", "blessed"]).expect(1, &["Failed cargo test", "--bless"]);
    scratch.xtask(&["test", "blessed", "--bless"]).expect(1, &["Passed 1 Cargo test", "WA wrong"]);
    assert_eq!(scratch.read("fixtures/blessed/wrong.out"), "2\n");
    assert!(scratch.read("fixtures/blessed/snapshots/refused-word.snap").contains("found \"x\""));
    scratch.write("fixtures/blessed/wrong.in", "2\n");
    scratch.xtask(&["test", "blessed"]).expect(1, &["Failed cargo test", "AC wrong"]);
}

#[test]
fn explain_and_bench_use_the_solvers_own_kit() {
    let scratch = Scratch::new();
    copy_solver(&scratch, "programmers-12902-tiling", "drawn-tiling");
    scratch.write("four", "4\n");
    scratch.write("zero", "0\n");
    for _again in 0..2 {
        scratch
            .xtask(&["explain", "tiling", "four", "-o", "four.svg"])
            .expect(0, &["Drew four.svg"]);
    }
    assert!(scratch.read("four.svg").contains("Answer: 11 "));
    scratch
        .xtask(&["explain", "tiling", "zero", "-o", "four.svg"])
        .expect(1, &["error: line 1: wanted n from 1 to"]);
    scratch
        .xtask(&["explain", "tiling", "four", "-o", "four"])
        .expect(1, &["was not made by this command"]);
    scratch.xtask(&["bench", "tiling"]).expect(0, &["× floor", "n-5000", " MiB"]);
    replace(&scratch, "crates/drawn-tiling/src/lib.rs", "power[0][0]", "power[0][1]");
    scratch.xtask(&["bench", "tiling"]).expect(1, &["WA for the solver on n-5000"]);
}
