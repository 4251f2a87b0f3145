//! Lets the kit of a function problem work with values, and not with their JSON.
//!
//! It needs this crate's `function` feature.
//!
//! ```no_run
//! use judge_kit::{function, Choices, Kit};
//!
//! fn reference(numbers: Vec<i32>, factor: i32) -> i32 {
//!     numbers.iter().map(|number| number * factor).sum()
//! }
//!
//! fn generate(choices: &mut Choices) -> (Vec<i32>, i32) {
//!     let length = choices.size(0..=100_000);
//!     ((0..length).map(|_| choices.int(-9..=9)).collect(), choices.int(1..=5))
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Kit::new()
//!         .reference(|input, output| function::answer(input, output, |(a, b)| reference(a, b)))
//!         .generator(|choices, input| function::write_arguments(input, generate(choices)))
//!         .run()
//! }
//! ```

use crate::Choices;
use judge_io::{Reader, Result, Writer};
use serde::de::DeserializeOwned;
use serde::Serialize;
use serde_json::{Deserializer, Value};

/// Reads a case's arguments as a tuple, and writes what `function` returns for them.
///
/// # Panics
/// If the input does not fit the tuple, which is a fault of the generator that wrote it.
pub fn answer<Arguments: DeserializeOwned, Answer: Serialize>(
    input: &mut Reader,
    output: &mut Writer,
    function: impl FnOnce(Arguments) -> Answer,
) -> Result<()> {
    let text = input.lines().collect::<Result<Vec<String>>>()?.join("\n");
    let values: serde_json::Result<Vec<Value>> =
        Deserializer::from_str(&text).into_iter().collect();
    match values.and_then(|values| serde_json::from_value(Value::Array(values))) {
        Ok(arguments) => output.line(to_json(function(arguments)).to_string()),
        Err(error) => panic!("the input does not fit the function's parameters: {error}"),
    }
    Ok(())
}

/// Writes a tuple of arguments as a case's input. One argument is the tuple `(value,)`.
///
/// # Panics
/// If `arguments` is not a tuple.
pub fn write_arguments(input: &mut Writer, arguments: impl Serialize) {
    for value in to_list(arguments) {
        input.line(value.to_string());
    }
}

/// A binary tree of random shape that has `values` in level order, as LeetCode writes one.
pub fn binary_tree(choices: &mut Choices, values: Vec<i32>) -> Vec<Option<i32>> {
    let (mut places, mut free_places) = (Vec::new(), 1);
    for value in values {
        // The last free place must be filled, or the tree would end there. With values at the top
        // it is a path, and at the bottom a complete tree.
        while free_places > 1 && choices.int(1..=3) == 3 {
            places.push(None);
            free_places -= 1;
        }
        places.push(Some(value));
        free_places += 1;
    }
    places
}

/// For generating an argument of LeetCode's type of this name.
#[derive(Clone, Debug)]
pub enum NestedInteger {
    /// A single integer.
    Int(i32),
    /// A list, which may be empty.
    List(Vec<NestedInteger>),
}

impl Serialize for NestedInteger {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Int(number) => number.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
        }
    }
}

/// A case of a LeetCode design problem. Each call's arguments are a tuple, or `()` for none.
#[derive(Clone, Debug)]
pub struct Calls {
    names: Vec<String>,
    arguments: Vec<Vec<Value>>,
}

impl Calls {
    /// Starts with the call of the constructor, which goes by its struct's name.
    pub fn new(name: &str, arguments: impl Serialize) -> Self {
        Self { names: vec![name.into()], arguments: vec![to_list(arguments)] }
    }

    /// Adds a call of a method.
    pub fn add(&mut self, name: &str, arguments: impl Serialize) {
        self.names.push(name.into());
        self.arguments.push(to_list(arguments));
    }

    /// Writes them as a case's input.
    pub fn write(&self, input: &mut Writer) {
        write_arguments(input, (&self.names, &self.arguments));
    }
}

fn to_list(arguments: impl Serialize) -> Vec<Value> {
    match to_json(arguments) {
        Value::Array(values) => values,
        Value::Null => Vec::new(),
        _ => panic!("the arguments must be a tuple"),
    }
}

fn to_json(value: impl Serialize) -> Value {
    serde_json::to_value(value).expect("a function problem's types can all be written as JSON")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_node_of_a_tree_has_a_parent() {
        let mut gaps = 0;
        for seed in 0..50 {
            let tree = binary_tree(&mut Choices::from_seed(seed), (0..9).collect());
            assert!(tree.iter().flatten().copied().eq(0..9));
            // The first `n` nodes have places up to `2 * n` for their children.
            for (place, node) in tree.iter().enumerate() {
                assert!(node.map_or(true, |earlier_nodes| place <= 2 * earlier_nodes as usize));
            }
            gaps += tree.len() - 9;
        }
        assert!(gaps > 0);
    }
}
