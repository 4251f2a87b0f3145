//! Refuses a program that prints both with std's macros and into judge-io's buffer, since the order
//! of its output cannot be kept.
//!
//! The compiler knows best what each `println!` means and whether `main` reaches it. So the symbols
//! of a build that was made anyway raise the suspicion, and only then is the program built once
//! more, as LLVM IR with line tables, to find the calls.

use crate::system::cargo_build::Features;
use crate::system::tool::Tool;
use crate::system::{files, ui};
use crate::workspace::Workspace;
use crate::workspace::solver::Solver;
use anyhow::{Result, bail};
use cargo_metadata::Target;
use itertools::Itertools;
use memchr::memmem;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

// Parts of mangled names, of which a program needs one from each list.
const STD_PRINT: [&str; 2] = ["5stdio6_print", "5stdio6__print"];
const WRITES_TO_BUFFER: [&str; 1] = ["6Stdout12flush_if_due"];
/// A `Writer` on another stream has the code for the buffer too, but never runs it.
const OPENS_BUFFER: [&str; 2] = ["8judge_io6stdout5print", "6Writer6stdout"];

const SHOWN_CALLS: usize = 5;

/// Whether a program or its IR has the symbols of both ways to print.
pub fn shows_both(code: &[u8]) -> bool {
    let has_any = |parts: &[&str]| parts.iter().any(|part| contains(code, part));
    has_any(&WRITES_TO_BUFFER) && has_any(&OPENS_BUFFER) && has_any(&STD_PRINT)
}

/// The programs in `folder`, with the files in which Windows keeps their symbols.
pub fn linked_code(folder: &Path) -> Vec<u8> {
    files::shown_in(folder).into_iter().flat_map(fs::read).concat()
}

/// Call it if [`shows_both`]. `flags` give each crate the cfgs of the build that did.
pub fn refuse(
    workspace: &Workspace,
    solver: &Solver,
    target: &Target,
    features: &Features,
    flags: &[String],
) -> Result<()> {
    let (folder, rustc) = (workspace.temporary_folder()?, Tool::rustc(None)?);
    let for_ir = ["--emit=llvm-ir", "-Copt-level=0", "-Ccodegen-units=1", "-Cdebuginfo=1"];
    let plan = workspace
        .plan("release")
        .variable("CARGO_TARGET_DIR", &folder)
        .variable("CARGO_BUILD_BUILD_DIR", &folder)
        // With a target named, build scripts and procedural macros do not get the flags.
        .option("--target", rustc.host()?)
        .settings(&["lto=false", "strip='none'"])
        .rust_flags(&[&for_ir.map(String::from), flags].concat());
    let arguments = features.choosing(solver.package, target);
    let build = plan.build("build", &arguments)?.require_success(solver.name())?;
    let program = build.executable(&target.name).and_then(Path::parent).map(linked_code);
    let Some(program) = program.filter(|program| shows_both(program)) else { return Ok(()) };

    let mut calls = Vec::new();
    for file in files::below(&folder.join(rustc.host()?).join("release")) {
        if file.extension().is_some_and(|ending| ending == "ll") {
            calls.extend(std_calls(&fs::read_to_string(file)?, &program));
        }
    }
    if calls.is_empty() {
        return Ok(());
    }
    let shown = calls.iter().sorted().dedup().take(SHOWN_CALLS).map(PrintCall::describe).join("\n");
    bail!(
        "{} prints with std's macros and through judge-io's buffer, so its output would be out of \
         order:\n{shown}",
        solver.name()
    )
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PrintCall {
    file: PathBuf,
    line: usize,
}

impl PrintCall {
    fn describe(&self) -> String {
        let source = fs::read_to_string(&self.file).unwrap_or_default();
        let code = source.lines().nth(self.line.saturating_sub(1)).unwrap_or_default().trim();
        let name = if code.contains("print!") { "print" } else { "println" };
        let also = if code.contains("std::print") { ", and remove `std::`" } else { "" };
        let (file, line) = (ui::path(&self.file), self.line);
        format!("{file}:{line}: {code}\n  add `use judge_io::{name};` to this line's module{also}")
    }
}

/// The calls of std's macros in one crate's IR, but for those that the linker left out of `program`.
fn std_calls(ir: &str, program: &[u8]) -> Vec<PrintCall> {
    let records: HashMap<&str, &str> = ir
        .lines()
        .filter(|line| line.starts_with('!'))
        .flat_map(|line| line.split_once(" = "))
        .collect();
    let follow = |text: &str, key: &str| records.get(field(text, key)?).copied();
    let locate = |instruction: &str| {
        let location = follow(instruction, "!dbg ")?;
        let file = follow(follow(location, "scope: ")?, "file: ")?;
        let (folder, name) = (quoted(file, "directory: ")?, quoted(file, "filename: ")?);
        Some(PrintCall {
            file: Path::new(&folder).join(name),
            line: field(location, "line: ")?.parse().ok()?,
        })
    };

    let (mut calls, mut function) = (Vec::new(), "");
    for (line, next) in ir.lines().tuple_windows() {
        if line.starts_with("define ") {
            function = field(line, "@").unwrap_or_default().trim_matches('"');
        } else if STD_PRINT.iter().any(|part| line.contains(part)) && contains(program, function) {
            // A call that may unwind into a destructor is an `invoke`, which takes two lines.
            calls.extend(locate(if line.contains(" invoke ") { next } else { line }));
        }
    }
    calls
}

fn field<'a>(record: &'a str, key: &str) -> Option<&'a str> {
    record.split_once(key)?.1.split([',', '(', ')', ' ']).next()
}

/// LLVM writes a backslash as two, and any other unusual byte as a backslash and two hex digits.
fn quoted(record: &str, key: &str) -> Option<String> {
    let mut rest = record.split_once(key)?.1.split('"').nth(1)?;
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (byte, after) = match escape.strip_prefix('\\') {
            Some(after) => (b'\\', after),
            None => (u8::from_str_radix(escape.get(..2)?, 16).ok()?, &escape[2..]),
        };
        bytes.extend(plain.bytes().chain([byte]));
        rest = after;
    }
    Some(String::from_utf8(bytes).ok()? + rest)
}

fn contains(code: &[u8], part: &str) -> bool {
    memmem::find(code, part.as_bytes()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_counts_only_in_a_function_that_was_linked() {
        let ir = r#"
define internal void @"_ZN4used$x"() !dbg !1 {
  call void @_ZN3std2io5stdio6_print17hE(ptr %0), !dbg !3
  call void @_ZN3std2io5stdio7_eprint17hE(ptr %0), !dbg !4
  invoke void @_ZN3std2io5stdio6_print17hE(ptr %0)
          to label %bb1 unwind label %cleanup, !dbg !6
}
define void @_ZN6unused() !dbg !1 {
  call void @_ZN3std2io5stdio6_print17hE(ptr %0), !dbg !4
}
declare void @_ZN3std2io5stdio6_print17hE(ptr)
!1 = distinct !DISubprogram(name: "used", scope: !5, file: !2, line: 1)
!2 = !DIFile(filename: "\EA\B0\80, b\\c.rs", directory: "/a")
!3 = !DILocation(line: 7, column: 5, scope: !1)
!4 = !DILocation(line: 8, column: 5, scope: !1)
!6 = !DILocation(line: 9, column: 5, scope: !1)
"#;
        let call = |line| PrintCall { file: Path::new("/a").join("가, b\\c.rs"), line };
        assert_eq!(std_calls(ir, b"\0_ZN4used$x\0"), [call(7), call(9)]);
    }
}
