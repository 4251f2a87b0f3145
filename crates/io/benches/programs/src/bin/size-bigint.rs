use num_bigint::BigInt;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<BigInt>().unwrap());
    println!("{}", numbers.next().unwrap() * numbers.next().unwrap());
}
