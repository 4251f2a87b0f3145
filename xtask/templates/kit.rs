//! Never submitted, and optional until `stress` asks for it.

use judge_io::{Reader, Result, Writer};
use judge_kit::{Choices, Kit};

/// A solution that is plainly right, however slow.
fn reference(_input: &mut Reader, _output: &mut Writer) -> Result<()> {
    todo!()
}

/// Writes one valid input, such as:
///
/// ```text
/// let n = choices.size(1..=50);
/// input.line(n);
/// input.words((0..n).map(|_| choices.int(-100..=100)));
/// ```
fn generate(_choices: &mut Choices, _input: &mut Writer) {
    todo!()
}

fn main() -> std::process::ExitCode {
    Kit::new().reference(reference).generator(generate).run()
}
