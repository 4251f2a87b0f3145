//! `$FAULT` chooses the solver's fault. With `$SUBSETS` there is a reference, for up to 31 numbers.
//! With `$OLD_KIT` it refuses the request for a largest input, as a released judge-kit does.

use judge_io::{Reader, Result, Writer};
use judge_kit::{Choices, Kit};

fn reference(input: &mut Reader, output: &mut Writer) -> Result<()> {
    if std::env::var("SUBSETS").is_err() {
        todo!()
    }
    let (_fault, n): (String, usize) = input.read()?;
    let _subsets = 1_u32 << n;
    output.line(input.vec::<u64>(n)?.iter().sum::<u64>());
    Ok(())
}

fn generate(choices: &mut Choices, input: &mut Writer) {
    let n = choices.size(1..=200_000);
    input.line((std::env::var("FAULT").unwrap(), n));
    input.words((0..n).map(|_| choices.int(1..=1_000_000_000)));
}

fn main() -> std::process::ExitCode {
    if std::env::var("OLD_KIT").is_ok() && std::env::args().any(|word| word == "largest") {
        eprintln!("this program is run by `cargo xtask` test, stress, bench and explain");
        return std::process::ExitCode::FAILURE;
    }
    Kit::new().reference(reference).generator(generate).run()
}
