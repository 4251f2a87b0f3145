//! The bundler on code that it was not written for.

mod common;

use assert_cmd::Command;
use common::case::stdout_of;
use common::{XTASK, in_parallel, text, write};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

#[test]
fn libraries_that_contestants_use() {
    common::case::check_all("tests/libraries", false);
}

/// The examples check themselves with assertions. They are read from Cargo's copy of the crate.
#[test]
fn every_example_in_the_itertools_documentation() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let package = "[package]\nname = \"examples\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
    write(&root.join("Cargo.toml"), format!("{package}[dependencies]\nitertools = \"0.14\"\n"));
    let mut names = Vec::new();
    for file in sources(&itertools_folder()) {
        for (line, code) in examples(&fs::read_to_string(&file).unwrap()) {
            names.push(format!("{}_{line}", file.file_stem().unwrap().display()));
            write(&root.join(format!("src/bin/{}.rs", names[names.len() - 1])), code);
        }
    }
    let run = |program: &Path, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.current_dir(root).env("CARGO_TARGET_DIR", root.join("target")).args(arguments);
        command
    };
    stdout_of(&mut run(env!("CARGO").as_ref(), &["build", "--release", "--bins"])).unwrap();

    let results = in_parallel(&names, |name| -> anyhow::Result<_> {
        let original = run(&root.join("target/release").join(name), &[]).output()?;
        let (mut sizes, mut fell_back) = (Vec::new(), false);
        for flags in [&[][..], &["--minify"]] {
            let bundle =
                run(XTASK.as_ref(), &["bundle", "--stdout", "--bin", name]).args(flags).output()?;
            anyhow::ensure!(bundle.status.success(), "{name}: {}", text(&bundle.stderr));
            let (source, program) = (format!("{name}.rs"), format!("{name}.exe"));
            write(&root.join(&source), &bundle.stdout);
            stdout_of(&mut run(
                "rustc".as_ref(),
                &["--edition=2021", "-Cdebug-assertions=off", &source, "-o", &program],
            ))?;
            let actual = run(&root.join(program), &[]).output()?;
            anyhow::ensure!(
                (actual.status, &actual.stdout) == (original.status, &original.stdout),
                "{name} behaves differently"
            );
            sizes.push(bundle.stdout.len());
            if text(&bundle.stderr).contains("fell back") {
                fell_back = true;
                print!("{}", text(&bundle.stderr));
            }
        }
        Ok((sizes, fell_back))
    });
    let (worked, failed): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
    let median = |kind: usize| {
        worked.iter().map(|(sizes, _)| sizes[kind]).sorted().nth(worked.len() / 2).unwrap()
    };
    let fell_back = worked.iter().filter(|(_, fell_back)| *fell_back).count();
    println!(
        "{} of {} work, {fell_back} fell back; median {} bytes, {} minified",
        worked.len(),
        names.len(),
        median(0),
        median(1)
    );
    assert!(failed.is_empty(), "{}", failed.iter().join("\n"));
}

fn itertools_folder() -> PathBuf {
    let metadata = cargo_metadata::MetadataCommand::new().exec().unwrap();
    let package = metadata.packages.iter().find(|it| it.name == "itertools").unwrap();
    package.manifest_path.with_file_name("src").into()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// Each runnable example as a program, with the line that it starts on.
fn examples(source: &str) -> Vec<(usize, String)> {
    fn doc(line: &str) -> Option<&str> {
        Some(line.trim().strip_prefix("///").or(line.trim().strip_prefix("//!"))?.trim())
    }
    let (mut docs, mut found) = ((1..).zip(source.lines().map(doc)), Vec::new());
    while let Some((line, Some(fence))) =
        docs.find(|(_, text)| text.is_some_and(|it| it.starts_with("```")))
    {
        // The end of the comment closes an example too.
        let lines = docs.by_ref().map_while(|(_, text)| text.filter(|it| !it.starts_with("```")));
        let code = lines
            .map(|text| if text == "#" { "" } else { text.trim_start_matches("# ") })
            .join("\n");
        if ["```", "```rust", "```should_panic"].contains(&fence) {
            found.push((
                line,
                if code.contains("fn main") { code } else { format!("fn main() {{\n{code}\n}}") },
            ));
        }
    }
    found
}
