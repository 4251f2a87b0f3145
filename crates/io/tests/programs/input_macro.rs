//! `input!`, alone and beside `run`.

use crate::child::{assert_dialogue, from_file, piped, typed, Outcome};
use judge_io::marker::{self, Bytes, Chars, Isize1, Usize1};
use judge_io::{input, is_stdin_empty, read_value, with_stdin, Readable, Reader, Result, Writer};
use std::process::ExitCode;
use std::str::FromStr;
use std::thread;

/// Runs the program called `name`.
pub fn be(name: &str) -> ExitCode {
    match name {
        "syntax" => read_each_syntax(),
        "types" => read_types_of_the_user(),
        "indexes" => print_indexes(),
        "echo" => echo_until_zero(),
        "with-std" => read_by_turns_with_std(),
        "lines-after-std" => {
            input! { _: u8 }
            std::io::stdin().read_line(&mut String::new()).unwrap();
            let lines: Vec<String> = with_stdin(|input| input.lines().take(5).collect());
            println!("{lines:?}");
        }
        "tokens-after-std" => {
            input! { count: usize }
            std::io::stdin().read_line(&mut String::new()).unwrap();
            println!("{}", with_stdin(|input| input.vec::<u8>(count).and_then(|_| input.line())));
        }
        "words" => echo_words(),
        "threads" => read_on_three_threads(),
        "by-turns" => read_by_turns(),
        "thread-in-run" => return judge_io::run(read_on_another_thread),
        "threads-after-run" => {
            judge_io::run_interactive(|input, _| input.read::<i32>().map(drop));
            read_on_three_threads();
        }
        "held" => return judge_io::run(read_while_the_buffer_is_held),
        _ => panic!("there is no program {name}"),
    }
    ExitCode::SUCCESS
}

pub fn test() {
    it_takes_the_syntax_of_proconio();
    it_reads_types_of_the_user();
    it_takes_the_spellings_that_run_takes();
    bad_input_gets_one_line_and_status_1();
    it_waits_for_no_more_than_it_needs();
    it_goes_on_where_another_thread_stopped();
    it_takes_turns_with_std();
    a_token_may_span_two_fills();
    it_takes_turns_with_the_reader_of_run();
    it_refuses_input_that_is_in_use();
}

fn printed(stdout: &str) -> Outcome {
    (Some(0), stdout.into(), "".into())
}

fn refused(error: &str) -> Outcome {
    (Some(1), "".into(), format!("error: {error}\n"))
}

fn read_each_syntax() {
    input! {}
    input!(n: usize, mut m: i32);
    m += 1;
    input! {
        grid: [[i8; m]; n - 1],
        jagged: [[u64]; 3],
        (mut first, _, (second,)): (f64, String, (char,)),
        _: [u8],
        mixed: [([Isize1; n], marker::Usize1, [judge_io::marker::Chars],); 1],
        input: Chars,
        length: Bytes,
        lengths_read_inside: [[i32; read_value!(usize)]; 2],
    }
    first *= 2.0;
    println!("{grid:?} {jagged:?} {first} {second}");
    println!("{mixed:?} {input:?} {length:?} {lengths_read_inside:?}");
}

fn it_takes_the_syntax_of_proconio() {
    let text = "3 1\n1 2\n3 -4\n2 5 6 0\n1 7\n1.25 skipped x\n2 0 0\n0 1 2 9 1 é.\nab AB 1 8 0\n";
    let expected = "[[1, 2], [3, -4]] [[5, 6], [], [7]] 2.5 x\n\
                    [([-1, 0, 1], 8, [['é', '.']])] ['a', 'b'] [65, 66] [[8], []]\n";
    assert_eq!(typed("syntax", text), printed(expected));
}

/// It is `FromStr` too, as the integers are, and `Readable` must win.
struct Point {
    x: i32,
    y: i32,
}

impl Readable for Point {
    fn read(input: &mut Reader) -> Result<Self> {
        Ok(Self { x: input.read()?, y: input.read()? })
    }
}

impl FromStr for Point {
    type Err = ();

    fn from_str(_: &str) -> Result<Self, ()> {
        Err(())
    }
}

#[derive(Debug)]
struct Modulo<const M: u64>(u64);

impl<const M: u64> FromStr for Modulo<M> {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self(text.parse::<u64>()? % M))
    }
}

struct Pair<A, B>(A, B);

impl<A: Readable, B: Readable> Readable for Pair<A, B> {
    fn read(input: &mut Reader) -> Result<Self> {
        Ok(Self(input.read()?, read_value!(B)))
    }
}

fn read_types_of_the_user() {
    input! { Pair(a, b): Pair<u8, char>, pairs: [Pair<i8, Chars>; 1] }
    assert_eq!((a, b, pairs[0].0, &pairs[0].1[..]), (1, 'b', -2, &['c', 'd'][..]));
    input! { Point { x, y }: Point, Modulo(rest): Modulo<7>, rests: [(Modulo<5>, bool); 1] }
    let line = with_stdin(|input| input.line());
    println!("{x} {y} {rest} {rests:?} {line:?} {}", is_stdin_empty());
}

fn it_reads_types_of_the_user() {
    let expected = "1 2 3 [(Modulo(4), true)] \" a b\" true\n";
    assert_eq!(piped("types", "1 b -2 cd 1 2 10 9 true\n a b\n\n"), printed(expected));
    let error = r#"line 2: wanted a value of type bool, found "yes""#;
    assert_eq!(piped("types", "1 b -2 cd 1 2 10\n9 yes\n"), refused(error));
}

fn print_indexes() {
    let mut output = Writer::stdout();
    output.put("indexes ");
    input! { indexes: [Usize1] }
    output.line(indexes);
}

fn it_takes_the_spellings_that_run_takes() {
    for text in ["2\n1 7\n", "\u{feff}+2\r\n01\u{a0}7", "2\r1\t\t7\x1a"] {
        assert_eq!(piped("indexes", text), printed("indexes 0 6\n"), "{text:?}");
    }
}

fn bad_input_gets_one_line_and_status_1() {
    let wanted = format!("wanted an index from 1 to {}", usize::MAX);
    let padding = " ".repeat(40);
    let zero = refused(&format!("line 3: {wanted}, found \"0\""));
    assert_eq!(from_file("indexes", &format!("2\n1\n0{padding}")), zero);
    let end = refused(&format!("line 2: {wanted}, found the end of the input"));
    assert_eq!(from_file("indexes", &format!("{}\n1", usize::MAX)), end);
}

fn echo_until_zero() {
    print!("ready? ");
    // Elsewhere `input!` cannot know that flushing std's own buffer is safe.
    if !cfg!(all(target_os = "linux", target_env = "gnu")) {
        std::io::Write::flush(&mut std::io::stdout()).unwrap();
    }
    loop {
        input! { n: i64, word: Chars }
        println!("{n} {}", word.len());
        if n == 0 {
            break;
        }
    }
}

fn it_waits_for_no_more_than_it_needs() {
    assert_dialogue(
        "echo",
        &[(b"", "ready? "), (b"5 ab\n", "5 2\n"), (b"-1\r\nc\r", "-1 1\n"), (b"\n0 d ", "0 1\n")],
    );
}

fn read_on_three_threads() {
    let first = read_value!(i32);
    let second = thread::spawn(|| read_value!(i32)).join().unwrap();
    let third = thread::spawn(|| read_value!(i32)).join().unwrap();
    println!("{first} {second} {third} {}", read_value!(i32));
}

fn it_goes_on_where_another_thread_stopped() {
    assert_eq!(typed("threads", "1 2 3 4\n"), printed("1 2 3 4\n"));
    let blanks = " ".repeat(100_000);
    assert_eq!(piped("threads-after-run", &format!("0 1 2{blanks}3 4")), printed("1 2 3 4\n"));
}

fn read_by_turns_with_std() {
    for _ in 0..read_value!(usize) {
        input! { n: i64 }
        let mut rest = String::new();
        std::io::stdin().read_line(&mut rest).unwrap();
        println!("{n}{}\n{}", rest.trim_end(), with_stdin(|input| input.line()));
    }
}

fn it_takes_turns_with_std() {
    let text: String = (0..5000).map(|n| format!("{n} plums\n{}\n", " a".repeat(n % 3))).collect();
    assert!(from_file("with-std", &format!("5000\n{text}")) == printed(&text));
    // One of these lines ends just where std's buffer does.
    for count in 4090..4100 {
        let text = format!("{count}\n{}\nlast\n", vec!["1"; count].join(" "));
        assert_eq!(from_file("tokens-after-std", &text), printed("last\n"), "{count}");
    }
    assert_eq!(from_file("lines-after-std", "1\n\na\n\n"), printed("[\"\", \"a\", \"\"]\n"));
}

fn echo_words() {
    while !is_stdin_empty() {
        input! { number: i64, letter: char, word: String }
        println!("{number} {letter} {word}");
    }
}

/// std's buffer takes 8 KiB, and the padding moves its end over every byte of the text.
fn a_token_may_span_two_fills() {
    let text = "−12345678901\u{3000}あ\u{a0}いう\r\n\u{3000}7 a b";
    for padding in 8192 - text.len()..=8192 {
        let outcome = from_file("words", &format!("{:padding$}{text}", ""));
        assert_eq!(outcome, printed("-12345678901 あ いう\n7 a b\n"), "{padding}");
    }
}

fn read_by_turns() {
    input! { pairs: usize }
    judge_io::run(|input, output| {
        let mut sum = 0;
        for _ in 0..pairs {
            let first: i64 = input.read()?;
            input! { second: i64 }
            sum += second - first;
        }
        output.line(sum);
        Ok(())
    });
    input! { _: u8 }
}

/// The input is several buffers long, so that each reader refills under the other.
fn it_takes_turns_with_the_reader_of_run() {
    let pairs: String = (0..30_000).map(|n| format!("{n} {}\n", n + 2)).collect();
    let (status, stdout, stderr) = piped("by-turns", &format!("30000\n{pairs}x"));
    assert_eq!((status, stdout.as_str()), (Some(1), "60000\n"));
    let error = "error: line 30002: wanted an integer from 0 to 255, found \"x\"\n";
    assert!(stderr.ends_with(error), "{stderr}");
}

fn read_on_another_thread(input: &mut Reader, output: &mut Writer) -> Result<()> {
    output.line(input.read::<i32>()?);
    output.line(thread::spawn(|| read_value!(i32)).join().unwrap());
    Ok(())
}

fn read_while_the_buffer_is_held(input: &mut Reader, output: &mut Writer) -> Result<()> {
    input.wait_for(1);
    output.line((input.buffered(), read_value!(i32)));
    Ok(())
}

fn it_refuses_input_that_is_in_use() {
    let error = "cannot read on another thread while `run` runs";
    assert_eq!(typed("thread-in-run", "1 2\n"), refused(error));
    let error = "cannot read between `buffered` and `skip`";
    assert_eq!(typed("held", "1 2\n"), refused(error));
}
