//! A bundler case: a small workspace in one text file, whose binary is `app`.
//!
//! What `cargo run --release` prints is the right answer, and each kind of bundle must print the
//! same. `//- PATH` starts a file. A top folder with a `src` and no manifest gets one, and `app`'s
//! depends on all the others. Lines before the first file are prose, or these directives:
//!
//! ```text
//! #! dep LINE             a line for app's [dependencies]
//! #! judge-dep LINE       a dependency that the judge has; Cargo then builds the bundles
//! #! edition YEAR         app's edition, if not 2021
//! #! flags WORDS          more flags, for Cargo and `bundle` alike
//! #! bundle-flags WORDS   more flags for `bundle` alone
//! #! stdin TEXT           standard input, with \n for a line end
//! #! crlf                 save the files with CRLF and no last line end
//! #! absent TEXT          must not be in a shaken bundle
//! #! present TEXT         must be in every bundle
//! #! plain-present TEXT   must be in a bundle that is not minified
//! #! max-bytes N          the limit for the plain bundle
//! #! max-minified N       the limit for the minified one
//! #! warns TEXT           a shaken bundle must warn so; any other warning is a failure
//! #! unshaken-warns TEXT  likewise, for the bundle with --keep-unused
//! #! says TEXT            a shaken bundle must print TEXT on stderr
//! #! may-warn TEXT        warnings that say TEXT are let pass
//! #! plain-only           try neither --minify nor --keep-unused
//! #! shaken-only          do not try --keep-unused
//! #! refuse TEXT          bundling must fail and say TEXT
//! ```

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::collections::BTreeMap;

pub const DEFAULT_EDITION: u16 = 2021;

/// The text of each file, by its path in the workspace.
pub type Files = BTreeMap<String, String>;

#[derive(Debug, Default)]
pub struct Case {
    pub files: Files,
    pub judge_dependencies: Vec<String>,
    pub edition: u16,
    pub shared_flags: Vec<String>,
    pub bundle_flags: Vec<String>,
    pub stdin: String,
    pub absent: Vec<String>,
    pub present: Vec<String>,
    pub plain_present: Vec<String>,
    pub max_bytes: Option<usize>,
    pub max_minified: Option<usize>,
    pub warns: Vec<String>,
    pub unshaken_warns: Vec<String>,
    pub says: Vec<String>,
    pub may_warn: Vec<String>,
    pub plain_only: bool,
    pub shaken_only: bool,
    pub refuse: Vec<String>,
    dependencies: Vec<String>,
    crlf: bool,
}

impl Case {
    pub fn parse(source: &str) -> Result<Self> {
        let mut case = Self { edition: DEFAULT_EDITION, ..Self::default() };
        let source = format!("\n{source}");
        let mut sections = source.split("\n//- ");
        for line in sections.next().unwrap_or_default().lines() {
            if let Some(directive) = line.trim_start().strip_prefix("#!") {
                case.apply(directive.trim_start()).with_context(|| format!("in `{line}`"))?;
            }
        }
        for section in sections {
            let (path, text) = section.split_once('\n').unwrap_or((section, ""));
            let text =
                if case.crlf { text.trim_end().replace('\n', "\r\n") } else { format!("{text}\n") };
            ensure!(case.files.insert(path.into(), text).is_none(), "{path} is given twice");
        }
        case.add_missing_manifests();
        Ok(case)
    }

    fn apply(&mut self, directive: &str) -> Result<()> {
        let words = |text: &str| text.split_whitespace().map(String::from).collect_vec();
        match directive.split_once(' ').unwrap_or((directive, "")) {
            ("crlf", "") => self.crlf = true,
            ("plain-only", "") => self.plain_only = true,
            ("shaken-only", "") => self.shaken_only = true,
            (_, "") => bail!("this is no directive, or it lacks its value"),
            ("dep", line) => self.dependencies.push(line.into()),
            ("judge-dep", line) => self.judge_dependencies.push(line.into()),
            ("edition", year) => self.edition = year.parse()?,
            ("flags", flags) => self.shared_flags.extend(words(flags)),
            ("bundle-flags", flags) => self.bundle_flags.extend(words(flags)),
            ("stdin", text) => self.stdin += &text.replace("\\n", "\n"),
            ("absent", text) => self.absent.push(text.into()),
            ("present", text) => self.present.push(text.into()),
            ("plain-present", text) => self.plain_present.push(text.into()),
            ("max-bytes", limit) => self.max_bytes = Some(limit.parse()?),
            ("max-minified", limit) => self.max_minified = Some(limit.parse()?),
            ("warns", text) => self.warns.push(text.into()),
            ("unshaken-warns", text) => self.unshaken_warns.push(text.into()),
            ("says", text) => self.says.push(text.into()),
            ("may-warn", text) => self.may_warn.push(text.into()),
            ("refuse", text) => self.refuse.push(text.into()),
            _ => bail!("this is no directive"),
        }
        Ok(())
    }

    fn add_missing_manifests(&mut self) {
        let packages = self.files.keys().filter_map(|path| path.split_once("/src/"));
        let packages = packages.map(|(folder, _)| folder.to_owned()).unique();
        let (members, nested): (Vec<_>, Vec<_>) = packages.partition(|name| !name.contains('/'));
        self.files.entry("Cargo.toml".into()).or_insert(format!(
            "[workspace]\nresolver = \"2\"\nmembers = {members:?}\nexclude = {nested:?}\n"
        ));

        let libraries = members.iter().filter(|name| *name != "app");
        let app_dependencies = libraries
            .map(|name| format!("{name} = {{ path = \"../{name}\" }}"))
            .chain(self.dependencies.iter().cloned())
            .join("\n");
        for name in &members {
            let (edition, dependencies) = match name.as_str() {
                "app" => (self.edition, app_dependencies.as_str()),
                _ => (DEFAULT_EDITION, ""),
            };
            self.files.entry(format!("{name}/Cargo.toml")).or_insert(format!(
                "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n\
                 [dependencies]\n{dependencies}\n"
            ));
        }
    }
}
