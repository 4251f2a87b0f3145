//! `print!`, `println!` and the one buffer that they share with `Writer`.

use crate::child::{assert_dialogue, from_file, outcome, start, typed};
use judge_io::{input, print, println, read_value, Writer};
use std::fmt;
use std::io::{self, BufRead};
use std::process::{self, ExitCode, Stdio};
use std::sync::mpsc;
use std::thread;

const THREADS: usize = 4;
const LINES: usize = 20_000;

/// Runs the program called `name`, if it is one of this file's.
pub fn be(name: &str) -> Option<ExitCode> {
    match name {
        "every-way" => print_in_every_way(),
        "lines-of-threads" => print_on_threads(),
        "query" => ask_and_read_by_turns(),
        "line-and-abort" => {
            println!("seen");
            process::abort();
        }
        "stdout-held" => read_while_std_is_held(),
        "dropped" => {
            return Some(judge_io::run(|input, output| {
                output.line(input.read::<i32>()?);
                println!("{}", input.read::<i32>()?);
                input.read::<i32>().map(drop)
            }));
        }
        _ => end_by(name.strip_prefix("end-by-")?),
    }
    Some(ExitCode::SUCCESS)
}

pub fn test() {
    all_ways_keep_their_order();
    threads_keep_their_lines_whole();
    every_end_flushes();
    a_dialogue_needs_no_flush();
    #[cfg(target_os = "linux")]
    a_terminal_gets_each_line_at_once();
    a_thread_that_holds_std_stops_nothing();
    a_last_flush_that_fails_is_a_failure();
    run_drops_its_output_after_bad_input();
}

struct Noisy;

impl fmt::Display for Noisy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("<")?;
        print!("{}", read_value!(i32));
        f.write_str(">")
    }
}

fn print_in_every_way() {
    let (mut first, mut second) = (Writer::stdout(), Writer::new(io::stdout().lock()));
    let width = 3;
    first.put("a");
    print!("{:>width$}{x}", 1, x = '{');
    second.words([2, 3]);
    println!();
    println!(concat!("{}", "{}"), Noisy, {
        first.line("argument");
        read_value!(i32)
    },);
    (4..6).for_each(|n| println!("{n}"));
}

fn all_ways_keep_their_order() {
    let expected = "a  1{2 3\n\nargument\n<8>7\n4\n5\n";
    assert_eq!(from_file("every-way", "7 8"), (Some(0), expected.into(), "".into()));
}

fn print_on_threads() {
    println!("first");
    thread::scope(|scope| {
        for id in 0..THREADS {
            scope.spawn(move || {
                for line in (0..LINES).step_by(2) {
                    println!("{id} {line}");
                    Writer::stdout().line((id, line + 1));
                }
            });
        }
    });
    println!("last");
}

fn threads_keep_their_lines_whole() {
    let (_, stdout, _) = from_file("lines-of-threads", "");
    let middle = stdout.strip_prefix("first\n").unwrap().strip_suffix("last\n").unwrap();
    let mut counts = [0; THREADS];
    for line in middle.lines() {
        let id: usize = line[..1].parse().unwrap();
        assert_eq!(line, format!("{id} {}", counts[id]));
        counts[id] += 1;
    }
    assert_eq!(counts, [LINES; THREADS]);
}

struct PrintsWhenDropped;

impl Drop for PrintsWhenDropped {
    fn drop(&mut self) {
        print!("answer");
    }
}

struct JoinsPanic;

impl fmt::Display for JoinsPanic {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        thread::spawn(|| panic!()).join().unwrap()
    }
}

fn end_by(way: &str) {
    // The test may first close the output.
    io::stdin().read_line(&mut String::new()).unwrap();
    let _first_print_while_unwinding = (way == "unwinding").then(|| PrintsWhenDropped);
    if way != "unwinding" {
        print!("answer");
    }
    match way {
        "return" => {}
        "exit" => process::exit(3),
        "exit-on-a-thread" => thread::spawn(|| process::exit(3)).join().unwrap(),
        "panic" | "unwinding" => panic!(),
        "panic-awaited-by-a-display" => {
            thread::spawn(|| ()).join().unwrap();
            print!("{JoinsPanic}");
        }
        "panic-and-abort" => {
            thread::spawn(|| panic!()).join().unwrap_err();
            process::abort();
        }
        _ => panic!("there is no way {way}"),
    }
}

fn every_end_flushes() {
    let ways = [
        ("return", 0),
        ("exit", 3),
        ("exit-on-a-thread", 3),
        ("panic", 101),
        ("unwinding", 101),
        ("panic-awaited-by-a-display", 101),
    ];
    for (way, expected) in ways {
        let (status, stdout, _) = from_file(&format!("end-by-{way}"), "");
        assert_eq!((status, stdout.as_str()), (Some(expected), "answer"), "{way}");
    }
    assert_eq!(from_file("end-by-panic-and-abort", "").1, "answer");
}

fn ask_and_read_by_turns() {
    print!("ready? ");
    input! { n: i32 }
    Writer::stdout().line(n);
    let line = io::stdin().lock().lines().nth(1).unwrap().unwrap();
    println!("{line}");
    input! { reply: char }
    print!("{reply}");
    input! { _: i32 }
    io::stdin().read_line(&mut String::new()).unwrap();
    print!("more? ");
    input! { _: char }
}

fn a_dialogue_needs_no_flush() {
    let dialogue: [(&[u8], &str); 6] = [
        (b"", "ready? "),
        (b"5\n", "5\n"),
        (b"a b\n", "a b\n"),
        (b"<", "<"),
        (b"6\n", "more? "),
        (b">", ""),
    ];
    assert_dialogue("query", &dialogue);
}

#[cfg(target_os = "linux")]
fn a_terminal_gets_each_line_at_once() {
    use std::os::fd::FromRawFd;
    use std::ptr::{null, null_mut};

    let mut ends = [0; 2];
    // SAFETY: the call writes only the two descriptors, which nothing else owns.
    let [screen, terminal] = unsafe {
        assert_eq!(libc::openpty(&mut ends[0], &mut ends[1], null_mut(), null(), null()), 0);
        ends.map(|end| std::fs::File::from_raw_fd(end))
    };
    let mut program = crate::child::command("line-and-abort");
    program.stdin(Stdio::null()).stdout(terminal).status().unwrap();
    assert_eq!(io::BufReader::new(screen).lines().next().unwrap().unwrap(), "seen");
}

fn read_while_std_is_held() {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let _held = io::stdout().lock();
        sender.send(()).unwrap();
        loop {
            thread::park();
        }
    });
    receiver.recv().unwrap();
    for _ in 0..2 {
        print!("{} ", read_value!(i32));
    }
}

fn a_thread_that_holds_std_stops_nothing() {
    assert_dialogue("stdout-held", &[(b"1\n", "1 "), (b"2\n", "2 ")]);
}

fn a_last_flush_that_fails_is_a_failure() {
    for way in ["return", "exit"] {
        let mut child = start(&format!("end-by-{way}"), Stdio::piped());
        drop(child.stdout.take());
        drop(child.stdin.take());
        let (status, _, stderr) = outcome(child);
        assert!(stderr.starts_with("error: cannot write the answer: "), "{way}: {stderr}");
        assert_eq!(status, Some(1), "{way}");
    }
}

fn run_drops_its_output_after_bad_input() {
    for (status, stdout, _) in [from_file("dropped", "1 2\n"), typed("dropped", "1 2 x\n")] {
        assert_eq!((status, stdout.as_str()), (Some(1), ""));
    }
}
