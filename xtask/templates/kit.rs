//! Never submitted, and optional until `stress` asks for it.

use judge_io::{Reader, Result, Writer};
use judge_kit::{Choices, Kit};

/// A solution that is plainly right, however slow. Without one, `stress` compares no answers.
fn reference(_input: &mut Reader, _output: &mut Writer) -> Result<()> {
    todo!()
}

/// Writes one valid input, with the statement's own bounds, such as:
///
/// ```text
/// let n = choices.size(1..=200_000);
/// input.line(n);
/// input.words((0..n).map(|_| choices.int(1..=1_000_000_000)));
/// ```
fn generate(_choices: &mut Choices, _input: &mut Writer) {
    todo!()
}

fn main() -> std::process::ExitCode {
    Kit::new().reference(reference).generator(generate).run()
}
