use judge_io::marker::{Bytes, Chars};
use judge_io::{input, println};

include!("../jobs.rs");

fn print_sums(count: usize) {
    for _ in 0..count {
        input! { first: i64, second: i64 }
        println!("{}", first + second);
    }
}
