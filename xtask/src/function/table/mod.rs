//! Reads the table of examples from a Programmers page: a column for each parameter, and one for
//! the result. A few pages have a row for each instead.

mod cells;
mod columns;
#[cfg(test)]
mod tests;
mod thousands;

use super::examples::Examples;
use super::literal;
use super::signature::Signature;
use anyhow::{Context, Result, ensure};
use cells::{Cells, Separator, is_value};
use columns::{Columns, count_named, is_result};
use itertools::Itertools;

#[derive(Debug)]
struct ExampleTable {
    header: Vec<String>,
    rows: Vec<ExampleRow>,
}

#[derive(Debug)]
struct ExampleRow {
    /// Where it stands, for an error.
    place: String,
    texts: Vec<String>,
}

pub fn read(text: &str, signature: &Signature) -> Result<Examples> {
    let (lines, mut examples) = (cells::of_lines(text), Examples::default());
    let header = find_header(&lines, signature);
    let is_sure = header.is_some_and(|at| count_named(&lines[at].texts, signature) > 1);
    let tables = match transposed_lines(&lines, signature) {
        Some(lines) if !is_sure => transposed_tables(&lines)?,
        _ => vec![table_below(header, &lines, signature, &mut examples.warnings)],
    };
    for table in tables.iter().filter(|table| !table.rows.is_empty()) {
        let columns = Columns::find(&table.header, signature)?;
        for row in &table.rows {
            let mut values = read_row(row, &columns, signature)?;
            let answer = values.pop().unwrap_or_default();
            examples.add(values, answer);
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

/// A whole page may have other tables too, so this is the line that names most of the signature.
/// One that names nothing must begin the first table.
fn find_header(lines: &[Cells], signature: &Signature) -> Option<usize> {
    let first = lines.iter().position(|line| line.separator != Separator::Space);
    let rank = |(at, line): (usize, &Cells)| {
        let named = count_named(&line.texts, signature);
        let is_name = |text: &String| text.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let has_only_names = line.texts.iter().all(is_name);
        let is_header = match line.separator {
            _ if line.texts.len() < 2 || line.texts.iter().any(|text| is_value(text)) => false,
            _ if named > signature.parameters.len() => true,
            Separator::Space => has_only_names && is_result(line.texts.last()?),
            _ => named > 0 || has_only_names && first == Some(at),
        };
        is_header.then_some((std::cmp::Reverse(named), at))
    };
    lines.iter().enumerate().filter_map(rank).min().map(|(_, at)| at)
}

fn table_below(
    header: Option<usize>,
    lines: &[Cells],
    signature: &Signature,
    warnings: &mut Vec<String>,
) -> ExampleTable {
    let (mut header, start) = match header {
        Some(at) => (lines[at].texts.clone(), at + 1),
        None => {
            let may_be_row = |line: &Cells| {
                line.texts.len() > signature.parameters.len() && line.has_value()
                    || line.separator != Separator::Space && line.texts.len() > 1
            };
            let start = lines.iter().position(may_be_row).unwrap_or(lines.len());
            (columns::wanted_names(signature), start)
        }
    };
    let mut rows = Vec::new();
    for line in lines[start..].iter().filter(|line| line.texts != header) {
        if !rows.is_empty() && !line.continues(&lines[start], header.len()) {
            let number = line.number;
            warnings.push(format!(
                "the table ends above line {number}, so nothing from there on was read"
            ));
            break;
        }
        let place = format!("row {} (line {})", rows.len() + 1, line.number);
        rows.push(ExampleRow { place, texts: line.texts.clone() });
    }
    // A first column that numbers the examples may have no heading.
    let is_numbered = |(number, row): (usize, &ExampleRow)| {
        let digits =
            row.texts[0].trim_start_matches(|c: char| c.is_alphabetic() || " #.".contains(c));
        row.texts.len() == header.len() + 1
            && digits.trim_end_matches(['.', ')', '번']).parse() == Ok(number)
    };
    if rows.len() > 1 && (1..).zip(&rows).all(is_numbered) {
        header.insert(0, "#".into());
    }
    ExampleTable { header, rows }
}

/// The lines of tables that have a row for each parameter. The result's heading begins one of them.
fn transposed_lines<'a>(lines: &'a [Cells], signature: &Signature) -> Option<Vec<&'a Cells>> {
    let is_spaced = lines.iter().all(|line| line.separator == Separator::Space);
    let in_table = |line: &&Cells| match line.separator {
        Separator::Space => is_spaced && line.texts.len() == 2,
        Separator::Tab | Separator::Bar => true,
    };
    let is_label = |text| is_result(text) && !columns::is_parameter(text, signature);
    let lines = lines.iter().filter(in_table).collect_vec();
    lines.iter().any(|line| is_label(&line.texts[0])).then_some(lines)
}

/// Each ends with the result's row, and has a column for each of its examples.
fn transposed_tables(lines: &[&Cells]) -> Result<Vec<ExampleTable>> {
    let mut tables = Vec::new();
    for block in lines.split_inclusive(|line| is_result(&line.texts[0])) {
        let place = format!("the table at line {}", block[0].number);
        ensure!(is_result(&block[block.len() - 1].texts[0]), "{place} has no row for the result");
        let column = |at: usize| block.iter().map(|line| line.text(at).to_owned()).collect_vec();
        let width = block.iter().map(|line| line.texts.len()).fold(2, usize::max);
        let examples = (1..width).filter(|&at| !columns::is_remark(block[0].text(at)));
        let row = |at| ExampleRow { place: format!("{place}, example {at}"), texts: column(at) };
        tables.push(ExampleTable { header: column(0), rows: examples.map(row).collect() });
    }
    Ok(tables)
}

/// The arguments and then the answer, as JSON.
fn read_row(row: &ExampleRow, columns: &Columns, signature: &Signature) -> Result<Vec<String>> {
    let (ExampleRow { place, texts }, width) = (row, columns.headings.len());
    let cell = |at: usize| texts.get(at).map_or("", String::as_str);
    // Spaces split a remark too. After a string with no quotes, there is no telling where it begins.
    let ends_in_remark = columns.positions.iter().all(|&at| at < width - 1 && is_value(cell(at)));
    ensure!(
        texts.len() <= width || ends_in_remark,
        "{place} has {} cells, and the table has {width} columns",
        texts.len()
    );
    let read = |(&at, kind): (&usize, _)| {
        let value = thousands::remove_commas(cell(at), kind);
        let value = value.and_then(|text| Ok(literal::parse(&text, kind)?.to_string()));
        value.with_context(|| format!("{place}, column {} (`{}`)", at + 1, columns.headings[at]))
    };
    columns.positions.iter().zip(signature.types()).map(read).collect()
}
