//! A case of a design problem: a list of calls, first of the constructor and then of its methods.
//!
//! ```text
//! ["Counter","add","total"]    the input's first line: their names
//! [[10],[5],[]]                its second: their arguments
//! [null,null,15]               the answer: what each returns
//! ```

use super::signature::{Signature, plain_name};
use super::value::{Value, excerpt};
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Debug)]
pub struct Call<'a> {
    /// As the case spells it.
    pub name: String,
    pub function: &'a Signature,
    pub arguments: Vec<Value>,
}

pub fn parse_calls<'a>(input: &[u8], constructor: &'a Signature) -> Result<Vec<Call<'a>>> {
    let mut json = serde_json::Deserializer::from_slice(input);
    let names = Vec::<String>::deserialize(&mut json).context("wanted a list of calls' names")?;
    let lists = Vec::<Vec<&RawValue>>::deserialize(&mut json)
        .context("wanted a list that has a list of arguments for each call")?;
    json.end().context("something is left over after the arguments")?;
    ensure!(!names.is_empty(), "there must be a call of `{}`", constructor.name);
    ensure!(
        names.len() == lists.len(),
        "there are {} calls, and {} lists of arguments",
        names.len(),
        lists.len()
    );

    let mut calls = Vec::new();
    for (index, (name, list)) in names.into_iter().zip(lists).enumerate() {
        let choices =
            if index == 0 { std::slice::from_ref(constructor) } else { constructor.methods() };
        let context = || format!("call {} (`{}`)", index + 1, excerpt(&name));
        let function = choose(&name, choices).with_context(context)?;
        let arguments = read_arguments(&list, function).with_context(context)?;
        calls.push(Call { name, function, arguments });
    }
    Ok(calls)
}

/// The two lines of an input.
pub fn input_values(calls: &[Call]) -> Vec<Value> {
    let names = calls.iter().map(|call| Value::Text(call.name.clone()));
    let arguments = calls.iter().map(|call| Value::List(call.arguments.clone()));
    vec![Value::List(names.collect()), Value::List(arguments.collect())]
}

/// One value for each call.
pub fn parse_results(text: &str, calls: &[Call]) -> Result<Vec<Value>> {
    let items: Vec<&RawValue> = serde_json::from_str(text)
        .map_err(|_| anyhow!("wanted a list of results, found `{}`", excerpt(text.trim())))?;
    ensure!(
        items.len() == calls.len(),
        "there are {} calls, and {} results",
        calls.len(),
        items.len()
    );
    let read = |(index, (item, call)): (usize, (&RawValue, &Call))| {
        Value::from_json(item, &call.function.result)
            .with_context(|| format!("the result of call {} (`{}`)", index + 1, call.name))
    };
    items.into_iter().zip(calls).enumerate().map(read).collect()
}

fn choose<'a>(name: &str, choices: &'a [Signature]) -> Result<&'a Signature> {
    let found = choices.iter().find(|choice| plain_name(&choice.name) == plain_name(name));
    found.with_context(|| format!("wanted one of `{}`", choices.iter().format("`, `")))
}

fn read_arguments(list: &[&RawValue], function: &Signature) -> Result<Vec<Value>> {
    // Some pages write `[null]` where there are no arguments.
    let is_null = matches!(list, [only] if only.get() == "null");
    ensure!(
        list.len() == function.parameters.len() || is_null && function.parameters.is_empty(),
        "`{function}` cannot take `{}`",
        excerpt(&format!("[{}]", list.iter().format(",")))
    );
    let mut arguments = Vec::new();
    for (json, parameter) in list.iter().zip(&function.parameters) {
        let argument = Value::from_json(json, &parameter.kind);
        arguments.push(argument.with_context(|| format!("argument `{}`", parameter.name))?);
    }
    Ok(arguments)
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
            (r#"["Counter","addTo"] [[],[1,2]]"#, "call 2 (`addTo`): `add_to(n: i32)` cannot take"),
            (r#"["Counter","addTo"] [[],[0.5]]"#, "call 2 (`addTo`): argument `n`: wanted i32"),
            (r#"["Counter"] [[]] 1"#, "something is left over"),
        ] {
            let error = format!("{:#}", parse_calls(input.as_bytes(), &counter).unwrap_err());
            assert!(error.starts_with(wanted), "{input} gave {error}");
        }
    }
}
