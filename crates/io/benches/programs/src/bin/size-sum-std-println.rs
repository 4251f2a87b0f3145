use judge_io::input;

fn main() {
    input! { a: i64, b: i64 }
    println!("{}", a + b);
}
