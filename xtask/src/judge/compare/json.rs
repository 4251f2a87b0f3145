//! Compares a function's answers as values, however their JSON is spelled.

use super::words::{TextRules, WordMatch};
use crate::function::{AnyOrder, Calls, Form, Signature, Value, excerpt};
use anyhow::{Context, Result};

#[derive(Clone, Debug)]
pub struct JsonRules {
    pub signature: Signature,
    pub any_order: AnyOrder,
    /// Its `tolerance` applies to each `f64`, and its `ignore_case` to each `String`.
    pub text: TextRules,
}

/// The first place at which two values differ.
#[derive(Debug)]
struct Difference<'a> {
    /// The indices that lead there, innermost first.
    indices: Vec<usize>,
    expected: Option<&'a Value>,
    actual: Option<&'a Value>,
}

impl JsonRules {
    /// What is wrong with `actual`. An error is a fault of `input` or `expected`.
    pub fn difference(
        &self,
        input: &[u8],
        expected: &[u8],
        actual: &[u8],
    ) -> Result<Option<String>> {
        let calls = Calls::parse(input, &self.signature)?;
        let expected = calls
            .parse_answers(expected)
            .context("the expected answer does not fit the function")?;
        let actual = match calls.parse_answers(actual) {
            Ok(actual) => actual,
            Err(error) => {
                return Ok(Some(format!("the answer is no JSON value of its type: {error:#}")));
            }
        };
        for (index, (expected, actual)) in expected.iter().zip(&actual).enumerate() {
            let difference_under = |order| {
                let [expected, actual] =
                    [expected, actual].map(|answer| calls.sorted(index, answer, order));
                self.first_difference(&expected, &actual).map(|found| self.describe(&found))
            };
            let Some(difference) = difference_under(self.any_order) else { continue };
            let is_enough = |order: &AnyOrder| difference_under(*order).is_none();
            let advice = AnyOrder::CHOICES.into_iter().skip(1).find(is_enough).map(|order| {
                format!(
                    "only the order differs; if the problem allows that, set `any-order = {}`",
                    order.toml()
                )
            });
            let call = (self.signature.form != Form::Free)
                .then(|| calls.describe(index, expected, actual));
            let sorting = if self.any_order == AnyOrder::No { "" } else { "with both sorted, " };
            let lines = call.into_iter().chain([format!("{sorting}{difference}")]).chain(advice);
            let details = lines.collect::<Vec<_>>().join("\n");
            return Ok(Some(details));
        }
        Ok(None)
    }

    fn first_difference<'a>(
        &self,
        expected: &'a Value,
        actual: &'a Value,
    ) -> Option<Difference<'a>> {
        let (Value::List(expected), Value::List(actual)) = (expected, actual) else {
            let (indices, agree) = (Vec::new(), self.agree(expected, actual));
            return (!agree).then_some(Difference {
                indices,
                expected: Some(expected),
                actual: Some(actual),
            });
        };
        for index in 0..expected.len().max(actual.len()) {
            let found = match (expected.get(index), actual.get(index)) {
                (Some(expected), Some(actual)) => self.first_difference(expected, actual),
                (expected, actual) => Some(Difference { indices: Vec::new(), expected, actual }),
            };
            if let Some(mut difference) = found {
                difference.indices.push(index);
                return Some(difference);
            }
        }
        None
    }

    fn agree(&self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            _ if expected == actual => true,
            (Value::Float(_), Value::Float(_)) => {
                let [expected, actual] = [expected, actual].map(Value::to_string);
                self.text.match_words(expected.as_bytes(), actual.as_bytes())
                    != WordMatch::Different
            }
            (Value::Text(expected), Value::Text(actual)) => {
                self.text.ignore_case && expected.eq_ignore_ascii_case(actual)
            }
            _ => false,
        }
    }

    fn describe(&self, difference: &Difference) -> String {
        let show = |value: Option<&Value>| {
            value.map_or("(no more items)".into(), |value| excerpt(&value.to_string()))
        };
        let place: String =
            difference.indices.iter().rev().map(|index| format!("[{index}]")).collect();
        let (expected, actual) = (show(difference.expected), show(difference.actual));
        let mut text = format!("answer{place} is {actual}, expected {expected}");
        match (difference.expected, difference.actual) {
            (Some(Value::Float(_)), Some(_)) if self.text.tolerance.is_none() => {
                text +=
                    "\nif the problem allows an error, set `tolerance` in the solver's metadata";
            }
            (Some(Value::Text(expected)), Some(Value::Text(actual))) => {
                let same =
                    expected.chars().zip(actual.chars()).take_while(|(one, other)| one == other);
                text += &format!("\nthey first differ at character {}", same.count() + 1);
            }
            _ => {}
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::function::leetcode::signature_of;
    use crate::function::parse_signature;

    fn compare(kind: &str, tolerance: Option<f64>, expected: &str, actual: &str) -> Option<String> {
        let signature = parse_signature(&format!("fn f(n: i32) -> {kind}")).unwrap();
        let tolerance = tolerance.map(crate::judge::Tolerance::either);
        let text = TextRules { tolerance, ..TextRules::DEFAULT };
        let rules = JsonRules { signature, any_order: AnyOrder::No, text };
        let difference = rules.difference(b"0", expected.as_bytes(), actual.as_bytes());
        let text = difference.unwrap_or_else(|error| Some(format!("error: {error}")))?;
        text.lines().next().map(String::from)
    }

    #[test]
    fn spelling_does_not_count() {
        for (kind, expected, actual) in [
            ("Vec<Vec<i32>>", "[\n  [1, 2.0],\n  []\n]\n", "[[1,2],[]]"),
            ("Vec<f64>", "[1, 0.1, -0, 1e-7]", "[1.0, 0.10000000000000001, 0, 0.0000001]"),
            ("String", r#""\uD55C\/""#, r#""한/""#),
        ] {
            assert_eq!(compare(kind, None, expected, actual), None);
        }
    }

    #[test]
    fn the_first_difference_is_named() {
        for (kind, expected, actual, wanted) in [
            ("Vec<Vec<i32>>", "[[1], [2, 3]]", "[[1], [2, 4]]", "answer[1][1] is 4, expected 3"),
            ("Vec<bool>", "[true]", "[]", "answer[0] is (no more items), expected true"),
            ("String", r#""a b""#, r#""a  b""#, r#"answer is "a  b", expected "a b""#),
            ("i64", "9007199254740993", "9007199254740992", "answer is 9007199254740992, exp"),
            ("f64", "0.3", "0.30000000000000004", "answer is 0.30000000000000004, expected 0.3"),
            ("f64", "1", "NaN", "the answer is no JSON value of its type: wanted f64, found `NaN`"),
            ("i32", "1", "1\n1", "the answer is no JSON value"),
            ("i32", "", "", "error: the expected answer does not fit"),
        ] {
            let difference = compare(kind, None, expected, actual).unwrap();
            assert!(difference.starts_with(wanted), "{difference}");
        }
    }

    fn compare_calls(
        code: &str,
        any_order: AnyOrder,
        [input, expected, actual]: [&str; 3],
    ) -> Option<String> {
        let rules =
            JsonRules { signature: signature_of(code), any_order, text: TextRules::DEFAULT };
        rules.difference(input.as_bytes(), expected.as_bytes(), actual.as_bytes()).unwrap()
    }

    #[test]
    fn any_order_frees_only_the_lists_that_it_names() {
        use AnyOrder::*;
        for (actual, passes_under) in [
            ("[[3],[1,2],[3]]", &[Outer, All][..]),
            ("[[2,1],[3],[3]]", &[Inner, All]),
            ("[[3],[3],[2,1]]", &[All]),
            ("[[1,2],[1,2],[3]]", &[]),
            ("[[1,3],[2],[3]]", &[]),
        ] {
            for order in AnyOrder::CHOICES {
                let files = ["0", "[[1,2],[3],[3]]", actual];
                let found = compare_calls("fn f(n: i32) -> Vec<Vec<i32>> {}", order, files);
                assert_eq!(found.is_none(), passes_under.contains(&order), "{actual} {order:?}");
            }
        }
        let lists = "fn f(n: i32) -> Vec<Option<Box<ListNode>>> {}";
        assert!(compare_calls(lists, All, ["0", "[[1,2]]", "[[2,1]]"]).is_some());
    }

    #[test]
    fn calls_keep_their_order_and_the_wrong_one_is_shown() {
        let code =
            "struct Bag; impl Bag { fn new() -> Self {} fn take(&self, n: i32) -> Vec<i32> {} }";
        let input = r#"["Bag","take","take"] [[],[1],[2]]"#;
        let compare =
            |actual| compare_calls(code, AnyOrder::All, [input, "[null,[7],[8,9]]", actual]);
        assert_eq!(compare("[null,[7],[9,8]]"), None);
        let details = compare("[null,[8,9],[7]]").unwrap();
        assert!(details.starts_with("take(n = 1), call 2 of 3\noutput    [8,9]\nexpected  [7]\n"));
    }

    #[test]
    fn a_tolerance_is_for_floats_alone() {
        assert_eq!(compare("Vec<f64>", Some(1e-6), "[0.333333]", "[0.3333333333]"), None);
        assert!(compare("f64", Some(1e-6), "0.33333", "0.3333333333").is_some());
        assert!(compare("i32", Some(1e-6), "10000000", "10000001").is_some());
        assert!(compare("String", Some(1e-6), "\"1\"", "\"1.0\"").is_some());
    }
}
