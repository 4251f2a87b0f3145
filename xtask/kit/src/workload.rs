//! Large inputs, made from a seed when they are needed.

use crate::{Choices, Solve};
use judge_io::Writer;
use std::fmt;

type WriteInput = dyn Fn(&mut Choices, &mut Writer);

/// A worst case for `cargo xtask bench`.
pub struct Workload {
    name: String,
    make: Box<WriteInput>,
    pub(crate) oracle: Option<Solve>,
    pub(crate) variant: Option<Solve>,
    judged: bool,
    piped: bool,
    baseline: String,
}

impl Workload {
    /// `make` writes the input, from choices that are the same every time.
    pub fn new(name: &str, make: impl Fn(&mut Choices, &mut Writer) + 'static) -> Self {
        Self {
            name: name.into(),
            make: Box::new(make),
            oracle: None,
            variant: None,
            judged: false,
            piped: false,
            baseline: String::new(),
        }
    }

    /// Makes it a case of `cargo xtask test` too, under the judge's limits.
    pub fn judged(self) -> Self {
        Self { judged: true, ..self }
    }

    /// Takes the right answer from `oracle`, for an input that the reference would never finish.
    pub fn checked_by(self, oracle: Solve) -> Self {
        Self { oracle: Some(oracle), ..self }
    }

    /// Has the benchmark time `variant` in place of the bundle, such as a path that the solver takes
    /// only on other processors. It runs in the kit, which is built in Cargo's release profile.
    pub fn solved_by(self, variant: Solve) -> Self {
        Self { variant: Some(variant), ..self }
    }

    /// Has the benchmark send the input through a pipe, not as a file.
    pub fn piped(self) -> Self {
        Self { piped: true, ..self }
    }

    /// Lets a stored kit compile. The workload's name says that the solver gets no such variable.
    #[doc(hidden)]
    #[deprecated = "no variable is set; time another path of the solver with `solved_by`"]
    pub fn with_variable(self, name: &str) -> Self {
        Self { name: format!("{} (without {name})", self.name), ..self }
    }

    /// Has the benchmark give the time as a multiple of an earlier workload's too.
    pub fn compared_with(self, name: &str) -> Self {
        Self { baseline: name.into(), ..self }
    }

    pub(crate) fn write(&self, output: &mut Writer) {
        (self.make)(&mut Choices::from_seed(1), output);
    }

    /// One line for xtask: seven fields with tabs between them, of which the fifth is unused.
    pub(crate) fn listing(&self) -> String {
        let [name, baseline] =
            [&self.name, &self.baseline].map(|text| text.replace(char::is_control, " "));
        let Self { judged, piped, .. } = self;
        let uses_reference = self.oracle.is_none();
        let has_variant = self.variant.is_some();
        format!("{name}\t{judged}\t{piped}\t{uses_reference}\t\t{baseline}\t{has_variant}")
    }
}

impl fmt::Debug for Workload {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Workload").field("name", &self.name).finish_non_exhaustive()
    }
}
