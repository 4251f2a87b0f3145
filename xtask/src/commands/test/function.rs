//! Judges what is submitted for a function: the `.js` under Node, and the C++ port.

use super::cases;
use super::options::Tester;
use super::range::{Contender, RangeCheck};
use super::report::{Event, Failure, Report};
use crate::function::{Function, Signature, Type, Value, parse_arguments};
use crate::judge::cases::{Case, Expected};
use crate::judge::{Judge, Rules};
use crate::programs::{function, rules};
use crate::submission::Language;
use crate::system::process::{Limits, Program};
use crate::system::tool::{Missing, Tool};
use crate::workspace::solver::Solver;
use anyhow::Result;
use itertools::Itertools;

pub struct FunctionTest<'a> {
    tester: &'a Tester<'a>,
    solver: &'a Solver<'a>,
    report: &'a Report<'a>,
    /// `None` for a solver that has only a binary and a port.
    function: Option<Function<'a>>,
    signature: Signature,
    rules: Rules,
    /// The programs that have been built so far, in order.
    entries: Vec<Entry>,
}

/// One program to judge.
#[derive(Debug)]
struct Entry {
    heading: String,
    language: Language,
    judge: Judge,
}

impl<'a> FunctionTest<'a> {
    /// `None` if the solver has neither a `.js` nor a port, or if its function is refused.
    pub fn new(
        tester: &'a Tester<'a>,
        solver: &'a Solver<'a>,
        report: &'a Report<'a>,
    ) -> Result<Option<Self>> {
        let has_neither = solver.settings.function.is_none() && solver.settings.port.is_none();
        if has_neither || solver.settings.is_for_leetcode() {
            return Ok(None);
        }
        let function =
            match tester.machine.beside_others(|| function::find(tester.workspace, solver)) {
                Ok(function) => function,
                Err(error) => {
                    report.compile_error(solver, &error);
                    return Ok(None);
                }
            };
        let signature = match &function {
            Some(function) => function.signature.clone(),
            None => Signature::of_one_integer(),
        };
        let rules = || rules::of_function(tester.workspace, solver, &signature);
        let rules = tester.machine.beside_others(rules)?;
        Ok(Some(Self { tester, solver, report, function, signature, rules, entries: Vec::new() }))
    }

    /// Builds each submission, and judges it on `cases` before the next is built.
    pub fn build_and_judge(&mut self, cases: &[Case]) -> Result<()> {
        let cases = self.cases_for_the_function(cases);
        let machine = &self.tester.machine;
        match machine.beside_others(|| self.rust_entry()) {
            Ok(entry) => self.add(entry, &cases)?,
            Err(error) => self.report.compile_error(self.solver, &error),
        }
        match machine.beside_others(|| self.port_entry()) {
            Ok(entry) => self.add(entry, &cases)?,
            Err(error) => {
                self.report.fail(Failure::CompileError, "the C++ port", format!("{error:#}"));
            }
        }
        Ok(())
    }

    /// Judges the submissions that have been built on further cases.
    pub fn judge_more(&self, cases: &[Case]) -> Result<()> {
        let cases = self.cases_for_the_function(cases);
        for entry in &self.entries {
            if self.entries.len() > 1 {
                self.announce(entry, &cases);
            }
            self.judge(entry, &cases)?;
        }
        Ok(())
    }

    /// Holds the submissions equal to the Rust for every n of the port's range, if it has one.
    pub fn check_range(&self, binary: Option<&Judge>) -> Result<()> {
        let Some(port) = &self.solver.settings.port else { return Ok(()) };
        let range = port.range().filter(|_| !self.tester.arguments.picks_cases());
        let Some(range) = range else { return Ok(()) };
        let mut contenders = Vec::new();
        for Entry { language, judge, .. } in &self.entries {
            let (file, name) = match language {
                Language::Rust => continue,
                Language::JavaScript => (format!("{}.js", self.solver.name()), "the .js"),
                Language::Cpp => (port.source.clone(), "the C++"),
            };
            contenders.push(Contender { file, name, judge });
        }
        let (workspace, features) = (self.tester.workspace, &self.tester.arguments.style.features);
        let check = RangeCheck { workspace, features, solver: self.solver, range };
        let run = || check.run(&self.signature, binary, &contenders, self.report);
        self.tester.machine.beside_others(run)
    }

    /// Whether the Rust function has been built into a program.
    pub fn has_compiled(&self) -> bool {
        self.entries.iter().any(|entry| entry.language != Language::Cpp)
    }

    fn add(&mut self, entry: Option<Entry>, cases: &[Case]) -> Result<()> {
        let Some(entry) = entry else { return Ok(()) };
        self.announce(&entry, cases);
        self.judge(&entry, cases)?;
        self.entries.push(entry);
        Ok(())
    }

    fn announce(&self, entry: &Entry, cases: &[Case]) {
        if !cases.is_empty() {
            self.report.send(Event::Subheading(entry.heading.clone()));
        }
    }

    fn judge(&self, entry: &Entry, cases: &[Case]) -> Result<()> {
        cases::judge_all(
            self.tester,
            self.solver,
            &entry.judge,
            entry.language,
            cases,
            self.report,
        )?;
        if entry.language == Language::JavaScript {
            self.warn_of_big_integers(cases);
        }
        Ok(())
    }

    /// The `.js` if it can be run. Otherwise the function itself, unless a binary stands for it.
    fn rust_entry(&self) -> Result<Option<Entry>> {
        let (workspace, solver) = (self.tester.workspace, self.solver);
        let Some(function) = &self.function else { return Ok(None) };
        let path = Some(Language::JavaScript.path(workspace, solver.name()));
        let javascript = match self.tester.builder.javascript(solver, function, path) {
            Ok(submission) => {
                self.report.send(Event::Judging(submission.clone()));
                Ok(submission)
            }
            Err(error) => Err(error.downcast::<Missing>()?),
        };
        match (javascript, Tool::node()) {
            (Ok(submission), Ok(node)) => {
                let heading = format!("{} under Node", submission.shown_path());
                let program = function.node_program(&node, &submission.text)?;
                return Ok(Some(self.entry(heading, Language::JavaScript, program)));
            }
            (submission, node) => {
                let missing = submission.err().into_iter().chain(node.err()).collect_vec();
                self.report_missing("the .js", &missing);
            }
        }
        if solver.has_binary() {
            return Ok(None);
        }
        let features = &self.tester.arguments.style.features;
        let program = Program::new(function::native_program(workspace, solver, features)?);
        let heading = format!("`{}` on this machine, in place of the .js", self.signature.name);
        Ok(Some(self.entry(heading, Language::Rust, program)))
    }

    fn port_entry(&self) -> Result<Option<Entry>> {
        let Some(port) = self.tester.builder.port(self.solver, &self.signature)? else {
            return Ok(None);
        };
        self.report.send(Event::Judging(port.submission.clone()));
        match port.program {
            Ok(program) => {
                Ok(Some(self.entry(port.submission.shown_path(), Language::Cpp, program)))
            }
            Err(missing) => {
                self.report_missing("the C++ port", &[missing]);
                Ok(None)
            }
        }
    }

    fn entry(&self, heading: String, language: Language, program: Program) -> Entry {
        // Node reserves gigabytes that it never touches.
        let limits = Limits { reserved_memory: None, ..self.solver.limits() };
        Entry { heading, language, judge: Judge::new(program, limits, self.rules.clone()) }
    }

    fn report_missing(&self, subject: &str, missing: &[Missing]) {
        let causes = missing.iter().join("; and ");
        let is_ci = std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&&*value));
        if is_ci {
            let short_subject = subject.replace("C++ ", "");
            let details = format!("in CI {short_subject} must be checked, but {causes}");
            self.report.fail(Failure::Error, subject, details);
        } else {
            self.report.skip(format!("{subject}: {causes}"));
        }
    }

    /// A solver with a binary may have cases that only the binary can take. For any other, an
    /// input that does not fit is left in, to be reported as an error.
    fn cases_for_the_function(&self, cases: &[Case]) -> Vec<Case> {
        if self.function.is_none() {
            return Vec::new();
        }
        let applies = |case: &Case| {
            let fits = || self.arguments(case).is_some() && self.answer(case).is_some();
            case.expected != Expected::Refusal && (!self.solver.has_binary() || fits())
        };
        let (applying, others): (Vec<_>, Vec<_>) = cases.iter().cloned().partition(applies);
        if !others.is_empty() {
            let names = others.iter().map(|case| &case.name).join(", ");
            let reason = format!("not calls of `{}`: {names}", self.signature);
            if self.solver.has_binary() && !applying.is_empty() {
                self.report.section("binary only", reason);
            } else {
                self.report.skip(format!("for the function, the cases that are {reason}"));
            }
        }
        applying
    }

    fn arguments(&self, case: &Case) -> Option<Vec<Value>> {
        parse_arguments(&case.read_input().ok()?, &self.signature).ok()
    }

    fn answer(&self, case: &Case) -> Option<Value> {
        let text = String::from_utf8(case.read_answer().ok()??).ok()?;
        Value::parse(&text, &self.signature.result).ok()
    }

    fn warn_of_big_integers(&self, cases: &[Case]) {
        if !self.signature.types().any(|kind| *kind.element() == Type::I64) {
            return;
        }
        let has_big_integer = |case: &&Case| {
            let mut values = self.arguments(case).into_iter().flatten().chain(self.answer(case));
            values.any(|value| value.needs_big_integers())
        };
        let names = cases.iter().filter(has_big_integer).map(|case| &case.name).join(", ");
        if !names.is_empty() {
            self.report.warn(format!(
                "{names}: an integer past 2^53 crosses as a BigInt here; \
                 a judge that uses plain numbers would fail the .js"
            ));
        }
    }
}
