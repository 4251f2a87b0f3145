//! Commas between thousands, as in `12,500`. In a list they look like those between items.

use crate::function::types::Type;
use crate::system::excerpt;
use anyhow::{Result, ensure};
use itertools::Itertools;

/// A comma with a space after it parts items. In a list that has those too, one without parts
/// thousands only if some group, such as `000`, can be no item.
pub fn remove_commas(cell: &str, kind: &Type) -> Result<String> {
    if !matches!(kind.element(), Type::I32 | Type::I64 | Type::F64) {
        return Ok(cell.into());
    }
    let items = cell.split(", ").map(|item| item.trim_matches(['[', ']', ' ']));
    let (grouped, others): (Vec<_>, Vec<_>) = items.partition(|item| is_grouped_number(item));
    let has_zero_group = grouped.iter().any(|item| item.contains(",0"));
    let has_spaced_list =
        cell.split(['[', ']']).any(|list| list.trim_matches([',', ' ']).contains(", "));
    let is_sure = has_zero_group
        && !others.iter().any(|item| item.contains(','))
        && (has_spaced_list || grouped.iter().all(|item| item.matches(',').count() == 1));
    if is_sure || kind.depth() == 0 && others.is_empty() {
        return Ok(cell.split(", ").map(|item| item.replace(',', "")).join(", "));
    }
    let mixes_commas = |list: &str| list.contains(", ") && list.split(", ").any(is_grouped_number);
    ensure!(
        !has_zero_group && !cell.split(['[', ']']).any(mixes_commas),
        "in `{}` a comma may part either items or thousands; \
         remove those between thousands, and put a space after the others",
        excerpt::brief(cell)
    );
    Ok(cell.into())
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
            (&list, "[5000, 10,600]", None),
            (&list, "[[1,100], [2, 3]]", Some("[[1,100], [2, 3]]")),
            (&list, "[12,500, 300]", None),
            (&list, "[1,000,200]", None),
        ] {
            assert_eq!(remove_commas(cell, kind).ok().as_deref(), wanted, "{cell}");
        }
    }
}
