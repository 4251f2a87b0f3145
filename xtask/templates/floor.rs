//! The floor of the benchmark: a program that only reads its input.

use std::io::Read;

fn main() {
    let mut block = vec![0; 1 << 16];
    while std::io::stdin().read(&mut block).is_ok_and(|bytes| bytes > 0) {}
}
