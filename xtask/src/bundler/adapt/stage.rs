//! Makes the planned changes. Planning needs resolved names, which borrow the tree.

use super::plan::{NodeChange, plan};
use super::site::MacroContext;
use crate::bundler::load::Loader;
use crate::bundler::resolve::Names;
use crate::bundler::tree::{Kind, Tree};

pub fn adapt<'a>(mut tree: Tree<'a>, loader: &Loader, bundle_edition: u16) -> Tree<'a> {
    let changes = plan(&MacroContext::new(&Names::new(&tree), loader, bundle_edition));
    let sources = tree.sources;
    for (id, change) in changes {
        let node = &mut tree[id];
        match (change, &mut node.kind) {
            (NodeChange::Code(new), Kind::Code(syntax)) => *syntax = *new,
            (NodeChange::Arguments(new), Kind::Call(call)) => call.call.tokens = new,
            (NodeChange::Form(new), Kind::Call(call)) => call.form = new,
            (NodeChange::Rules { body, home }, Kind::Macro(definition)) => {
                definition.item.mac.tokens = body;
                definition.home = home;
            }
            (NodeChange::Refuse((span, reason)), _) => {
                node.refusal.get_or_insert(format!("{}{reason}", sources.prefix(span)));
            }
            _ => {}
        }
    }
    tree
}

#[cfg(test)]
mod tests {
    use crate::bundler::testing::{node, with_names};
    use crate::bundler::tree::{Form, Kind};

    const MACROS: &str = "
        macro_rules! kind { ($x:literal) => { 1 }; ($x:expr) => { 1 + 1 } }
        macro_rules! same { ($x:expr) => { $x } }
        macro_rules! quiet { ($x:expr) => { eprintln!(stringify!($x)) } }
        macro_rules! pair { ($a:ident) => { fn pair($a: u8) -> u8 { let a = 1; a + $a } } }
        macro_rules! item { (#[cfg(test)]) => { struct A; }; (#[$m:meta]) => { struct B; } }";

    fn check_body(body: &str, expected: &str) {
        let adapted = with_names(&format!("{MACROS} fn f() {{ {body} }}"), "", |names| {
            names.tree[node(names.tree, "app::f")].tokens().to_string()
        });
        assert_eq!(adapted.replace(' ', ""), format!("fnf(){{{expected}}}").replace(' ', ""));
    }

    fn form_of(call: &str) -> Form {
        with_names(&format!("{MACROS} {call};"), "", |names| {
            let mut forms = names.tree.iter().filter_map(|(_, node)| match &node.kind {
                Kind::Call(call) => Some(call.form),
                _ => None,
            });
            forms.next().unwrap()
        })
    }

    #[test]
    fn a_call_that_does_the_same_stays_a_call() {
        check_body("same!(cfg!(test)); quiet!(cfg!(test))", "same!(false); quiet!(false)");
    }

    fn refusal(app: &str, kit: &str) -> String {
        with_names(app, kit, |names| {
            names.tree.iter().filter_map(|(_, node)| node.refusal.as_deref()).collect()
        })
    }

    #[test]
    fn a_call_that_would_differ_is_refused_at_its_place() {
        let rules_and_arguments = [
            ("($x:literal) => { 1 }; ($x:expr) => { 2 }", "cfg!(test)"),
            ("(#[cfg($x:ident)]) => { 1 }; ($($x:tt)*) => { 2 }", "#[cfg(test)]"),
            ("() => { 0 }; ($x:tt $($rest:tt)*) => { 1 + m!($($rest)*) }", "#[cfg_attr(test, a)]"),
            ("($x:expr) => { stringify!($x) }", "crate::ONE"),
            ("(pub(crate)) => { 1 }; ($x:vis) => { 2 }", "pub(crate)"),
            ("($x:literal) => { env!($x) }", r#""NAME""#),
        ];
        for (rules, arguments) in rules_and_arguments {
            let kit = format!("macro_rules! m {{ {rules} }}\nfn f() {{ m!({arguments}); }}");
            let refusal = refusal("use kit;", &kit);
            assert!(refusal.contains("root.rs:2:10: this macro call would"), "{kit}: {refusal}");
        }
    }

    #[test]
    fn a_call_that_must_be_expanded_may_not_join_variables() {
        let rules = "macro_rules! m { ($a:ident) => { extern crate std as s; fn f($a: u8) { let a = $a; } } }";
        assert_eq!(refusal(&format!("{rules} m!(b);"), ""), "");
        assert!(refusal(&format!("{rules} m!(a);"), "").ends_with("rename either"));
        let to_field = rules.replace("f($a: u8) { let a = $a; }", "f(p: P) { let a = p.$a; }");
        assert_eq!(refusal(&format!("{to_field} m!(a);"), ""), "");
        let to_range = to_field.replace("p.$a", "p..$a");
        assert!(refusal(&format!("{to_range} m!(a);"), "").ends_with("rename either"));
    }

    #[test]
    fn a_call_among_items_gets_the_forms_that_are_right() {
        assert_eq!(form_of("pair!(b)"), Form::Either);
        assert_eq!(form_of("pair!(a)"), Form::Folded);
        assert_eq!(form_of("item!(#[cfg(test)])"), Form::Unfolded);
    }
}
