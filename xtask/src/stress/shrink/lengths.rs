//! Passes for a choice that is a length: of a list, of a side of a grid, or of a tree.
//!
//! Lowering a length only ever drops the last elements. To drop others, their choices must be cut
//! out in the same step. Here the list `7 8 9` loses its first element:
//!
//! ```text
//! 3 7 8 9  ->  2 8 9
//! ```
//!
//! The record does not say which choices make an element, so the usual layouts are tried.

use super::shrinker::{Shrinker, Stop};

/// How many fresh inputs are tried for each small length.
const REDRAWS: u64 = 4;
/// The elements begin within so many choices after their length.
const LONGEST_HEADER: usize = 12;
/// How many choices an element usually takes.
const COMMON_WIDTHS: [usize; 4] = [1, 2, 3, 4];
/// A number takes one choice, or two if it has a sign.
const CELL_WIDTHS: [usize; 2] = [1, 2];

/// Most faults show on small inputs too. So this tries small values for one choice, and draws all
/// the later ones afresh: the old ones may mean nothing under a smaller length.
pub fn redraw_with_small_length(shrinker: &mut Shrinker, index: usize) -> Result<(), Stop> {
    if elements_at(shrinker, index)?.is_none() {
        return Ok(());
    }
    let mut length = 0;
    while length < shrinker.choice(index) / 2 {
        let start = [&shrinker.choices()[..index], &[length]].concat();
        for seed in 0..REDRAWS {
            if shrinker.attempt_with_rest(&start, Some(length.wrapping_mul(REDRAWS) ^ seed))? {
                return Ok(());
            }
        }
        length += 1 + length / 2;
    }
    Ok(())
}

/// For each length among the first `most_choices`, removes half of its elements at a time, then a
/// quarter, and so on down to one.
pub fn remove_elements(shrinker: &mut Shrinker, most_choices: usize) -> Result<(), Stop> {
    let mut index = 0;
    while index < shrinker.len().min(most_choices) {
        let mut count = shrinker.choice(index).div_ceil(2).min(shrinker.len() as u64) as usize;
        while count > 0
            && let Some(elements) = elements_at(shrinker, index)?
        {
            elements.remove(shrinker, count)?;
            count = if count > 1 { count.div_ceil(2) } else { 0 };
        }
        index += 1;
    }
    Ok(())
}

/// What the choice at `length_index` counts.
#[derive(Clone, Copy, Debug)]
struct Elements {
    length_index: usize,
    /// How many choices fewer the generator makes for one element fewer, if that could be told.
    width: Option<usize>,
}

/// `None` unless the choice is a length: the generator makes fewer choices when it is 0.
fn elements_at(shrinker: &mut Shrinker, length_index: usize) -> Result<Option<Elements>, Stop> {
    let Some(one_less) = shrinker.choice(length_index).checked_sub(1) else { return Ok(None) };
    let is_length = match choices_saved(shrinker, length_index, 0)? {
        Some(saved) => saved > 0,
        // It wants more: a later length was misread, or a loop rejects the 0 as a repeated value.
        None => length_index < LONGEST_HEADER,
    };
    if !is_length {
        return Ok(None);
    }
    let width = choices_saved(shrinker, length_index, one_less)?.filter(|&width| width > 0);
    Ok(Some(Elements { length_index, width }))
}

/// How many choices fewer the generator makes with `value` at `index`. `None` if it fails.
fn choices_saved(shrinker: &mut Shrinker, index: usize, value: u64) -> Result<Option<usize>, Stop> {
    let mut choices = shrinker.choices().to_vec();
    choices[index] = value;
    let generated = shrinker.replay(&choices, None)?;
    Ok(generated.map(|generated| choices.len().saturating_sub(generated.choices.len())))
}

impl Elements {
    fn remove(self, shrinker: &mut Shrinker, count: usize) -> Result<(), Stop> {
        let improvements = shrinker.improvements();
        if let Some(width) = self.width {
            self.remove_neighbours(shrinker, count, width)?;
            for cell_width in CELL_WIDTHS.into_iter().filter(|&cell| width.is_multiple_of(cell)) {
                self.remove_columns(shrinker, count, width / cell_width, cell_width)?;
            }
        }
        if count == 1 && self.width == Some(1) {
            self.carry_lowest_over(shrinker)?;
        }
        // If another length follows the list, it was misread when the width was measured.
        for width in COMMON_WIDTHS {
            if shrinker.improvements() == improvements && Some(width) != self.width {
                self.remove_neighbours(shrinker, count, width)?;
            }
        }
        Ok(())
    }

    /// A choice of 0 often stands for 1, which a sum that only just overflows cannot spare. So this
    /// adds it to the next element.
    fn carry_lowest_over(self, shrinker: &mut Shrinker) -> Result<(), Stop> {
        let first = self.length_index + 1;
        if first + 1 < shrinker.len() && shrinker.choice(first) == 0 {
            shrinker.attempt_edit(|choices| {
                choices[self.length_index] = choices[self.length_index].saturating_sub(1);
                choices.remove(first);
                choices[first] = choices[first].saturating_add(1);
            })?;
        }
        Ok(())
    }

    /// Elements that follow one another, such as a list's numbers or a grid's rows.
    fn remove_neighbours(
        self,
        shrinker: &mut Shrinker,
        count: usize,
        width: usize,
    ) -> Result<(), Stop> {
        let run_length = count.saturating_mul(width);
        let mut start = self.length_index + 1;
        while run_length <= shrinker.len().saturating_sub(start) {
            let run = start..start + run_length;
            if !self.attempt_without(shrinker, count, |index| run.contains(&index))? {
                start += if count == 1 && width <= LONGEST_HEADER { 1 } else { run_length };
            }
        }
        Ok(())
    }

    /// Columns of a grid at the end of the record. Lists of one length are such a grid too.
    fn remove_columns(
        self,
        shrinker: &mut Shrinker,
        count: usize,
        rows: usize,
        cell_width: usize,
    ) -> Result<(), Stop> {
        if rows < 2 {
            return Ok(());
        }
        for grid_start in self.length_index + 1..=self.length_index + LONGEST_HEADER {
            let mut first_column = 0;
            while let Some(columns) = columns_from(shrinker, grid_start, rows * cell_width)
                && first_column + count <= columns
            {
                let removed = first_column..first_column + count;
                let is_removed = |index: usize| {
                    index >= grid_start
                        && removed.contains(&((index - grid_start) / cell_width % columns))
                };
                if !self.attempt_without(shrinker, count, is_removed)? {
                    first_column += count;
                }
            }
        }
        Ok(())
    }

    /// Lowers the length by `count`, and cuts out the choices at some later indices. Returns
    /// whether that made the best list shorter.
    fn attempt_without(
        self,
        shrinker: &mut Shrinker,
        count: usize,
        is_removed: impl Fn(usize) -> bool,
    ) -> Result<bool, Stop> {
        let Some(length) = shrinker.choice(self.length_index).checked_sub(count as u64) else {
            return Ok(false);
        };
        let kept = (0..shrinker.len()).filter(|&index| !is_removed(index));
        let mut choices: Vec<u64> = kept.map(|index| shrinker.choice(index)).collect();
        choices[self.length_index] = length;
        let len_before = shrinker.len();
        Ok(shrinker.attempt(choices)? && shrinker.len() < len_before)
    }
}

/// How many columns there are if the choices from `start` on are a grid.
fn columns_from(shrinker: &Shrinker, start: usize, choices_per_column: usize) -> Option<usize> {
    let choices = shrinker.len().checked_sub(start)?;
    choices.is_multiple_of(choices_per_column).then_some(choices / choices_per_column)
}
