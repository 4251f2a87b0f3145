//! The calls in a case, by which its answers are read and shown.

use super::design::{self, Call};
use super::order::AnyOrder;
use super::signature::Signature;
use super::value::{Value, excerpt_within, parse_arguments};
use anyhow::Result;
use itertools::Itertools;

/// Enough for any example on a page.
const SHOWN_CHARACTERS: usize = 200;

/// The calls that one input makes. Only a design problem has more than one.
#[derive(Debug)]
pub struct Calls<'a> {
    signature: &'a Signature,
    calls: Vec<Call<'a>>,
}

impl<'a> Calls<'a> {
    pub fn parse(input: &[u8], signature: &'a Signature) -> Result<Self> {
        let calls = if signature.is_design() {
            design::parse_calls(input, signature)?
        } else {
            let arguments = parse_arguments(input, signature)?;
            vec![Call { name: signature.name.clone(), function: signature, arguments }]
        };
        Ok(Self { signature, calls })
    }

    /// One for each call.
    pub fn parse_answers(&self, output: &[u8]) -> Result<Vec<Value>> {
        let text = std::str::from_utf8(output)?;
        if self.signature.is_design() {
            return design::parse_results(text, &self.calls);
        }
        Ok(vec![Value::parse(text, self.signature.answer_type())?])
    }

    pub fn sorted(&self, index: usize, answer: &Value, order: AnyOrder) -> Value {
        let mut answer = answer.clone();
        order.sort(&mut answer, self.calls[index].function.answer_type());
        answer
    }

    /// One call and its two answers, in LeetCode's notation.
    pub fn describe(&self, index: usize, expected: &Value, actual: &Value) -> String {
        let show = |value: &Value| excerpt_within(&format!("{value:#}"), SHOWN_CHARACTERS);
        let Call { name, function, arguments } = &self.calls[index];
        let pairs = function.parameters.iter().zip(arguments);
        let list = pairs
            .map(|(parameter, value)| format!("{} = {}", parameter.name, show(value)))
            .join(", ");
        let mut call = format!("{name}({list})");
        if self.signature.is_design() {
            call += &format!(", call {} of {}", index + 1, self.calls.len());
        }
        format!("{call}\noutput    {}\nexpected  {}", show(actual), show(expected))
    }
}
