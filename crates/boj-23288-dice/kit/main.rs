//! The dice solver's reference, inputs and picture.

mod inputs;
mod picture;
mod reference;
#[cfg(test)]
mod tests;

fn main() -> std::process::ExitCode {
    judge_kit::Kit::new()
        .reference(reference::solve)
        .generator(inputs::generate)
        .workloads(inputs::workloads())
        .picture(picture::draw)
        .run()
}
