//! Compares a function's answers as values, however their JSON is spelled.

use super::words::TextRules;
use crate::function::{AnyOrder, Calls, Signature, Value};
use crate::system::excerpt;
use anyhow::{Context, Result};

#[derive(Clone, Debug)]
pub struct JsonRules {
    pub signature: Signature,
    pub any_order: AnyOrder,
    /// Its `tolerance` applies to each `f64`, and its `ignore_case` to each `String`.
    pub text: TextRules,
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
                let sorted = |answer| calls.sorted(index, answer, order);
                self.first_difference(Some(&sorted(expected)), Some(&sorted(actual)))
            };
            let Some(difference) = difference_under(self.any_order) else { continue };
            let call = calls.describe(index, expected, actual);
            let sorting = if self.any_order == AnyOrder::No { "" } else { "with both sorted, " };
            let mut details = format!("{call}\n{sorting}answer{difference}");
            let mut looser = AnyOrder::CHOICES.into_iter().skip(1);
            if let Some(order) = looser.find(|order| difference_under(*order).is_none()) {
                details += &format!(
                    "\nonly the order differs; if the problem allows that, set `any-order = {}`",
                    order.toml()
                );
            }
            return Ok(Some(details));
        }
        Ok(None)
    }

    /// Such as `[1][0] is 4, expected 3`. `None` stands for an item past the end of its list.
    fn first_difference(&self, expected: Option<&Value>, actual: Option<&Value>) -> Option<String> {
        let remark = match (expected, actual) {
            _ if expected == actual => return None,
            (Some(Value::List(expected)), Some(Value::List(actual))) => {
                return (0..expected.len().max(actual.len())).find_map(|index| {
                    let difference =
                        self.first_difference(expected.get(index), actual.get(index))?;
                    Some(format!("[{index}]{difference}"))
                });
            }
            (Some(Value::Float(_)), Some(_)) if self.text.tolerance.is_none() => {
                "\nif the problem allows an error, set `tolerance` in the solver's metadata".into()
            }
            (Some(Value::Float(expected)), Some(Value::Float(actual))) => {
                if self.text.tolerance.is_some_and(|error| error.allows(*expected, *actual)) {
                    return None;
                }
                String::new()
            }
            (Some(Value::Text(expected)), Some(Value::Text(actual))) => {
                if self.text.ignore_case && expected.eq_ignore_ascii_case(actual) {
                    return None;
                }
                let same = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b);
                format!("\nthey first differ at character {}", same.count() + 1)
            }
            _ => String::new(),
        };
        let show = |value: Option<&Value>| value.map_or("(no more items)".into(), excerpt::brief);
        Some(format!(" is {}, expected {}{remark}", show(actual), show(expected)))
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
        text.lines().nth(3).or(text.lines().next()).map(String::from)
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
