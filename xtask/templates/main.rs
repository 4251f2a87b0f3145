use judge_io::{input, println};

fn main() {
    input! { n: i64 }
    println!("{n}");
}
