use proconio::marker::{Bytes, Chars};
use proconio::{fastout, input};

include!("../jobs.rs");

#[fastout]
fn print_sums(count: usize) {
    for _ in 0..count {
        input! { first: i64, second: i64 }
        println!("{}", first + second);
    }
}
