//! A C++ port: the one file to submit, and a program that calls its function.

use super::signature::Signature;
use super::tools::Tool;
use super::types::Type;
use crate::cache::{Cache, Key};
use crate::{platform, process};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::collections::HashSet;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const DRIVER: &str = include_str!("../../templates/function/driver.cpp");
const FLAGS: [&str; 2] = ["-std=c++17", "-O2"];

#[derive(Debug, Default)]
pub struct Port {
    /// The port's source, with each header of the user's own in place of its `#include`.
    pub text: String,
    /// The same with `#line` directives, so that the compiler's errors name the user's files.
    located_text: String,
    /// The files being pasted, and those that say `#pragma once`.
    not_to_paste: HashSet<PathBuf>,
}

impl Port {
    /// Errors name files relative to `root`.
    pub fn read(source: &Path, root: &Path) -> Result<Self> {
        let mut port = Self::default();
        port.paste(source, root)?;
        Ok(port)
    }

    fn paste(&mut self, file: &Path, root: &Path) -> Result<()> {
        let name = file.strip_prefix(root).unwrap_or(file).display().to_string();
        let failure = || format!("cannot read the port {name}");
        let text = fs::read_to_string(file).with_context(failure)?;
        let identity = fs::canonicalize(file).with_context(failure)?;
        if !self.not_to_paste.insert(identity.clone()) {
            return Ok(());
        }
        let mut is_once = false;
        let locate = |line_number: usize| format!("\n#line {line_number} {name:?}\n");
        self.located_text += &locate(1);
        for (index, line) in text.trim_start_matches('\u{feff}').split_inclusive('\n').enumerate() {
            if directive(line, "pragma").is_some_and(|rest| rest.starts_with("once")) {
                is_once = true;
                self.located_text.push('\n');
            } else if let Some((header, after)) = local_include(line, file) {
                self.paste(&header, root)?;
                let after = if self.text.ends_with('\n') { after.trim_start() } else { after };
                self.text += after;
                self.located_text += &(locate(index + 1) + after.trim_end() + "\n");
            } else {
                self.text += line;
                self.located_text += line;
            }
        }
        if !is_once {
            self.not_to_paste.remove(&identity);
        }
        Ok(())
    }

    /// A program that reads arguments as JSON and prints each answer. The port is a translation
    /// unit of its own, so this also shows that it compiles alone.
    pub fn compile(
        &self,
        compiler: &Tool,
        signature: &Signature,
        stack_bytes: u64,
        cache: &Cache,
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
        cache.find_or_make(&key, |program| {
            let driver = cache.find_or_make(&driver_key, |object| {
                run_compiler(compiler, &driver, ["-c".into()], object)
            })?;
            let stack_flag = platform::cpp_stack_flag(stack_bytes).map(OsString::from);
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
    let mut command = Command::new(&compiler.path);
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

/// For `#include "HEADER"` of a file that lies where it says: that file, and the rest of the line.
fn local_include<'a>(line: &'a str, including_file: &Path) -> Option<(PathBuf, &'a str)> {
    let (name, after) = directive(line, "include")?.strip_prefix('"')?.split_once('"')?;
    let header = including_file.parent()?.join(name);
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
            crate::files::save(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        let port = Port::read(&folder.path().join("port.cpp"), folder.path()).unwrap();
        assert_eq!(port.text, "#include \"vector\"\nb\na\n// again\nend\n");
        assert!(port.located_text.ends_with("#line 3 \"port.cpp\"\n// again\nend\n"));
    }
}
