//! What a page's sentences say about which answers are right.

use crate::function::order::AnyOrder;
use crate::function::signature::Signature;
use itertools::Itertools;

// Phrases are in lower case and have no spaces, since Chinese pages space them at will.
#[rustfmt::skip]
const ANY_ORDER: &[&str] = &[
    "anyorder", "arbitraryorder", "任意顺序", "任何顺序", "顺序不限", "不限顺序", "顺序无关紧要", "顺序并不重要",
    "顺序不重要", "顺序任意", "无顺序要求", "不要求按顺序", "不要求按特定顺序",
    "不考虑答案输出的顺序", "不考虑输出结果的顺序",
];
const NOT_MATTER: &[&str] = &["doesnotmatter", "doesn'tmatter", "notimportant"];
/// Without one of these, it is the problem's own steps that have no order.
const ABOUT_ANSWER: &[&str] = &["return", "answer", "output", "返回", "答案", "输出", "结果"];
/// Only some orders are right after "in any order that satisfies this". And steps that give the
/// same result in any order leave the result's own order fixed.
const EXCEPTIONS: &[&str] =
    &["orderthatsatisf", "ordersuchthat", "orderaslongas", "sameresult", "相同的结果"];
/// In a list of lists, these are what the inner lists hold.
const INNER_ITEMS: &[&str] = &["theintegers", "theindices", "的整数", "的下标"];
#[rustfmt::skip]
const SEVERAL_ANSWERS: &[&str] = &[
    "returnany", "anyvalidanswer", "alsoaccepted", "alsobeaccepted", "alsoavalidanswer", "orderthatsatisf",
    "returnarandom", "returnsarandom", "randomlypick", "返回任意", "返回任何", "任意一个即可", "随机返回",
];

pub fn any_order(page: &str, signature: &Signature) -> AnyOrder {
    // In a design problem with several lists, there is no telling which of them is meant.
    let depths = signature.functions().map(|function| function.answer_type().depth());
    let Ok(depth) = depths.filter(|&depth| depth > 0).exactly_one() else { return AnyOrder::No };
    match sentences(page).find(|sentence| frees_order(sentence)) {
        Some(sentence) if depth > 1 && has_any(&sentence, INNER_ITEMS) => AnyOrder::Inner,
        Some(_) => AnyOrder::Outer,
        None => AnyOrder::No,
    }
}

/// A sentence may go on to other matters, as in "given in any order, return them sorted". So later
/// clauses do not count.
fn frees_order(sentence: &str) -> bool {
    let sentence = sentence.replace("顺序，", "顺序");
    let mut said_so_far = String::new();
    for clause in sentence.split([',', '，']) {
        said_so_far += clause;
        if has_any(clause, ANY_ORDER) || clause.contains("order") && has_any(clause, NOT_MATTER) {
            return has_any(&said_so_far, ABOUT_ANSWER) && !has_any(&sentence, EXCEPTIONS);
        }
    }
    false
}

pub fn warning(page: &str) -> Option<String> {
    let warning = "the page seems to allow several answers; only its own passes here, unless you add a `checker`";
    sentences(page).any(|sentence| has_any(&sentence, SEVERAL_ANSWERS)).then(|| warning.into())
}

/// Each in lower case, with no spaces, and with a comma for "and".
fn sentences(page: &str) -> impl Iterator<Item = String> {
    let simplify =
        |sentence: &str| sentence.to_lowercase().replace(" and ", ",").replace([' ', '*'], "");
    page.split(['.', '。', '\n']).map(simplify)
}

fn has_any(sentence: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| sentence.contains(phrase))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::function::leetcode::signature_of;

    #[test]
    fn only_a_sentence_about_the_answer_frees_its_order() {
        for (result, page, wanted) in [
            ("Vec<i32>", "Find the peaks. Return them in **any** order.", AnyOrder::Outer),
            ("Vec<Vec<i32>>", "所有的路都要，按 任意 顺序 返回。", AnyOrder::Outer),
            ("Vec<i32>", "The order of the output does not matter.", AnyOrder::Outer),
            (
                "Vec<Vec<i32>>",
                "The integers of each may be returned in any order.",
                AnyOrder::Inner,
            ),
            ("Vec<i32>", "Eat the plums in any order. Return the stones.", AnyOrder::No),
            ("Vec<i32>", "Given plums in any order, return them sorted.", AnyOrder::No),
            ("Vec<i32>", "Eat the plums in any order and return the stones.", AnyOrder::No),
            ("Vec<i32>", "Return the plums, pears and figs in any order.", AnyOrder::Outer),
            ("Vec<i32>", "Return them in any order that satisfies the rule.", AnyOrder::No),
            ("Vec<i32>", "返回所有的山峰，顺序不限。", AnyOrder::Outer),
            ("Vec<i32>", "以任意顺序收到李子，再从小到大返回。", AnyOrder::No),
            ("String", "Return the letters in any order.", AnyOrder::No),
        ] {
            let signature = signature_of(&format!("fn f(n: i32) -> {result} {{}}"));
            assert_eq!(any_order(page, &signature), wanted, "{page}");
        }
    }
}
