//! The calls that a case makes, by which its answers are read and shown.
//!
//! An input has one JSON value for each parameter, with blanks between them. A design problem's
//! has a list of calls instead, first of the constructor and then of its methods:
//!
//! ```text
//! ["Counter","add","total"]    the input's first line: their names
//! [[10],[5],[]]                its second: their arguments
//! [null,null,15]               the answer: what each returns
//! ```

use super::order::AnyOrder;
use super::signature::{Signature, plain_name};
use super::value::Value;
use crate::system::excerpt;
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use serde_json::value::RawValue;

#[derive(Debug)]
pub struct Calls<'a> {
    is_design: bool,
    calls: Vec<FunctionCall<'a>>,
}

#[derive(Debug)]
struct FunctionCall<'a> {
    /// As the case spells it.
    name: String,
    function: &'a Signature,
    arguments: Vec<Value>,
}

/// The values on the lines of a case's input.
pub fn parse_arguments(input: &[u8], signature: &Signature) -> Result<Vec<Value>> {
    let Calls { is_design, mut calls } = Calls::parse(input, signature)?;
    if !is_design {
        return Ok(calls.remove(0).arguments);
    }
    let values = |call: FunctionCall| (Value::Text(call.name), Value::List(call.arguments));
    let (names, arguments) = calls.into_iter().map(values).unzip();
    Ok(vec![Value::List(names), Value::List(arguments)])
}

impl<'a> Calls<'a> {
    pub fn parse(input: &[u8], signature: &'a Signature) -> Result<Self> {
        let texts = split_values(str::from_utf8(input).context("the input is not UTF-8")?);
        let calls = if signature.is_design() {
            read_design_calls(&texts, signature)?
        } else {
            vec![FunctionCall::read(&signature.name, signature, &texts)?]
        };
        Ok(Self { is_design: signature.is_design(), calls })
    }

    /// One for each call.
    pub fn parse_answers(&self, output: &[u8]) -> Result<Vec<Value>> {
        let text = str::from_utf8(output)?;
        if !self.is_design {
            return Ok(vec![Value::parse(text, self.calls[0].function.answer_type())?]);
        }
        let results: Vec<&RawValue> = serde_json::from_str(text)
            .map_err(|_| anyhow!("wanted a list of results, found `{}`", excerpt::brief(text)))?;
        let (wanted, found) = (self.calls.len(), results.len());
        ensure!(wanted == found, "there are {wanted} calls, and {found} results");
        let read = |(number, call, result): (usize, &FunctionCall, &RawValue)| {
            Value::parse(result.get(), &call.function.result)
                .with_context(|| format!("the result of call {number} (`{}`)", call.name))
        };
        itertools::izip!(1.., &self.calls, results).map(read).collect()
    }

    pub fn sorted(&self, index: usize, answer: &Value, order: AnyOrder) -> Value {
        let mut answer = answer.clone();
        order.sort(&mut answer, self.calls[index].function.answer_type());
        answer
    }

    /// One call and its two answers, in LeetCode's notation.
    pub fn describe(&self, index: usize, expected: &Value, actual: &Value) -> String {
        let show = |value: &Value| excerpt::start(format!("{value:#}").as_bytes());
        let FunctionCall { name, function, arguments } = &self.calls[index];
        let pairs = function.parameters.iter().zip(arguments);
        let mut list =
            pairs.map(|(parameter, value)| format!("{} = {}", parameter.name, show(value)));
        let mut call = format!("{name}({})", list.join(", "));
        if self.is_design {
            call += &format!(", call {} of {}", index + 1, self.calls.len());
        }
        format!("{call}\noutput    {}\nexpected  {}", show(actual), show(expected))
    }
}

impl<'a> FunctionCall<'a> {
    fn read(name: &str, function: &'a Signature, texts: &[&str]) -> Result<Self> {
        let mut texts = texts.iter();
        let mut arguments = Vec::new();
        for parameter in &function.parameters {
            let argument = Value::parse(texts.next().unwrap_or(&""), &parameter.kind);
            arguments.push(argument.with_context(|| format!("argument `{}`", parameter.name))?);
        }
        let rest = excerpt::brief(texts.join(" "));
        ensure!(rest.is_empty(), "`{rest}` is left over after the last argument");
        Ok(Self { name: name.into(), function, arguments })
    }
}

/// The JSON values that `text` begins with, and then whatever is no JSON.
fn split_values(text: &str) -> Vec<&str> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let mut values = stream.by_ref().map_while(|json| Some(json.ok()?.get())).collect_vec();
    values.extend(Some(text[stream.byte_offset()..].trim_ascii()).filter(|rest| !rest.is_empty()));
    values
}

fn read_design_calls<'a>(texts: &[&str], new: &'a Signature) -> Result<Vec<FunctionCall<'a>>> {
    let wanted = "wanted a list of the calls' names, and then a list of their lists of arguments";
    let [names, lists] = texts.try_into().context(wanted)?;
    let names: Vec<String> = serde_json::from_str(names).context(wanted)?;
    let lists: Vec<Vec<&RawValue>> = serde_json::from_str(lists).context(wanted)?;
    ensure!(!names.is_empty(), "there must be a call of `{}`", new.name);
    let (calls, found) = (names.len(), lists.len());
    ensure!(calls == found, "there are {calls} calls, and {found} lists of arguments");

    let read = |index: usize, name: &str| {
        let choices = if index == 0 { std::slice::from_ref(new) } else { new.methods() };
        let function = choices.iter().find(|choice| plain_name(&choice.name) == plain_name(name));
        let function = function
            .with_context(|| format!("wanted one of `{}`", choices.iter().format("`, `")))?;
        let texts = lists[index].iter().map(|json| json.get()).collect_vec();
        // Some pages write `[null]` where there are no arguments.
        let is_null = function.parameters.is_empty() && texts == ["null"];
        FunctionCall::read(name, function, if is_null { &[] } else { &texts })
    };
    let read_named = |(index, name): (usize, &String)| {
        read(index, name)
            .with_context(|| format!("call {} (`{}`)", index + 1, excerpt::brief(name)))
    };
    names.iter().enumerate().map(read_named).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::function::leetcode::signature_of;

    #[test]
    fn a_faulty_call_is_named() {
        let counter = signature_of(
            "struct Counter {} impl Counter { fn new() -> Self {} fn add_to(&self, n: i32) {} }",
        );
        for (input, wanted) in [
            (r#"[] []"#, "there must be a call of `Counter`"),
            (r#"["Counter","addTo"] [[]]"#, "there are 2 calls, and 1 lists"),
            (r#"["addTo"] [[1]]"#, "call 1 (`addTo`): wanted one of `Counter()`"),
            (r#"["Counter","sum"] [[],[]]"#, "call 2 (`sum`): wanted one of `add_to(n: i32)`"),
            (r#"["Counter","addTo"] [[],[1,2]]"#, "call 2 (`addTo`): `2` is left over"),
            (r#"["Counter","addTo"] [[],[0.5]]"#, "call 2 (`addTo`): argument `n`: wanted i32"),
            (r#"["Counter"] [[]] 1"#, "wanted a list of the calls' names"),
        ] {
            let error = format!("{:#}", Calls::parse(input.as_bytes(), &counter).unwrap_err());
            assert!(error.starts_with(wanted), "{input} gave {error}");
        }
    }
}
