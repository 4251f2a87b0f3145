//! `new --listen`.

use super::extension::{EXTENSION, Listener, problem};
use super::{assert_contains, listing};
use crate::common::scratch::Scratch;
use serde_json::json;
use std::net::TcpStream;

#[test]
fn the_listener_refuses_and_goes_on() {
    let scratch = Scratch::new();
    let source = "// mine\nfn main() {}";
    scratch.solver("known", "url = \"https://www.acmicpc.net/problem/99002\"", source);
    scratch.case("known", "sample-1", "mine", "mine");
    let listener = Listener::start(&scratch, &["--once"]);
    let _silent = TcpStream::connect(&listener.address).unwrap();
    let known = problem("아는 문제", "http://acmicpc.net/problem/99002/", "1\n", "2\n");
    for origin in ["https://example.com", "http://localhost:3000", "null"] {
        assert_eq!(listener.post(origin, &known.to_string()).0, 403);
    }
    assert_eq!(listener.send("Content-Length: 16777217", "").0, 413);
    assert_eq!(listener.post(EXTENSION, "{\"name\": ").0, 400);
    assert_eq!(listener.post(EXTENSION, "[]").0, 400);
    assert!(!scratch.path("fixtures/known/sample-2.in").exists());

    let title = "../../x\"\n[lib]\\ */ {name} \u{202e}'";
    let mut odd = problem(title, "https://judge.example/1\"\nfn main() {}", "", "");
    odd["input"] = json!({ "type": "file", "fileName": "x.in" });
    let names = listener.import_contest(&[known.clone(), known, odd]);
    assert_eq!(names, ["known", "known", "judge-1-fn-main"]);
    assert_contains(&listener.finish(), &["the judge gives time-limit-ms = 30000"]);

    assert_contains(&scratch.read("crates/judge-1-fn-main/Cargo.toml"), &["input-file = \"x.in\""]);
    assert_eq!(scratch.read("crates/known/src/main.rs"), source);
    assert_eq!(scratch.read("fixtures/known/sample-1.in"), "mine");
    assert_eq!(scratch.read("fixtures/known/sample-2.in"), "1\n");
    assert!(!scratch.path("fixtures/known/sample-3.in").exists());
    scratch
        .xtask(&["bundle", "judge-1-fn-main", "--stdout"])
        .expect(0, &["// judge-1-fn-main: ../../x\" [lib]\\ */ {name} '\n"]);
}

#[test]
fn problems_that_share_a_link_get_a_solver_each() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch, &[]);
    for (page, names) in [
        ("https://codeforces.com/contest/91/problems", ["codeforces-91-a", "codeforces-91-b"]),
        ("https://judge.example/round/5", ["judge-round-5", "judge-round-5-b-sum"]),
    ] {
        let contest = [problem("A. Double", page, "4\n", "8\n"), problem("B. Sum", page, "2", "5")];
        assert_eq!(listener.import_contest(&contest), names);
        assert_eq!(listener.import(&contest[1]), names[1]);
        for (name, input) in names.iter().zip(["4\n", "2"]) {
            let folder = format!("fixtures/{name}");
            assert_eq!(listing(&scratch, &folder), ["sample-1.in", "sample-1.out"]);
            assert_eq!(scratch.read(&format!("{folder}/sample-1.in")), input);
        }
    }

    let on_mirror = problem("B. Сумма", "https://codeforces.net/contest/91/problem/B", "2", "5");
    assert_eq!(listener.import(&on_mirror), "codeforces-91-b");
    let translated = problem("A. 두 배", "https://judge.example/round/5", "4\n", "8\n");
    assert_eq!(listener.import(&translated), "judge-round-5");
    let sent_alone = problem("C. Other", "https://judge.example/round/5", "7\n", "7\n");
    assert_eq!(listener.import(&sent_alone), "judge-round-5-c-other");
}

#[test]
fn an_import_finds_a_solver_that_was_made_by_name() {
    let scratch = Scratch::new();
    scratch.xtask(&["new", "abc351-a"]).expect(0, &[]);
    let listener = Listener::start(&scratch, &["--once"]);
    let link = "https://atcoder.jp/contests/abc351/tasks/abc351_a";
    assert_eq!(listener.import(&problem("A - Ninth", link, "1\n", "2\n")), "abc351-a");
    assert_eq!(scratch.read("fixtures/abc351-a/sample-1.out"), "2\n");
}

#[test]
fn a_limit_of_zero_is_reported_and_never_advised() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch, &["--once"]);
    let mut quick = problem("Quick", "https://judge.example/task?id=9", "1\n", "1\n");
    quick["timeLimit"] = json!(0);
    listener.import_contest(&[quick.clone(), quick]);
    let messages = listener.finish();
    assert_contains(&messages, &["no usable time limit", "time-limit-ms = 2000"]);
    assert_eq!(messages.matches("warning").count(), 1, "{messages}");
    let manifest = scratch.read("crates/judge-9/Cargo.toml");
    assert_contains(&manifest, &["time-limit-ms = 2000\nmemory-limit-mb = 128\n"]);
}

#[test]
fn an_interactive_problem_flushes_and_gets_no_samples() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch, &["--once"]);
    let mut guess = problem("B. Guess", "https://codeforces.com/contest/9/problem/B", "?", "!");
    guess["interactive"] = json!(true);
    listener.import(&guess);
    assert_contains(&listener.finish(), &["is interactive"]);
    assert_contains(&scratch.read("crates/codeforces-9-b/src/main.rs"), &["needs no flush"]);
    assert_contains(&scratch.read("crates/codeforces-9-b/interact.rs"), &["fn interact("]);
    let manifest = scratch.read("crates/codeforces-9-b/Cargo.toml");
    assert_contains(&manifest, &["interactor = \"interact.rs\""]);
    assert!(listing(&scratch, "fixtures/codeforces-9-b").is_empty());
}
