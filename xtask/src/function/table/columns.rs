//! Decides which column of a table holds each parameter, and which the result.

use crate::function::signature::{Signature, has_name};
use anyhow::{Result, ensure};
use itertools::Itertools;

#[rustfmt::skip]
const RESULT_HEADINGS: [&str; 10] =
    ["result", "return", "answer", "output", "결과", "출력", "정답", "답", "반환값", "리턴"];

#[rustfmt::skip]
const REMARK_HEADINGS: [&str; 7] = ["note", "notes", "remark", "remarks", "explanation", "설명", "비고"];

/// These head a column that numbers the examples, or one that names the parameters.
#[rustfmt::skip]
const LABEL_HEADINGS: [&str; 14] = [
    "#", "no", "no.", "example", "case", "parameter",
    "번호", "순번", "예제", "예시", "예제번호", "입출력예", "매개변수", "파라미터",
];

#[derive(Debug)]
pub struct Columns<'a> {
    /// All of the table's, be they used or not.
    pub headings: &'a [String],
    /// The column of each parameter, then the result's.
    pub positions: Vec<usize>,
}

impl<'a> Columns<'a> {
    /// Columns go by name. Users may call the parameters what they like, so the rest go in order.
    pub fn find(headings: &'a [String], signature: &Signature) -> Result<Self> {
        let named = positions_by_name(headings, signature);
        let unnamed_count = named.iter().filter(|position| position.is_none()).count();
        let mut free = (0..headings.len()).filter(|&at| !named.contains(&Some(at))).collect_vec();
        if free.len() > unnamed_count {
            free.retain(|&at| !is_aside(&headings[at]));
        }

        let mismatch = format!(
            "the table's columns are {}; `{signature}` wants {}",
            headings.join(", "),
            wanted_names(signature).join(", ")
        );
        ensure!(free.len() >= unnamed_count, mismatch);
        let mut next_free = free.iter().copied();
        let positions = named.iter().filter_map(|at| at.or_else(|| next_free.next())).collect_vec();
        ensure!(
            unnamed_count == 0 || free.len() == unnamed_count && positions.is_sorted(),
            "{mismatch}; cannot tell which is which, so name the parameters as the table does"
        );
        Ok(Self { headings, positions })
    }

    /// A column of another name may be a parameter that the signature has lost.
    pub fn warning(&self) -> Option<String> {
        let unused =
            self.headings.iter().enumerate().filter(|(at, _)| !self.positions.contains(at));
        let unused = unused.map(|(_, heading)| heading).filter(|heading| !is_aside(heading));
        let list = unused.map(|heading| format!("`{heading}`")).join(", ");
        (!list.is_empty()).then(|| format!("passed over {list}, which the signature does not name"))
    }
}

pub fn wanted_names(signature: &Signature) -> Vec<String> {
    let parameters = signature.parameters.iter().map(|parameter| parameter.name.clone());
    parameters.chain(["result".into()]).collect()
}

/// How many of the parameters and the result have a column of their name.
pub fn count_named(headings: &[String], signature: &Signature) -> usize {
    positions_by_name(headings, signature).into_iter().flatten().count()
}

pub fn is_parameter(heading: &str, signature: &Signature) -> bool {
    signature.parameters.iter().any(|parameter| has_name(heading, &parameter.name))
}

pub fn is_result(heading: &str) -> bool {
    RESULT_HEADINGS.iter().any(|name| has_name(heading, name))
}

pub fn is_remark(heading: &str) -> bool {
    REMARK_HEADINGS.iter().any(|name| has_name(heading, name))
}

/// Whether its column holds no part of an example.
fn is_aside(heading: &str) -> bool {
    heading.is_empty()
        || is_remark(heading)
        || LABEL_HEADINGS.iter().any(|name| has_name(heading, name))
}

/// A parameter may itself be called `answer`, so the parameters choose first.
fn positions_by_name(headings: &[String], signature: &Signature) -> Vec<Option<usize>> {
    let mut positions = signature.positions_among(headings);
    let fits = |&at: &usize| !positions.contains(&Some(at)) && is_result(&headings[at]);
    positions.push((0..headings.len()).rfind(fits));
    positions
}
