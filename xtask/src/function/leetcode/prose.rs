//! What a page's sentences say about which answers are right.
//!
//! A wrong guess of `any-order` would pass wrong answers, while a missed one costs a verdict that
//! names the setting. So only a plain sentence counts, and only for the answer's own items.

use crate::function::examples::Examples;
use crate::function::order::AnyOrder;
use crate::function::signature::Signature;
use itertools::Itertools;

// All phrases are as `sentences` spells them.
#[rustfmt::skip]
const ANY_ORDER: &[&str] = &[
    " in any order ", " in an arbitrary order ", " in arbitrary order ", " does not matter ", " doesn t matter ",
    " is not important ", "任意顺序", "任何顺序", "顺序不限", "不限顺序", "顺序无关紧要", "顺序并不重要", "顺序不重要",
    "顺序任意", "无顺序要求", "不考虑答案输出的顺序", "不考虑输出结果的顺序",
];
const RETURNING: &[&str] = &["返回", "输出"];
const ABOUT_ANSWER: &[&str] =
    &[" return", " answer", " output", " result", "返回", "答案", "输出", "结果"];
/// With one of these, the order may be that of the input, or of the problem's own steps.
#[rustfmt::skip]
const OTHER_MATTERS: &[&str] = &[
    " can ", " may ", " could ", " is ", " are ", " if ", " when ", " after ", " by ", " to ", "ing ", " not ",
    " given ", " input ", " where ", " sorted ", "使得", "满足", "只要", "相同", "排序", "给出", "给定", "操作",
];
/// In a list of lists, the sentence must have one of these, and none of the next.
#[rustfmt::skip]
const OUTER_ITEMS: &[&str] = &[
    " the answer ", " the result ", " the output ", " the solution ", " all ", " every ",
    " combinations ", " permutations ", " subsets ", " paths ", "答案", "结果", "所有", "全部",
];
#[rustfmt::skip]
const INNER_ITEMS: &[&str] = &[
    " each ", " within ", " inside ", " inner ", " in every ", " of every ", " lists ", " integers ", " indices ",
    " elements ", " values ", " numbers ", " items ", "每", "各", "内", "列表中", "整数", "下标", "元素",
];
/// As in "`answer[i]` is the answer to query i".
const INDEXED_ANSWER: &[&str] = &["answer[", "ans[", "result[", "res["];
#[rustfmt::skip]
const SEVERAL_ANSWERS: &[&str] = &[
    " return any ", " any valid answer ", " also accepted ", " also be accepted ", " also a valid answer ",
    " order that satisf", " a random ", " randomly pick", "返回任意", "返回任何", "任意一个即可", "随机返回",
];

/// With no cases yet.
pub fn read(page: &str, signature: &Signature) -> Examples {
    let (mut examples, sentences) = (Examples::default(), sentences(page));
    let says = |phrases| sentences.iter().any(|sentence| has_any(sentence, phrases));
    let depths = signature.functions().map(|function| function.answer_type().depth());
    let depths = depths.filter(|&depth| depth > 0).collect_vec();
    // In a design problem with several lists, there is no telling which of them is meant.
    if let [depth] = depths[..]
        && !has_any(page, INDEXED_ANSWER)
        && sentences.iter().any(|sentence| frees_order(sentence, depth))
    {
        examples.any_order = AnyOrder::Outer;
    } else if !depths.is_empty() && says(ANY_ORDER) {
        let warning =
            "the page leaves some order free; if it is the answer's, set `any-order = true`";
        examples.warnings.push(warning.into());
    }
    let warning = "the page seems to allow several answers; only its own passes here, unless you add a `checker`";
    examples.warnings.extend(says(SEVERAL_ANSWERS).then(|| warning.into()));
    examples
}

fn frees_order(sentence: &str, depth: usize) -> bool {
    // What stands before "return" tells what is given.
    let claim = sentence.find(" return ").map_or(sentence, |start| &sentence[start..]);
    let Some((before, after)) = ANY_ORDER.iter().find_map(|phrase| claim.split_once(phrase)) else {
        return false;
    };
    let subject = format!("{before} {after}").replace(" can be ", " ").replace(" may be ", " ");
    (after.is_empty() || RETURNING.iter().any(|word| after.starts_with(word)))
        && has_any(sentence, &[" order ", "顺序"])
        && has_any(claim, ABOUT_ANSWER)
        && !has_any(&subject, OTHER_MATTERS)
        && !has_any(sentence, &[" not return ", " cannot ", " t return ", "不能", "不可"])
        && (depth == 1 || has_any(sentence, OUTER_ITEMS) && !has_any(&subject, INNER_ITEMS))
}

/// In lower case and without punctuation. An English word has one space on either side, and a
/// Chinese one none, since pages space those at will.
fn sentences(page: &str) -> Vec<String> {
    let simplify = |sentence: &str| {
        let words =
            sentence.split(|next: char| !next.is_alphanumeric()).filter(|word| !word.is_empty());
        let spaced =
            words.map(|word| if word.is_ascii() { format!(" {word} ") } else { word.into() });
        spaced.collect::<String>().replace("  ", " ").to_lowercase()
    };
    page.split(['.', '。', ';', '；', '\n']).map(simplify).collect()
}

fn has_any(sentence: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| sentence.contains(phrase))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::function::leetcode::signature_of;

    fn read_for(result: &str, page: &str) -> Examples {
        read(page, &signature_of(&format!("fn f(n: i32) -> {result} {{}}")))
    }

    #[test]
    fn a_plain_sentence_frees_the_answers_own_items() {
        for (result, page) in [
            ("Vec<i32>", "Find the peaks. Return them in **any** order."),
            ("Vec<i32>", "The order of the output does not matter."),
            ("Vec<i32>", "Return the plums, pears and figs in any order."),
            ("Vec<i32>", "The integers may be returned in any order."),
            ("Vec<i32>", "返回所有的山峰，顺序不限。"),
            ("Vec<Vec<i32>>", "You can return the answer in any order."),
            ("Vec<Vec<i32>>", "Given some integers, return all their permutations in any order."),
            ("Vec<Vec<i32>>", "所有的路都要，按 任意 顺序 返回。"),
        ] {
            assert_eq!(read_for(result, page).any_order, AnyOrder::Outer, "{page}");
        }
    }

    #[test]
    fn any_other_gives_only_a_warning() {
        for (result, page) in [
            ("Vec<i32>", "Eat the plums in any order. Return the stones."),
            ("Vec<i32>", "Given plums in any order, return them sorted."),
            ("Vec<i32>", "Eat the plums in any order and return the stones."),
            ("Vec<i32>", "Return them in any order that satisfies the rule."),
            ("Vec<i32>", "Return the daily totals if you can eat the plums in any order."),
            ("Vec<i32>", "Return the costs of visiting the towns in any order."),
            ("Vec<i32>", "Return the ranks, the plums are given in any order."),
            ("Vec<i32>", "Do not return them in any order."),
            ("Vec<i32>", "answer[i] is the cost of day i. Return the plums in any order."),
            ("Vec<i32>", "以任意顺序收到李子，再从小到大返回。"),
            ("Vec<Vec<i32>>", "Return every permutation of the integers, in any order."),
            ("Vec<Vec<i32>>", "Return winners and losers. The names may be returned in any order."),
            ("Vec<Vec<i32>>", "The values in each row of the answer can be in any order."),
            ("Vec<Vec<i32>>", "答案列表中的整数可以按任意顺序返回。"),
        ] {
            let Examples { any_order, warnings, .. } = read_for(result, page);
            assert_eq!(any_order, AnyOrder::No, "{page}");
            assert!(warnings[0].contains("`any-order = true`"), "{page}");
        }
        assert_eq!(read_for("String", "Return the letters in any order.").any_order, AnyOrder::No);
    }
}
