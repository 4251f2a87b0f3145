// Included by both `with-*` programs, which differ only in whose macros they import.

use std::hint::black_box;

fn main() {
    input! { count: usize }
    match std::env::args().nth(1).expect("a job is named").as_str() {
        "list" => {
            input! { numbers: [i64; count] }
            println!("{}", numbers.iter().sum::<i64>());
        }
        "loop" => {
            let mut sum = 0;
            for _ in 0..count / 2 {
                input! { first: i64, second: i64 }
                sum += first + second;
            }
            println!("{sum}");
        }
        "sums" => print_sums(count / 2),
        "words" => {
            input! { words: [String; count] }
            println!("{}", black_box(words).iter().map(String::len).sum::<usize>());
        }
        "characters" => {
            input! { characters: [char; count] }
            println!("{}", characters.iter().map(|&character| character as u64).sum::<u64>());
        }
        "floats" => {
            input! { floats: [f64; count] }
            println!("{}", floats.iter().sum::<f64>());
        }
        "grid-bytes" => {
            input! { grid: [Bytes; count] }
            println!("{:?}", black_box(grid).last());
        }
        "grid-chars" => {
            input! { grid: [Chars; count] }
            println!("{:?}", black_box(grid).last());
        }
        "grid-digits" => {
            input! { grid: [[u8; count]; count] }
            println!("{:?}", black_box(grid).last());
        }
        job => panic!("there is no job {job}"),
    }
}
