use super::{Overrides, Shaker};
use crate::bundler::testing::{node, with_names};

/// Each node is given by its path or by how its text starts.
#[track_caller]
fn check(app: &str, kit: &str, stay: &[&str], go: &[&str]) {
    with_names(app, kit, |names| {
        let kept = Shaker::new(names).shake(&Overrides::default());
        let is_kept = |text: &&&str| kept.holds(node(names.tree, text));
        assert_eq!(stay.iter().find(|text| !is_kept(text)), None, "this must stay");
        assert_eq!(go.iter().find(is_kept), None, "this must go");
    });
}

#[test]
fn a_method_needs_its_type_its_name_and_its_number_of_arguments() {
    let kit = "pub struct A; impl A { pub fn one(&self) {} pub fn two(&self, x: u8) {} pub fn three(&self) {} }
        pub struct B; impl B { fn one(self) {} }";
    let app = "fn main() { kit::A.one(); other.two(); }";
    check(app, kit, &["pub fn one"], &["kit::two", "kit::three", "fn one(self)"]);
}

#[test]
fn an_impl_needs_its_type_its_trait_and_the_traits_arguments() {
    let app = "struct A; struct B; trait Unused {} fn main() { A; }
        impl Drop for A {} impl Drop for B {} impl Unused for A {} impl From<B> for A {}";
    check(app, "", &["impl Drop for A"], &["impl Drop for B", "impl Unused", "impl From<B>"]);
}

#[test]
fn a_variable_hides_a_function_unless_a_glob_in_a_block_hides_it() {
    let app = "fn f() {} mod a { pub fn f() {} } fn main() { let f = 1; f; { use a::*; f(); } }";
    check(app, "", &["app::a::f"], &["app::f"]);
}

#[test]
fn a_type_parameter_hides_a_trait_of_its_name() {
    let app = "trait Float {} trait Bits { fn exponent(); fn sign(); fn unused(); }
        fn write<Float: Bits>() { Float::exponent() }
        struct Writer<T>(T); impl<Float: Bits> Writer<Float> { fn new() { Float::sign() } }
        fn main() { write(); Writer::new(); }";
    check(app, "", &["app::exponent", "app::sign"], &["app::unused"]);
}

#[test]
fn a_pattern_or_a_format_string_names_constants_but_a_pattern_names_no_function() {
    let app = r#"use std::{cmp::max, u32::MAX as inf}; const WIDTH: usize = 1;
        fn main() { let (max, inf) = pair; println!("{:WIDTH$}", 1); }"#;
    check(app, "", &["app::inf", "app::WIDTH"], &["app::max"]);
}

#[test]
fn an_import_of_a_trait_stays_if_a_call_may_need_it() {
    let app = "use std::{io::BufRead, io::Write, collections::HashMap}; use judges_crate::Unknown;
        fn main() { stdin.lines(); }";
    check(app, "", &["app::BufRead", "app::Unknown"], &["app::Write", "app::HashMap"]);
}

#[test]
fn impls_in_unused_code_count_only_in_a_crate_that_is_used() {
    let kit = "pub fn f() {} const _: () = { implement!(); }; #[no_mangle] fn exported() {}";
    check("fn main() { kit::f() }", kit, &["const _"], &[]);
    check("use kit::f; fn main() {}", &kit.replace("#[no_mangle]", ""), &[], &["const _"]);
    check("use kit::f; fn main() {}", kit, &["kit::exported"], &[]);
}

#[test]
fn a_librarys_macro_call_is_written_out_if_that_is_shorter() {
    let kit =
        "macro_rules! make { ($($name:ident)*) => { $(pub fn $name() -> u32 { 1 + 2 + 3 })* } }
        make!(a b c d e f g h);";
    check("fn main() { kit::a(); }", kit, &["kit::a"], &["kit::b", "kit::make"]);
    let all = "use kit::*; fn main() { [a, b, c, d, e, f, g, h]; }";
    check(all, kit, &["kit::make"], &[]);
}

/// `Square::corners` hides a trait's method, so the program would compile without it.
#[track_caller]
fn is_needed_by_judge(kit: &str, branch: &str) -> bool {
    let app = format!(
        "use kit::*; struct Square; impl Square {{ fn corners(self) {{}} }}
        fn main() {{ {branch} {{ Square.corners() }} }}"
    );
    with_names(&app, kit, |names| {
        let shaker = Shaker::new(names);
        let needs = shaker.needs_of_open_cfgs(&shaker.shake(&Overrides::default()));
        needs.contains(&node(names.tree, "fn corners"))
    })
}

#[test]
fn a_value_that_the_judge_decides_is_followed_wherever_the_compiler_takes_it() {
    let on = "pub const ON: bool = cfg!(ONLINE_JUDGE);";
    for (kit, branch) in [
        (on.to_owned(), "if ON"),
        (r#"pub const ON: bool = option_env!("A").is_some();"#.into(), "if ON"),
        ("pub const ON: bool = std::path::MAIN_SEPARATOR == '/';".into(), "if ON"),
        ("pub const ON: bool = size_of::<usize>() == 4;".into(), "if ON"),
        (
            "#[cfg(unix)] pub const ON: u8 = 1; #[cfg(windows)] pub const ON: u8 = 2;".into(),
            "if let 1 = ON",
        ),
        (format!("mod a {{ {on} }} pub use a::ON as RENAMED;"), "if RENAMED"),
        (format!("{on} pub const fn on() -> bool {{ ON }}"), "if const { on() }"),
        (format!("{on} static S: bool = ON; pub const COPY: bool = S;"), "if COPY"),
        (format!("{on} pub struct A; impl A {{ pub const B: bool = ON; }}"), "if A::B"),
        (format!("{on} pub struct G<const B: bool>; pub type A = G<ON>;"), "if f(A::new())"),
        (format!("{on} #[macro_export] macro_rules! on {{ () => {{ $crate::ON }} }}"), "if on!()"),
        ("#[cfg(unix)] type W = u8; pub fn word() -> W { 0 }".into(), "if f(word())"),
        ("pub fn word() -> impl Copy { #[cfg(unix)] return 0 }".into(), "if f(word())"),
    ] {
        assert!(is_needed_by_judge(&kit, branch), "{kit}");
    }
}

#[test]
fn a_value_that_is_settled_or_only_known_at_run_time_hides_no_call() {
    assert!(!is_needed_by_judge("pub const ON: bool = cfg!(test);", "if ON"));
    assert!(!is_needed_by_judge("pub fn on() -> bool { cfg!(ONLINE_JUDGE) }", "if on()"));
}
