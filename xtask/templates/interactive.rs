use judge_io::{input, println};

fn main() {
    input! { n: i64 }
    // What you print is sent before the next `input!` waits, so it needs no flush.
    println!("{n}");
}
