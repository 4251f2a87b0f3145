//! A bundler case: a small workspace in one text file, whose binary is `app`.
//!
//! What `cargo run --release` prints is the right answer, and each kind of bundle must print the
//! same. `//- PATH` starts a file. A top folder with a `src` and no manifest gets one, and `app`'s
//! depends on all the others. Lines before the first file may be:
//!
//! ```text
//! #! dep LINE             a line for app's [dependencies]
//! #! edition YEAR         app's edition, if not 2021
//! #! flags WORDS          more flags for `bundle`
//! #! stdin TEXT           standard input, with \n for a line end
//! #! crlf                 save the files with CRLF and no last line end
//! #! absent TEXT          must not be in a shaken bundle
//! #! present TEXT         must be in every bundle
//! #! plain-present TEXT   must be in a bundle that is not minified
//! #! max-bytes N          the limit for the plain bundle
//! #! max-minified N       the limit for the minified one
//! #! warns TEXT           shaking must warn so; any other warning is a failure
//! #! may-warn TEXT        warnings that say TEXT are let pass
//! #! shaken-only          do not try --keep-unused
//! #! refuse TEXT          bundling must fail and say TEXT
//! ```

use super::{XTASK, in_parallel, text, write};
use anyhow::{Result, ensure};
use assert_cmd::Command;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Checks each case in `folder`, or only those whose names hold the variable `CASE`.
pub fn check_all(folder: &str, offline: bool) {
    let only = std::env::var("CASE").unwrap_or_default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|it| it.is_file());
    let paths = paths
        .filter(|it| it.file_stem().unwrap().to_string_lossy().contains(&only))
        .sorted()
        .collect_vec();
    assert!(!paths.is_empty(), "no case is named like {only:?}");
    let failures = in_parallel(&paths, |path| {
        let failure = Case::parse(&fs::read_to_string(path).unwrap(), offline).check().err()?;
        Some(format!("{}: {failure:#}", path.file_name().unwrap().display()))
    });
    let failures = failures.into_iter().flatten().collect_vec();
    assert!(
        failures.is_empty(),
        "{} of {} cases fail:\n\n{}",
        failures.len(),
        paths.len(),
        failures.join("\n\n")
    );
}

struct Case {
    options: Vec<(String, String)>,
    files: BTreeMap<String, String>,
    offline: bool,
}

impl Case {
    fn parse(source: &str, offline: bool) -> Self {
        let pair = |text: &str, gap| {
            text.split_once(gap).map_or((text.into(), String::new()), |(a, b)| (a.into(), b.into()))
        };
        let mut sections = source.split("\n//- ");
        let options = sections
            .next()
            .unwrap()
            .lines()
            .filter_map(|line| Some(pair(line.strip_prefix("#! ")?, ' ')));
        Self {
            options: options.collect(),
            files: sections.map(|section| pair(section, '\n')).collect(),
            offline,
        }
    }

    fn values(&self, key: &str) -> Vec<&str> {
        self.options
            .iter()
            .filter(|(name, _)| name == key)
            .map(|(_, value)| value.as_str())
            .collect()
    }

    fn edition(&self) -> &str {
        self.values("edition").first().unwrap_or(&"2021")
    }

    fn lay_out(&self, root: &Path) {
        let members =
            self.files.keys().filter_map(|path| path.split_once("/src/")).map(|(top, _)| top);
        let (members, others): (Vec<_>, Vec<_>) =
            members.unique().partition(|top| !top.contains('/'));
        write(
            &root.join("Cargo.toml"),
            format!("[workspace]\nresolver = \"2\"\nmembers = {members:?}\nexclude = {others:?}\n"),
        );
        for &name in &members {
            let paths = members
                .iter()
                .filter(|it| **it != "app")
                .map(|it| format!("{it} = {{ path = \"../{it}\" }}"));
            let dependencies =
                paths.chain(self.values("dep").into_iter().map(String::from)).join("\n");
            let (edition, dependencies) =
                if name == "app" { (self.edition(), &*dependencies) } else { ("2021", "") };
            let package = format!(
                "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\""
            );
            write(
                &root.join(name).join("Cargo.toml"),
                format!("{package}\n[dependencies]\n{dependencies}\n"),
            );
        }
        for (path, text) in &self.files {
            let is_crlf = !self.values("crlf").is_empty();
            write(
                &root.join(path),
                if is_crlf { text.trim_end().replace('\n', "\r\n") } else { format!("{text}\n") },
            );
        }
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>, root: &Path) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(root)
            .env("CARGO_TARGET_DIR", root.join("target"))
            .env("CARGO_NET_OFFLINE", self.offline.to_string());
        command.write_stdin(self.values("stdin").concat().replace("\\n", "\n"));
        command
    }

    fn check(&self) -> Result<()> {
        let folder = tempfile::Builder::new().prefix("a case ").tempdir()?;
        let root = folder.path();
        self.lay_out(root);
        let bundle = |flag: Option<&str>| {
            let flags = self.values("flags").into_iter().flat_map(|it| it.split(' ')).chain(flag);
            self.command(XTASK, root)
                .args(["bundle", "--manifest-path", "app/Cargo.toml", "--stdout"])
                .args(flags)
                .output()
        };
        if !self.values("refuse").is_empty() {
            let output = bundle(None)?;
            let said = text(&output.stderr);
            let is_named = self.values("refuse").iter().all(|it| said.contains(it))
                && !said.contains("panicked");
            ensure!(
                output.status.code() == Some(1) && output.stdout.is_empty() && is_named,
                "not refused as wanted:\n{said}"
            );
            return Ok(());
        }
        let expected = stdout_of(self.command(env!("CARGO"), root).args([
            "run",
            "-q",
            "--release",
            "-p",
            "app",
        ]))?;
        ensure!(!expected.is_empty(), "the case prints nothing");
        let unshaken = self.values("shaken-only").is_empty().then_some(Some("--keep-unused"));
        for flag in [None, Some("--minify")].into_iter().chain(unshaken) {
            let (output, kind) = (bundle(flag)?, flag.unwrap_or("plain"));
            let (source, said) = (text(&output.stdout), text(&output.stderr));
            ensure!(output.status.success(), "{kind}: {said}");
            write(&root.join("judge/Main.rs"), &source);
            let flags = [
                "--edition",
                self.edition().max("2021"),
                "-Cdebug-assertions=off",
                "-o",
                "Main.exe",
                "Main.rs",
            ];
            stdout_of(self.command("rustc", &root.join("judge")).args(flags))?;
            let actual = stdout_of(&mut self.command(root.join("judge/Main.exe"), root))?;
            ensure!(actual == expected, "{kind}: printed\n{actual}and not\n{expected}");
            ensure!(!source.contains(&*root.to_string_lossy()), "{kind}: holds a local path");
            self.check_text(kind, &source, &said)?;
        }
        Ok(())
    }

    fn check_text(&self, kind: &str, source: &str, said: &str) -> Result<()> {
        let for_kind =
            |kinds: &[&str], key| if kinds.contains(&kind) { self.values(key) } else { Vec::new() };
        for wanted in
            [self.values("present"), for_kind(&["plain", "--keep-unused"], "plain-present")]
                .concat()
        {
            ensure!(source.contains(wanted), "{kind}: lacks {wanted:?}");
        }
        for unwanted in for_kind(&["plain", "--minify"], "absent") {
            ensure!(!source.contains(unwanted), "{kind}: holds {unwanted:?}\n{source}");
        }
        for limit in
            [for_kind(&["plain"], "max-bytes"), for_kind(&["--minify"], "max-minified")].concat()
        {
            ensure!(source.len() <= limit.parse()?, "{kind}: {} bytes, over {limit}", source.len());
        }
        let said = said
            .lines()
            .filter(|line| !self.values("may-warn").iter().any(|it| line.contains(it)))
            .join("\n");
        let warnings = for_kind(&["plain", "--minify"], "warns");
        ensure!(
            said.contains("warning") != warnings.is_empty()
                && warnings.iter().all(|it| said.contains(it)),
            "{kind}: said {said}"
        );
        Ok(())
    }
}

pub fn stdout_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{} failed:\n{}",
        command.get_program().display(),
        text(&output.stderr)
    );
    Ok(text(&output.stdout))
}
