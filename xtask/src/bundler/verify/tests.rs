//! Plants faults in the shaker, by withholding a node that is needed, and has the real compiler
//! find them.

use super::{Checker, Compilation, CompileJob, Tools, Verified};
use crate::bundler::print::Printer;
use crate::bundler::rewrite::Layout;
use crate::bundler::shake::{Overrides, Shaker};
use crate::bundler::testing::{node, with_names};
use crate::system::tracker::Store;
use anyhow::Result;
use std::collections::BTreeMap;
use std::fs;
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};

const APP: &str = r#"
use kit::{Fallback, Shape};
use std::u32::MAX as inf;
fn main() {
    let _guard = kit::Guard;
    let shape: &dyn Shape = &kit::Square;
    let distance = match std::env::args().count() as u32 { inf => 0, other => other };
    println!("{} {} {distance} {}", shape.sides(), kit::Square.name(), kit::parse());
}"#;

const KIT: &str = r#"
use std::str::FromStr;
pub fn parse() -> u32 { u32::from_str("7").unwrap() }
pub fn spare() {}
pub struct Guard;
impl Drop for Guard { fn drop(&mut self) { println!("dropped") } }
pub struct Square;
impl Square { pub fn name(&self) -> u8 { 1 } }
pub trait Fallback { fn name(&self) -> u8 { 2 } }
impl Fallback for Square {}
pub trait Shape { fn spare_slot(&self) {} fn sides(&self) -> u8 { 0 } }
impl Shape for Square { fn sides(&self) -> u8 { 4 } }
#[global_allocator]
static ALLOCATOR: std::alloc::System = std::alloc::System;
"#;

#[test]
fn a_sound_shaking_passes() {
    let Verified { text, warnings } = bundle_without(KIT, &[]);
    assert!(!text.source.contains("impl Fallback"), "{}", text.source);
    assert!(warnings.is_empty() && !text.source.contains("spare"), "{warnings:?}");
}

#[test]
fn a_lost_destructor_is_found() {
    check_is_mended("impl Drop for Guard", "`kit`, as less changed what `main` does");
}

#[test]
fn a_method_that_gives_way_to_a_traits_is_found() {
    check_is_mended("pub fn name", "`kit`, as less changed what `<kit::Square>::name` does");
}

#[test]
fn a_lost_override_is_found_in_the_vtable() {
    check_is_mended("fn sides(&self) -> u8 { 4 }", "`kit`, as less changed what");
}

#[test]
fn a_constant_that_turns_into_a_variable_is_found() {
    check_is_mended("app::inf", "`app`, as less changed what `main` does");
}

#[test]
fn a_lost_allocator_is_found() {
    check_is_mended("kit::ALLOCATOR", "`kit`, as less changed what");
}

#[test]
fn a_lost_import_costs_only_itself() {
    check_is_mended("kit::FromStr", "`kit`, as less did not compile");
}

#[test]
fn a_lost_function_that_never_runs_is_found_by_what_it_holds() {
    let destructor = r#"impl Drop for Guard { fn drop(&mut self) { println!("dropped") } }"#;
    let kit = KIT.replace(destructor, &format!("fn holder() {{ {destructor} }}"));
    let Verified { text, .. } = bundle_without(&kit, &["kit::holder"]);
    assert!(text.source.contains("dropped"), "{}", text.source);
}

#[test]
fn an_impl_for_a_standard_type_goes_though_it_is_empty() {
    let kit = format!(
        "{} pub trait Small {{}} impl Small for u32 {{}} fn same<T: Small>(it: T) -> T {{ it }}
        use std::num::Wrapping; impl<T> Small for Wrapping<T> {{}} impl<T> Small for Vec<T> {{}}",
        KIT.replace(r#"u32::from_str("7").unwrap()"#, r#"same(u32::from_str("7").unwrap())"#)
    );
    let source = bundle_without(&kit, &[]).text.source;
    assert!(!source.contains("Wrapping") && !source.contains("Vec"), "{source}");
}

#[test]
fn a_check_that_cannot_be_made_is_reported() {
    let Verified { warnings, .. } = bundle_without(&format!("{KIT} struct Broken(Missing);"), &[]);
    assert!(warnings[0].starts_with("could not check"), "{warnings:?}");
}

#[test]
fn the_last_trimming_is_not_kept_when_an_edit_needs_more_or_less() {
    let kit = "pub trait Name { fn name(&self) -> u8 { 0 } } impl Name for A {} impl Name for B {}
        pub struct A; impl A { pub fn name(&self) -> u8 { 71 } }
        pub struct B; impl B { pub fn name(&self) -> u8 { 72 } }";
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path().into());
    // Without its own method, either type would compile with the trait's.
    for (calls, kept) in [
        ("", [false, false]),
        ("a.name()", [true, false]),
        ("a.name(); b.name()", [true, true]),
        ("b.name()", [false, true]),
    ] {
        let app = format!(
            "use kit::*; fn main() {{ let (a, b) = (A, B); Name::name(&a); Name::name(&b); {calls}; }}"
        );
        let Verified { text, warnings } = with_checker_in(&store, &app, kit, |checker, shaker| {
            super::shaken(checker, shaker, Overrides::default(), Layout::Minified).unwrap()
        });
        assert_eq!(["71", "72"].map(|body| text.source.contains(body)), kept, "{}", text.source);
        assert!(warnings.is_empty(), "{warnings:?}");
    }
}

/// The fallback must be the very bundle that a sound shaker gives, before it is trimmed.
#[track_caller]
fn check_is_mended(lost_node: &str, warning: &str) {
    let Verified { text, warnings } = bundle_without(KIT, &[lost_node]);
    let wanted = format!("fell back to keeping more of {warning}");
    assert!(warnings.len() == 1 && warnings[0].starts_with(&wanted), "{warnings:?}");
    let sound = with_checker(KIT, |checker, shaker| {
        let kept = shaker.shake(&Overrides::default());
        checker.printer.print(&crate::bundler::rewrite::rewrite(
            checker.names,
            &kept,
            Layout::Minified,
        ))
    });
    assert_eq!(text.source, sound.source);
}

fn bundle_without(kit: &str, lost_nodes: &[&str]) -> Verified {
    with_checker(kit, |checker, shaker| {
        let withheld = lost_nodes.iter().map(|text| node(checker.tree, text)).collect();
        let overrides = Overrides { withheld, ..Overrides::default() };
        super::shaken(checker, shaker, overrides, Layout::Minified).unwrap()
    })
}

fn with_checker<T>(kit: &str, test: impl FnOnce(&Checker, &Shaker) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    with_checker_in(&Store::new(folder.path().into()), APP, kit, test)
}

fn with_checker_in<T>(
    store: &Store,
    app: &str,
    kit: &str,
    test: impl FnOnce(&Checker, &Shaker) -> T,
) -> T {
    with_names(app, kit, |names| {
        let tree = names.tree;
        let checker = Checker {
            tree,
            names,
            printer: Printer { graph: tree.graph, sources: tree.sources, heading: &[] },
            tools: &Rustc,
            store,
            edition: 2021,
        };
        test(&checker, &Shaker::new(names))
    })
}

struct Rustc;

impl Tools for Rustc {
    /// The tests share most of their texts.
    fn compile(&self, job: &CompileJob) -> Result<Compilation> {
        static RESULTS: Mutex<BTreeMap<String, Arc<OnceLock<Compilation>>>> =
            Mutex::new(BTreeMap::new());
        let result = RESULTS.lock().unwrap().entry(format!("{job:?}")).or_default().clone();
        Ok(result.get_or_init(|| compile(job)).clone())
    }
}

fn compile(CompileJob { source, edition, flags, .. }: &CompileJob) -> Compilation {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Main.rs"), source).unwrap();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(&folder).arg("Main.rs").arg(format!("--edition={edition}"));
    rustc.args(["--error-format=json", "-Cdebug-assertions=off"]);
    let messages = rustc.args(flags).output().unwrap().stderr;
    Compilation {
        diagnostics: messages
            .split(|&byte| byte == b'\n')
            .flat_map(serde_json::from_slice)
            .collect(),
        llvm_ir: fs::read_to_string(folder.path().join("Main.ll")).ok(),
    }
}
