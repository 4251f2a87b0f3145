//! How one program did on one input.

use super::dialogue::Dialogue;
use super::scoring::score::Score;
use super::verdict::{Fault, Verdict};
use crate::system::process::Run;

#[derive(Debug)]
pub struct Outcome {
    pub run: Run,
    /// `None` if nothing was found wrong.
    pub fault: Option<Fault>,
    /// Why the real judge might not agree.
    pub doubts: Vec<String>,
    /// What a checker or an interactor said as it accepted the output.
    pub message: String,
    pub dialogue: Option<Dialogue>,
    /// Only without a fault.
    pub score: Option<Score>,
}

impl Outcome {
    /// Before the output has been looked at.
    pub fn of(run: Run) -> Self {
        let fault = Fault::of(&run);
        Self { run, fault, doubts: Vec::new(), message: String::new(), dialogue: None, score: None }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.fault.as_ref().map(|fault| fault.verdict)
    }

    pub fn scored(run: Run, score: Result<Score, Fault>) -> Self {
        Self { score: score.clone().ok(), fault: score.err(), ..Self::of(run) }
    }
}
