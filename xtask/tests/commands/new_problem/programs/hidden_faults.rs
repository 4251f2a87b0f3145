//! Prints the sum of N numbers. The input's first word chooses a fault that no small input shows.

use judge_io::input;

fn main() {
    input! { fault: String, n: usize, numbers: [u64; n] }
    let sum: u64 = numbers.iter().sum();
    match &*fault {
        "overflow" => println!("{}", sum * 100_000 / 100_000),
        "slow" if n == 200_000 && sum == n as u64 => std::thread::park(),
        _ => println!("{sum}"),
    }
}
