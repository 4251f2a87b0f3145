//! Tables that have a row for each parameter, and a column for each example.

use super::cells::{Cells, Separator};
use super::columns::{self, is_result};
use super::{Line, Row, Table, is_header};
use crate::function::signature::Signature;
use anyhow::{Result, ensure};
use itertools::Itertools;

/// The result's heading then begins a line, and values follow it.
pub fn has_row_for_each_parameter(lines: &[Line], signature: &Signature) -> bool {
    let is_label = |text: &String| is_result(text) && !columns::is_parameter(text, signature);
    let has_tabs_or_bars = has_tabs_or_bars(lines);
    let in_table = |cells: &&Cells| match cells.separator {
        Separator::Space => {
            !has_tabs_or_bars && (cells.texts.len() == 2 || is_header(cells, None, signature))
        }
        Separator::Tab | Separator::Bar => true,
    };
    let mut lines = lines.iter().map(|line| &line.cells).filter(in_table);
    lines.find(|cells| cells.texts.iter().any(is_label)).is_some_and(|cells| {
        let has_headings = cells.texts.iter().any(|text| columns::is_parameter(text, signature));
        is_label(&cells.texts[0]) && !has_headings
    })
}

/// A line with neither is then prose.
fn has_tabs_or_bars(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.cells.separator != Separator::Space)
}

/// Each ends with the result's row, and has a column for each of its examples.
pub fn tables(lines: &[Line]) -> Result<Vec<Table>> {
    let has_tabs_or_bars = has_tabs_or_bars(lines);
    let in_table = |line: &&Line| match line.cells.separator {
        Separator::Space => !has_tabs_or_bars && line.cells.texts.len() == 2,
        Separator::Tab | Separator::Bar => true,
    };
    let lines = lines.iter().filter(in_table).collect_vec();
    let mut tables = Vec::new();
    for block in lines.split_inclusive(|line| is_result(&line.cells.texts[0])) {
        let (first, last) = (block[0], block[block.len() - 1]);
        let place = format!("the table at line {}", first.number);
        ensure!(is_result(&last.cells.texts[0]), "{place} has no row for the result");
        let column = |index: usize| {
            let cell = |line: &&Line| line.cells.texts.get(index).cloned().unwrap_or_default();
            block.iter().map(cell).collect_vec()
        };
        let width = block.iter().map(|line| line.cells.texts.len()).max().unwrap_or_default();
        let is_example = |&index: &usize| !columns::is_remark(&column(index)[0]);
        let row = |index| Row { place: format!("{place}, example {index}"), texts: column(index) };
        let rows = (1..width.max(2)).filter(is_example).map(row).collect();
        tables.push(Table { header: Some(column(0)), rows });
    }
    Ok(tables)
}
