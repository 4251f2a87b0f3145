//! Commas between thousands, as in `12,500`. In a list they look like those between items.

use crate::function::types::Type;
use crate::function::value::excerpt;
use anyhow::{Result, bail};
use itertools::Itertools;

pub fn remove_commas(cell: &str, kind: &Type) -> Result<String> {
    match kind {
        _ if !matches!(kind.element(), Type::I32 | Type::I64 | Type::F64) => Ok(cell.into()),
        Type::Vec(_) => remove_from_list(cell),
        _ if is_grouped_number(cell) => Ok(cell.replace(',', "")),
        _ => Ok(cell.into()),
    }
}

/// Such as `-12,500.5`.
pub fn is_grouped_number(text: &str) -> bool {
    let whole_part = text.trim_start_matches(['-', '−', '+']).split('.').next().unwrap_or_default();
    let Some((first, others)) = whole_part.split_once(',') else { return false };
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && others.split(',').all(|group| group.len() == 3 && is_digits(group))
}

/// A comma with a space after it parts items. One without parts thousands only if some group, such
/// as `000`, can be no item.
fn remove_from_list(list: &str) -> Result<String> {
    let words = words_with_commas(list);
    let are_all_grouped = words.iter().all(|word| is_grouped_number(word));
    let inner_lists = list.split(['[', ']']).map(|items| items.trim_matches([',', ' ']));
    let spaced_lists = inner_lists.filter(|items| items.contains(", ")).collect_vec();

    if !words.iter().any(|word| has_zero_padded_group(word)) {
        let mixes_commas = spaced_lists.iter().any(|items| !words_with_commas(items).is_empty());
        if !are_all_grouped || !mixes_commas || has_thousands_without_comma(list) {
            return Ok(list.into());
        }
    } else if are_all_grouped {
        // `[1,000]` has one reading, and `[1,000,200]` two.
        let has_one_comma = |word: &&str| word.matches(',').count() == 1;
        if !spaced_lists.is_empty() || words.iter().all(has_one_comma) {
            return Ok(list.split_inclusive([' ', '[', ']']).map(without_inner_commas).collect());
        }
    }
    bail!(
        "in `{}` a comma may part either items or thousands; \
         remove those between thousands, and put a space after the others",
        excerpt(list)
    )
}

/// Such as the `12,500` in `[12,500, 300]`.
fn words_with_commas(list: &str) -> Vec<&str> {
    let words = list.split([' ', '[', ']']).map(|word| word.trim_matches(','));
    words.filter(|word| word.contains(',')).collect()
}

fn has_zero_padded_group(word: &str) -> bool {
    let mut groups = word.split(',').skip(1);
    groups.any(|group| group.len() > 1 && group.starts_with('0') && !group.contains('.'))
}

/// A page that writes `5000` does not write `12,500`.
fn has_thousands_without_comma(list: &str) -> bool {
    let numbers = list.split(|character: char| !character.is_ascii_digit() && character != '.');
    numbers.filter_map(|number| number.split('.').next()).any(|whole_part| whole_part.len() > 3)
}

/// `12,500, ` becomes `12500, `.
fn without_inner_commas(piece: &str) -> String {
    let number = piece.trim_end_matches([' ', '[', ']', ',']);
    number.replace(',', "") + &piece[number.len()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_go_only_where_that_is_sure() {
        let list = Type::Vec(Type::I32.into());
        for (kind, cell, wanted) in [
            (&Type::I64, "-1,234,567", Some("-1234567")),
            (&Type::F64, "1,000.5", Some("1000.5")),
            (&Type::I32, "1,00", Some("1,00")),
            (&Type::String, "1,000", Some("1,000")),
            (&list, "[[1,000, 12,500], [7]]", Some("[[1000, 12500], [7]]")),
            (&list, "[[100,200], [300,400]]", Some("[[100,200], [300,400]]")),
            (&list, "[1,2, 3]", Some("[1,2, 3]")),
            (&list, "[[1,000], [2,500]]", Some("[[1000], [2500]]")),
            (&list, "[5000, 10,600]", Some("[5000, 10,600]")),
            (&list, "[[1,100], [2, 3]]", Some("[[1,100], [2, 3]]")),
            (&list, "[12,500, 300]", None),
            (&list, "[1,000,200]", None),
            (&list, "[1,000,5, 6]", None),
        ] {
            assert_eq!(remove_commas(cell, kind).ok().as_deref(), wanted, "{cell}");
        }
    }
}
