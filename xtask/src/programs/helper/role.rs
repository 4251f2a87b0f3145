//! What a helper is for.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Role {
    Checker,
    Interactor,
    Reference,
    Generator,
    Scorer,
    Tester,
}

/// As its key in the metadata.
impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Reference => "reference",
            Self::Generator => "generator",
            Self::Scorer => "scorer",
            Self::Tester => "tester",
        })
    }
}
