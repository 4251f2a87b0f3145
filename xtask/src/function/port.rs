//! A C++ port: the one file to submit, and a program that calls its function.

use super::signature::Signature;
use super::types::Type;
use crate::system::process;
use crate::system::tool::Tool;
use crate::system::tracker::{self, Key, Store};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const DRIVER: &str = template!("driver.cpp");
const FLAGS: [&str; 2] = ["-std=c++17", "-O2"];

#[derive(Debug, Default)]
pub struct PortSource {
    /// The port's source, with each header of the user's own in place of its `#include`.
    pub text: String,
    /// The same with `#line` directives, so that the compiler's errors name the user's files.
    located_text: String,
    /// The files being pasted, and those that say `#pragma once` and are surely in the text.
    not_to_paste: HashSet<PathBuf>,
    /// The macros that stand in for `#pragma once`, where a header was pasted under an `#if`.
    guards: HashMap<PathBuf, String>,
    open_conditions: usize,
}

impl PortSource {
    /// Errors name files relative to `root`.
    pub fn read(source: &Path, root: &Path) -> Result<Self> {
        let mut port = Self::default();
        port.paste(source, root)?;
        Ok(port)
    }

    fn paste(&mut self, file: &Path, root: &Path) -> Result<()> {
        let name = file.strip_prefix(root).unwrap_or(file).display().to_string();
        let failure = || format!("cannot read the port {name}");
        let text = tracker::read_to_string(file).with_context(failure)?;
        let lines = text.trim_start_matches('\u{feff}').split_inclusive('\n');
        let identity = fs::canonicalize(file).with_context(failure)?;
        if !self.not_to_paste.insert(identity.clone()) {
            return Ok(());
        }
        let (is_once, is_conditional) =
            (lines.clone().any(is_pragma_once), self.open_conditions > 0);
        let needs_guard = is_once && is_conditional || self.guards.contains_key(&identity);
        if needs_guard {
            let new_guard = format!("PASTED_HEADER_{}", self.guards.len() + 1);
            let guard = self.guards.entry(identity.clone()).or_insert(new_guard).clone();
            self.push(&format!("#ifndef {guard}\n#define {guard}\n"));
        }

        let locate = |line_number: usize| format!("\n#line {line_number} {name:?}\n");
        self.located_text += &locate(1);
        for (index, line) in lines.enumerate() {
            if is_pragma_once(line) {
                self.located_text.push('\n');
            } else if let Some((header, after)) = local_include(line, file) {
                self.paste(&header, root)?;
                let after = if self.text.ends_with('\n') { after.trim_start() } else { after };
                self.text += after;
                self.located_text += &(locate(index + 1) + after.trim_end() + "\n");
            } else {
                self.follow_conditions(line);
                self.push(line);
            }
        }

        if needs_guard {
            self.push(if self.text.ends_with('\n') { "#endif\n" } else { "\n#endif\n" });
        }
        if !is_once || is_conditional {
            self.not_to_paste.remove(&identity);
        }
        Ok(())
    }

    fn push(&mut self, text: &str) {
        self.text += text;
        self.located_text += text;
    }

    fn follow_conditions(&mut self, line: &str) {
        // `#ifdef` and `#ifndef` start so too.
        if directive(line, "if").is_some() {
            self.open_conditions += 1;
        } else if directive(line, "endif").is_some() {
            self.open_conditions = self.open_conditions.saturating_sub(1);
        }
    }

    /// A program that reads arguments as JSON and prints each answer. The port is a translation
    /// unit of its own, so this also shows that it compiles alone.
    pub fn compile(
        &self,
        compiler: &Tool,
        signature: &Signature,
        stack_bytes: u64,
        store: &Store,
        slot: &str,
    ) -> Result<PathBuf> {
        let declare = |(index, kind)| format!("{} &xtask_argument_{index}", cpp_type(kind));
        let parameters = signature.parameter_types().enumerate().map(declare).join(", ");
        let arguments =
            (0..signature.parameters.len()).map(|index| format!("xtask_argument_{index}"));
        let adapter = format!("{} xtask_call({parameters})", cpp_type(&signature.result));
        let port = format!(
            "{}\n\n#line 1 \"the call from the judge\"\n{adapter} {{ return {}({}); }}\n",
            self.located_text,
            signature.name,
            arguments.format(", ")
        );
        let driver = format!("{DRIVER}\n{adapter};\nint main() {{ return serve(xtask_call); }}\n");

        // The driver takes longer to compile than most ports, and changes only with the signature.
        let driver_key = Key::new((slot, "driver.o"), (compiler, FLAGS, &driver)).with_suffix(".o");
        let key = Key::new((slot, "port"), (compiler, FLAGS, &port, &driver, stack_bytes))
            .with_suffix(EXE_SUFFIX);
        store.file(&key, |program| {
            let driver = store.file(&driver_key, |object| {
                run_compiler(compiler, &driver, ["-c".into()], object)
            })?;
            let stack_flag = compiler.stack_flag(stack_bytes).map(OsString::from);
            run_compiler(compiler, &port, stack_flag.into_iter().chain([driver.into()]), program)
        })
    }
}

/// Runs in the folder of `output`, which is empty, so no header of the user's can be found.
fn run_compiler(
    compiler: &Tool,
    source: &str,
    arguments: impl IntoIterator<Item = OsString>,
    output: &Path,
) -> Result<()> {
    let folder = output.parent().unwrap_or(output);
    fs::write(folder.join("source.cpp"), source)?;
    let mut command = compiler.command();
    command.current_dir(folder).args(FLAGS).arg("source.cpp").args(arguments).arg("-o").arg(output);
    command.env_remove("CPATH").env_remove("CPLUS_INCLUDE_PATH");
    let run = process::output(&command)?;
    ensure!(run.succeeded(), "the port does not compile alone:\n{}", run.stderr_text().trim_end());
    Ok(())
}

/// What follows `#NAME`, if the line is that directive.
fn directive<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(name)?.trim_start())
}

fn is_pragma_once(line: &str) -> bool {
    directive(line, "pragma").is_some_and(|rest| rest.starts_with("once"))
}

/// For `#include "HEADER"` of a file that lies where it says: that file, and the rest of the line.
fn local_include<'a>(line: &'a str, including_file: &Path) -> Option<(PathBuf, &'a str)> {
    let (name, after) = directive(line, "include")?.strip_prefix('"')?.split_once('"')?;
    let header = including_file.parent()?.join(name);
    tracker::depend_on_file(&header);
    header.is_file().then_some((header, after))
}

/// `signed` is `int`, out of reach of a port's `#define int long long`.
fn cpp_type(kind: &Type) -> String {
    match kind {
        Type::I32 => "signed".into(),
        Type::I64 => "long long".into(),
        Type::F64 => "double".into(),
        Type::Bool => "bool".into(),
        Type::String => "std::string".into(),
        Type::Vec(item) => format!("std::vector<{}>", cpp_type(item)),
        other => unreachable!("the signature of a port cannot have {other}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_headers_are_pasted_in() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            (
                "port.cpp",
                "#include \"vector\"\n#include \"lib/a.h\"\n # include \"lib/b.h\" // again\nend\n",
            ),
            ("lib/a.h", "\u{feff}#include \"b.h\"\na"),
            ("lib/b.h", "#pragma once\n#include \"a.h\"\nb\n"),
        ] {
            crate::system::files::save(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        let port = PortSource::read(&folder.path().join("port.cpp"), folder.path()).unwrap();
        assert_eq!(port.text, "#include \"vector\"\nb\na\n// again\nend\n");
        assert!(port.located_text.ends_with("#line 3 \"port.cpp\"\n// again\nend\n"));
    }

    #[test]
    fn a_header_that_is_first_pasted_under_a_condition_gets_a_guard() {
        let folder = tempfile::tempdir().unwrap();
        let include = "#include \"once.h\"\n";
        let source = format!("#ifdef LOCAL\n{include}#endif\n{include}{include}");
        fs::write(folder.path().join("port.cpp"), source).unwrap();
        fs::write(folder.path().join("once.h"), "#pragma once\nint a;").unwrap();
        let port = PortSource::read(&folder.path().join("port.cpp"), folder.path()).unwrap();
        let guarded = "#ifndef PASTED_HEADER_1\n#define PASTED_HEADER_1\nint a;\n#endif\n";
        assert_eq!(port.text, format!("#ifdef LOCAL\n{guarded}#endif\n{guarded}"));
    }
}
