// Included by both `with-*` programs, which differ only in whose `input!` they import.

fn main() {
    let mut sum = 0;
    if std::env::args().any(|argument| argument == "input-list") {
        input! { numbers: [i64] }
        sum = numbers.iter().sum();
    } else {
        input! { count: usize }
        for _ in 0..count / 2 {
            input! { first: i64, second: i64 }
            sum += first + second;
        }
    }
    println!("{sum}");
}
