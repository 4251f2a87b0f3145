use judge_io::input;

fn main() {
    input! { n: i64 }
    println!("{n}");
}
