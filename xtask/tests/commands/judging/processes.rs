//! Nothing that xtask starts outlives it or its time limit, and time is counted fairly.

use super::programs::OBEDIENT;
use crate::common::eventually;
use crate::common::scratch::{Said, Scratch};
use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};

fn signal(pid: i32, signal: i32) {
    // SAFETY: no memory is involved.
    unsafe { libc::kill(pid, signal) };
}

fn is_gone(pid: &str) -> bool {
    let status = fs::read_to_string(Path::new("/proc").join(pid).join("status"));
    status.map_or(true, |status| status.contains("State:\tZ"))
}

fn parent_of(pid: &str) -> i32 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    status.lines().find_map(|line| line.strip_prefix("PPid:\t")).unwrap().parse().unwrap()
}

/// Starts `test` on a solver that starts a program of its own and sleeps. Gives both their ids.
fn start_sleeper(scratch: &Scratch, name: &str, limit_ms: u32) -> (Child, Vec<String>) {
    scratch.solver(name, &format!("time-limit-ms = {limit_ms}"), OBEDIENT);
    scratch.case(name, "orphan", format!("orphan {}", scratch.path("pids").display()), "");
    scratch.write("pids", "");
    fs::create_dir_all(scratch.path("tmp")).unwrap();
    let mut command = scratch.command(&["test", name, "--bundles-only"]);
    command.env("TMPDIR", scratch.path("tmp")).process_group(0);
    // SAFETY: the hook makes only a system call.
    unsafe {
        // A shell's background job ignores Ctrl-C, and hands that down.
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        })
    };
    let xtask = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the program starts", || scratch.read("pids").ends_with('\n'));
    (xtask, scratch.read("pids").split_whitespace().map(String::from).collect())
}

fn assert_nothing_is_left(scratch: &Scratch, mut xtask: Child, pids: &[String]) {
    assert!(!xtask.wait().unwrap().success());
    eventually("both processes end", || pids.iter().all(|pid| is_gone(pid)));
    let is_empty = || fs::read_dir(scratch.path("tmp")).unwrap().next().is_none();
    eventually("the temporary files are removed", is_empty);
}

#[test]
fn nothing_outlives_a_time_out() {
    let scratch = Scratch::new();
    let (xtask, pids) = start_sleeper(&scratch, "timed-out", 300);
    assert_nothing_is_left(&scratch, xtask, &pids);
}

#[test]
fn nothing_outlives_xtask_however_it_ends() {
    let scratch = Scratch::new();
    let endings: [fn(i32, i32); 3] = [
        // A terminal signals the whole group.
        |xtask, _| signal(-xtask, libc::SIGINT),
        |xtask, _| signal(xtask, libc::SIGKILL),
        |xtask, supervisor| {
            signal(supervisor, libc::SIGTERM);
            signal(xtask, libc::SIGTERM);
        },
    ];
    for end in endings {
        let (xtask, pids) = start_sleeper(&scratch, "interrupted", 3_600_000);
        end(xtask.id() as i32, parent_of(&pids[0]));
        assert_nothing_is_left(&scratch, xtask, &pids);
    }
}

/// As when xtask is killed while it makes or removes the folder, so that no lock file is in it.
#[test]
fn the_cleaner_removes_a_folder_in_any_state() {
    let scratch = Scratch::new();
    scratch.write(".xtask-temporary-half/staged", "");
    scratch.xtask(&["--clean-up", ".xtask-temporary-half"]).expect(0, &[]);
    assert!(!scratch.path(".xtask-temporary-half").exists());
}

#[test]
fn a_looping_cargo_test_is_stopped_after_the_verdicts() {
    let (scratch, name) = (Scratch::new(), "looping");
    let main = "fn spin() { loop { std::hint::black_box(0); } }
        fn main() { spin() }
        #[test] fn sample() { spin() }";
    scratch.solver(name, "time-limit-ms = 100\ncargo-test-limit-ms = 500", main);
    scratch.case(name, "one", "", "");
    let said = scratch.xtask(&["test", name]).expect(1, &["TLE one", "stopped after 500 ms"]);
    assert!(said.text.find("TLE one") < said.text.find("Failed cargo test"));
}

/// It uses 210 ms of CPU time, and takes three times as long beside two busy threads of the test's.
#[test]
fn a_worker_thread_is_not_blamed_for_a_busy_machine() {
    let (scratch, name) = (Scratch::new(), "threaded");
    let main = r#"extern "C" { fn clock() -> i64; }
        fn burn(ms: i64) { let end = unsafe { clock() } + ms * 1000; while unsafe { clock() } < end {} }
        fn main() { std::thread::spawn(|| burn(190)).join().unwrap(); burn(20) }"#;
    scratch.solver(name, "time-limit-ms = 400", main);
    scratch.case(name, "one", "", "");
    scratch.xtask(&["test", name]).expect(0, &["AC one"]);

    // SAFETY: no memory is involved.
    let core = unsafe { libc::sched_getcpu() } as usize;
    let pin_to_core = move || {
        // SAFETY: the set is plain integers, and the call reads no more than its size.
        unsafe {
            let mut cores: libc::cpu_set_t = std::mem::zeroed();
            libc::CPU_SET(core, &mut cores);
            libc::sched_setaffinity(0, size_of_val(&cores), &cores);
        }
    };
    let mut command = scratch.command(&["test", name]);
    // SAFETY: the hook makes only a system call.
    unsafe {
        command.pre_exec(move || {
            pin_to_core();
            Ok(())
        })
    };
    std::thread::scope(|scope| {
        let judging = scope.spawn(|| Said::by(command));
        let is_over = || judging.is_finished();
        std::thread::scope(|busy| {
            for _ in 0..2 {
                busy.spawn(|| {
                    pin_to_core();
                    while !is_over() {}
                });
            }
        });
        judging.join().unwrap().expect(0, &["AC one"]);
    });
}
