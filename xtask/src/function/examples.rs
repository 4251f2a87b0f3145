//! The examples on a problem's page, as fixtures.

use super::order::AnyOrder;
use super::signature::{Form, Signature};
use super::{leetcode, literal, table};
use anyhow::Result;

#[derive(Debug, Default)]
pub struct Examples {
    pub cases: Vec<Example>,
    /// What the page says about the order of an answer's items.
    pub any_order: AnyOrder,
    pub warnings: Vec<String>,
}

/// The contents of a fixture's two files.
#[derive(Debug)]
pub struct Example {
    pub input: String,
    pub answer: String,
}

impl Examples {
    pub fn read(page: &str, signature: &Signature) -> Result<Self> {
        let page = literal::plain_spacing(page);
        match signature.form {
            Form::Free => table::read(&page, signature),
            _ => leetcode::page::read(&page, signature),
        }
    }
}
