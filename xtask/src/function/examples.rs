//! The examples on a problem's page, as fixtures.

use super::order::AnyOrder;

#[derive(Debug, Default)]
pub struct Examples {
    pub cases: Vec<Example>,
    /// What the page says about the order of an answer's items.
    pub any_order: AnyOrder,
    pub warnings: Vec<String>,
}

/// The contents of a fixture's two files.
#[derive(Debug)]
pub struct Example {
    pub input: String,
    pub answer: String,
}

impl Examples {
    /// Each argument gets a line.
    pub(super) fn add(&mut self, arguments: Vec<String>, answer: String) {
        self.cases.push(Example { input: arguments.join("\n") + "\n", answer: answer + "\n" });
    }
}
