use judge_io::input;

fn main() {
    input! { n: i64 }
    // Each line is sent at once, so the judge can answer it.
    println!("{n}");
}
