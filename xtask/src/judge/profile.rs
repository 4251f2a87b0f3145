//! What a judge does with a submission, and how that is read from its table.

use super::offers::Offer;
use super::problem_path::ProblemPath;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use std::fmt;

pub const MOST_TIME_MS: u64 = 3_600_000;
pub const MOST_MEMORY_MB: u64 = 65_536;
const FIRST_WITH_EDITION_2024: RustVersion = RustVersion(85);

const KEYS: &str = "`edition`, `rust`, `flags`, `source-limit`, `stack-mb`, `hosts`, `crates`, \
                    `submit`, `fetch`, `prefixes`, `links`, `time-limit-ms`, `memory-limit-mb`, \
                    `takes-rust`, `windows` and `counts-reserved-memory`";

/// Its texts and lists are never freed, so that a profile is as cheap to pass as a number.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Profile {
    pub name: &'static str,
    /// How the names of its solvers may begin, besides with its own name.
    pub(super) prefixes: &'static [&'static str],
    pub(super) hosts: &'static [&'static str],
    /// The shapes of the links to its problems. Empty where they are not known.
    pub links: &'static [ProblemPath],
    pub takes_rust: bool,
    pub edition: u16,
    /// Its compiler's flags, but for `--cfg`.
    pub flags: &'static [&'static str],
    /// The names that it gives to `--cfg`.
    pub cfgs: &'static [&'static str],
    /// `None` where it is not known.
    pub rust_version: Option<RustVersion>,
    pub crates: &'static [Offer],
    pub source_limit: Option<usize>,
    /// `None` where it is not known. The stack may then take the whole memory limit.
    pub stack: Option<u64>,
    /// Whether memory that is allocated and never touched may count against the limit.
    pub counts_reserved_memory: bool,
    /// Whether it compiles and runs on Windows, and not on Linux.
    pub is_on_windows: bool,
    /// For a problem that states none.
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    /// The user's command that submits `{file}` to `{url}`. It has at least one word.
    pub submit: Option<&'static [&'static str]>,
    /// The user's command that brings the cases of `{url}` into `{dir}`. It has at least one word.
    pub fetch: Option<&'static [&'static str]>,
}

/// Rust 1.N.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Hash)]
pub struct RustVersion(pub u32);

impl fmt::Display for RustVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "1.{}", self.0)
    }
}

impl Profile {
    /// For a package that names no judge.
    pub fn for_edition(edition: u16) -> Self {
        Self::named("no judge").with_edition(edition.max(2021))
    }

    pub fn with_edition(self, edition: u16) -> Self {
        Self { edition, ..self }
    }

    pub fn cfg_flags(&self) -> Vec<String> {
        self.cfgs.iter().map(|name| format!("--cfg={name}")).collect()
    }

    /// A judge of which nothing is known yet.
    pub(super) fn named(name: &'static str) -> Self {
        Self { name, takes_rust: true, edition: 2021, flags: &["-O"], ..Self::default() }
    }

    /// Each key of `table` replaces what was known.
    pub(super) fn apply(&mut self, table: &'static Value) -> Result<()> {
        for (key, value) in table.as_object().context("it must be a table")? {
            self.set(key, value).with_context(|| format!("`{key}`"))?;
        }
        if let Some(version) = self.rust_version {
            ensure!(
                self.edition < 2024 || version >= FIRST_WITH_EDITION_2024,
                "Rust {version} has no edition {}; set `edition = 2021`",
                self.edition
            );
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &'static Value) -> Result<()> {
        match key {
            "edition" => self.edition = edition(value)?,
            "rust" => self.rust_version = Some(rust_version(value)?),
            "flags" => self.set_flags(words(value)?)?,
            "source-limit" => self.source_limit = Some(limit(value, u32::MAX.into())? as usize),
            "stack-mb" => self.stack = Some(limit(value, MOST_MEMORY_MB)? << 20),
            "hosts" => self.hosts = hosts(value)?,
            "crates" => self.crates = crates(value)?,
            "submit" => self.submit = Some(command(value)?),
            "fetch" => self.fetch = Some(command(value)?),
            "prefixes" => self.prefixes = words(value)?,
            "links" => self.links = links(value)?,
            "time-limit-ms" => self.time_limit_ms = Some(limit(value, MOST_TIME_MS)?),
            "memory-limit-mb" => self.memory_limit_mb = Some(limit(value, MOST_MEMORY_MB)?),
            "windows" => self.is_on_windows = bool::deserialize(value)?,
            "takes-rust" => self.takes_rust = bool::deserialize(value)?,
            "counts-reserved-memory" => self.counts_reserved_memory = bool::deserialize(value)?,
            _ => bail!("there is no such key; the keys are {KEYS}"),
        }
        Ok(())
    }

    /// The bundler resolves cfgs itself, so they are kept apart from the other flags.
    fn set_flags(&mut self, all: &[&'static str]) -> Result<()> {
        let (mut flags, mut cfgs) = (Vec::new(), Vec::new());
        let mut words = all.iter().copied();
        while let Some(word) = words.next() {
            ensure!(!word.starts_with("--edition"), "give the edition as `edition`");
            ensure!(
                !word.starts_with('-') || !word.contains(' ') || word.contains("link-arg"),
                "{word:?} is more than one word; write it as in [\"-C\", \"opt-level=3\"]"
            );
            match word.strip_prefix("--cfg=") {
                Some(cfg) => cfgs.push(cfg),
                None if word == "--cfg" => cfgs.push(words.next().context("--cfg needs a name")?),
                None => flags.push(word),
            }
        }
        (self.flags, self.cfgs) = (flags.leak(), cfgs.leak());
        Ok(())
    }
}

fn words(value: &'static Value) -> Result<&'static [&'static str]> {
    let words = Vec::<&str>::deserialize(value).ok();
    Ok(words.context("it must be a list of words, each in quotes, as in [\"a\", \"b\"]")?.leak())
}

fn command(value: &'static Value) -> Result<&'static [&'static str]> {
    let words = words(value)?;
    ensure!(words.first().is_some_and(|program| !program.is_empty()), "it names no program");
    Ok(words)
}

fn limit(value: &Value, most: u64) -> Result<u64> {
    let limit = value.as_u64().filter(|limit| (1..=most).contains(limit));
    limit.with_context(|| format!("it must be a whole number from 1 to {most}"))
}

/// A manifest has its edition in quotes, so that is taken too.
fn edition(value: &Value) -> Result<u16> {
    match value.to_string().trim_matches('"') {
        "2021" => Ok(2021),
        "2024" => Ok(2024),
        other => bail!("a bundle can be of edition 2021 or 2024, and not {other}"),
    }
}

/// Without quotes, 1.80 would arrive as 1.8.
fn rust_version(value: &Value) -> Result<RustVersion> {
    let minor = || value.as_str()?.strip_prefix("1.")?.split('.').next()?.parse().ok();
    minor().map(RustVersion).context("it must be a version in quotes, such as \"1.85\"")
}

fn hosts(value: &'static Value) -> Result<&'static [&'static str]> {
    let mut hosts = Vec::new();
    for host in words(value)? {
        let name = host.trim_start_matches("*.").trim_start_matches("www.");
        ensure!(
            !name.is_empty() && !name.contains(['/', '*', ' ']),
            "{host:?} is not a host's name, such as \"open.kattis.com\""
        );
        hosts.push(name);
    }
    Ok(hosts.leak())
}

fn links(value: &'static Value) -> Result<&'static [ProblemPath]> {
    let patterns = words(value)?.iter().map(|pattern| ProblemPath::parse(pattern));
    Ok(patterns.collect::<Result<Vec<_>>>()?.leak())
}

fn crates(value: &'static Value) -> Result<&'static [Offer]> {
    let table =
        value.as_object().context("it must be a table, as in { itertools = \"0.14.0\" }")?;
    let mut offers = Vec::new();
    for (package, entry) in table {
        offers.push(Offer::parse(package, entry).with_context(|| format!("`{package}`"))?);
    }
    Ok(offers.leak())
}
