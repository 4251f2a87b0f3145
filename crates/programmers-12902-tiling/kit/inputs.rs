//! Lengths to stress and to time the solver with.

use judge_io::Writer;
use judge_kit::{Choices, Workload};

pub fn generate(choices: &mut Choices, input: &mut Writer) {
    input.line(choices.size(1..=5000));
}

pub fn workloads() -> [Workload; 1] {
    [Workload::new("n-5000", |_, input| input.line(5000)).judged()]
}
