//! Reads the table of examples from a Programmers page: a column for each parameter, and one for
//! the result. A few pages have a row for each instead.

mod cells;
mod columns;
#[cfg(test)]
mod tests;
mod thousands;
mod transposed;

use super::examples::{Example, Examples};
use super::literal;
use super::signature::Signature;
use anyhow::{Context, Result, ensure};
use cells::{Cells, Separator};
use columns::{Columns, is_result};
use itertools::Itertools;
use serde::de::IgnoredAny;

#[derive(Debug)]
struct Line {
    /// Counted from 1.
    number: usize,
    cells: Cells,
}

#[derive(Debug, Default)]
struct Table {
    header: Option<Vec<String>>,
    rows: Vec<Row>,
}

/// The cells of one example.
#[derive(Debug)]
struct Row {
    /// Where it stands, for an error.
    place: String,
    texts: Vec<String>,
}

pub fn read(text: &str, signature: &Signature) -> Result<Examples> {
    let lines = join_wrapped_lines(text).into_iter();
    let lines = lines.map(|(number, line)| Line { number, cells: cells::split(&line) });
    let lines = lines.filter(|line| !is_blank_or_rule(&line.cells)).collect_vec();

    // A whole page may have other tables above that of its examples.
    let lines =
        &lines[lines.iter().position(|line| heads_examples(&line.cells, signature)).unwrap_or(0)..];

    let mut examples = Examples::default();
    let tables = if transposed::has_row_for_each_parameter(lines, signature) {
        transposed::tables(lines)?
    } else {
        vec![find_table(lines, signature, &mut examples.warnings)]
    };
    for table in tables.iter().filter(|table| !table.rows.is_empty()) {
        let columns = Columns::find(table, signature)?;
        for row in &table.rows {
            examples.cases.push(read_row(row, &columns, signature)?);
        }
        examples.warnings.extend(columns.warning());
    }
    ensure!(
        !examples.cases.is_empty(),
        "found no example; wanted a table with tabs or `|` between the columns {}",
        columns::wanted_names(signature).join(", ")
    );
    Ok(examples)
}

/// Whether this is the header of the examples. One parameter alone may well head a column of another table too.
fn heads_examples(cells: &Cells, signature: &Signature) -> bool {
    let is_named = |heading: &&String| columns::is_parameter(heading, signature);
    let named = cells.texts.iter().filter(is_named).count();
    let names_several =
        named > 1 && named == signature.parameters.len() && cells.texts.len() > named;
    cells.separator != Separator::Space
        && (names_several || columns::names_all(&cells.texts, signature))
}

fn find_table(lines: &[Line], signature: &Signature, warnings: &mut Vec<String>) -> Table {
    let mut table = Table::default();
    let mut first_row = None;
    let mut doubtful_lines = Vec::new();
    for Line { number, cells } in lines {
        let width = table.header.as_ref().map_or(signature.parameters.len() + 1, Vec::len);
        if table.header.as_ref() == Some(&cells.texts) {
            continue;
        } else if table.rows.is_empty() && is_header(cells, table.header.as_deref(), signature) {
            table.header = Some(cells.texts.clone());
            doubtful_lines.clear();
        } else if is_row(cells, first_row, table.header.is_some(), width) {
            first_row.get_or_insert(cells);
            let place = format!("row {} (line {number})", table.rows.len() + 1);
            table.rows.push(Row { place, texts: cells.texts.clone() });
        } else if !table.rows.is_empty() {
            warnings.push(format!(
                "the table ends above line {number}, so nothing from there on was read"
            ));
            break;
        } else if cells.texts.len() >= width && cells.texts.iter().any(|text| is_value(text)) {
            doubtful_lines.push(number);
        }
    }
    add_heading_for_numbers(&mut table);
    for number in doubtful_lines {
        warnings.push(format!("line {number} was taken for text above the table, and not read"));
    }
    table
}

/// A first column that numbers the examples may have no heading.
fn add_heading_for_numbers(table: &mut Table) {
    let Some(header) = &mut table.header else { return };
    let is_numbered = |(index, row): (usize, &Row)| {
        let number = row.texts[0].trim_matches(|character: char| !character.is_ascii_digit());
        row.texts.len() == header.len() + 1
            && !row.texts[0].contains(['[', '"'])
            && number.parse() == Ok(index + 1)
    };
    if table.rows.len() > 1 && table.rows.iter().enumerate().all(is_numbered) {
        header.insert(0, "#".into());
    }
}

/// Each line with its number. A line that ends in the middle of a list takes the next one too.
fn join_wrapped_lines(text: &str) -> Vec<(usize, String)> {
    let mut lines: Vec<(usize, String)> = Vec::new();
    let is_in_list = |line: &str| line.contains('[') && line.trim_end().ends_with([',', '[']);
    for (index, line) in text.lines().enumerate() {
        match lines.last_mut() {
            Some((_, above)) if is_in_list(above) || line.trim_start().starts_with(']') => {
                above.push_str(line.trim_start());
            }
            _ => lines.push((index + 1, line.to_owned())),
        }
    }
    lines
}

/// A rule is Markdown's `| --- | :-: |`.
fn is_blank_or_rule(cells: &Cells) -> bool {
    cells.texts.iter().all(|text| text.chars().all(|character| "-:".contains(character)))
}

fn is_header(cells: &Cells, header_above: Option<&[String]>, signature: &Signature) -> bool {
    let texts = &cells.texts;
    // Below the real header, a line of bare words is a row whose strings lack their quotes.
    if texts.len() < 2
        || texts.iter().any(|text| is_value(text))
        || header_above.is_some_and(|above| columns::names_all(above, signature))
    {
        return false;
    }
    let is_name =
        |text: &String| text.starts_with(|first: char| first.is_alphabetic() || first == '_');
    match cells.separator {
        Separator::Space => {
            let ends_in_result = texts.last().is_some_and(|last| is_result(last));
            columns::names_all(texts, signature) || ends_in_result && texts.iter().all(is_name)
        }
        Separator::Tab | Separator::Bar => {
            texts.iter().any(|text| is_result(text))
                || header_above.is_none() && texts.iter().all(is_name)
        }
    }
}

/// Once the table has begun, a line that is only somewhat like a row is one, so that its fault is
/// named.
fn is_row(cells: &Cells, first_row: Option<&Cells>, has_header: bool, width: usize) -> bool {
    let texts = &cells.texts;
    let values = texts.iter().filter(|text| is_value(text)).count();
    match (cells.separator, first_row) {
        (_, None) if has_header => true,
        (Separator::Space, None) => texts.len() > 1 && values == texts.len(),
        (Separator::Tab | Separator::Bar, None) => texts.len() > 1,
        (Separator::Tab | Separator::Bar, Some(_)) => true,
        (Separator::Space, Some(first_row)) => {
            // Below rows with tabs or bars, a heading may well have a word for each column.
            let has_same_shape = first_row.separator == Separator::Space && texts.len() == width;
            let has_bare_words = !first_row.texts.iter().any(|text| is_value(text));
            is_value(&texts[0]) || has_same_shape && (values > 0 || has_bare_words)
        }
    }
}

/// Whether it is meant as a value, be it a faulty one. A string with no quotes cannot be told.
fn is_value(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
        || thousands::is_grouped_number(text)
        || text.starts_with(literal::QUOTES)
        || text.starts_with('[') && (text.contains(',') || text.contains(literal::QUOTES))
}

fn read_row(row: &Row, columns: &Columns, signature: &Signature) -> Result<Example> {
    let (Row { place, texts }, width) = (row, columns.headings.len());
    // Spaces split a remark too. After a string with no quotes, there is no telling where it begins.
    let is_whole = |&at: &usize| texts.get(at).is_some_and(|text| is_value(text));
    let ends_in_remark =
        !columns.positions.contains(&(width - 1)) && columns.positions.iter().all(is_whole);
    ensure!(
        texts.len() <= width || ends_in_remark,
        "{place} has {} cells, and the table has {width} columns",
        texts.len()
    );
    let mut lines = Vec::new();
    for (&position, kind) in columns.positions.iter().zip(signature.types()) {
        let cell = texts.get(position).map_or("", String::as_str);
        let value =
            thousands::remove_commas(cell, kind).and_then(|cell| literal::parse(&cell, kind));
        let value = value.with_context(|| {
            format!("{place}, column {} (`{}`)", position + 1, columns.headings[position])
        })?;
        lines.push(format!("{value}\n"));
    }
    let answer = lines.pop().unwrap_or_default();
    Ok(Example { input: lines.concat(), answer })
}
