//! What the work on one solver has to tell.
//!
//! Solvers are judged on several threads. Each sends events, and one thread runs them in order.

use super::tally::{Event, Failure, Standing};
use crate::judge::Fault;
use crate::system::ui;
use std::sync::mpsc::Sender;

/// Sends the events of one solver or library.
#[derive(Debug)]
pub struct Report<'a> {
    pub name: &'a str,
    pub events: &'a Sender<(String, Event)>,
}

impl Report<'_> {
    /// `event` prints and counts when its turn has come.
    pub fn send(&self, event: impl FnOnce(&mut Standing) + Send + 'static) {
        let _ = self.events.send((self.name.into(), Box::new(event)));
    }

    /// Starts a solver, or one of its submissions.
    pub fn heading(&self, subject: String) {
        self.send(|_| ui::result(ui::GOOD, "Testing", subject));
    }

    pub fn accept(&self, subject: String) {
        self.send(move |standing| {
            ui::result(ui::GOOD, "AC", subject.trim_end());
            standing.accepted += 1;
        });
    }

    pub fn reject(&self, subject: String, fault: &Fault) {
        self.fail(Failure::Verdict(fault.verdict), subject, &fault.details);
    }

    pub fn error(&self, subject: &str, error: &anyhow::Error) {
        self.fail(Failure::Error, subject, format!("{error:#}"));
    }

    pub fn fail(&self, failure: Failure, subject: impl Into<String>, details: impl Into<String>) {
        let (subject, details) = (subject.into(), details.into());
        self.send(move |standing| {
            if standing.is_attempt {
                ui::result(ui::UNSURE, &failure.to_string(), subject);
            } else {
                ui::result(ui::BAD, &failure.to_string(), subject);
                ui::details(&details);
            }
            standing.failures.push(failure);
        });
    }

    /// More about the failure before it.
    pub fn section(&self, label: &'static str, text: String) {
        self.send(move |standing| {
            if !standing.is_attempt {
                ui::section(label, &text);
            }
        });
    }

    pub fn skip(&self, reason: String) {
        self.send(|standing| standing.skip(1, reason));
    }

    pub fn warn(&self, message: String) {
        self.send(|_| ui::warn(message));
    }
}
