//! What can be told about a kit without building it.

use cargo_metadata::{Package, Target};
use syn::{Expr, Item, Stmt, UseTree};

/// The methods of `judge_kit::Kit` that add no workload.
const METHODS_WITHOUT_WORKLOADS: [&str; 4] = ["generator", "picture", "reference", "run"];

pub fn target(package: &Package) -> Option<&Target> {
    let name = format!("{}-kit", package.name);
    package.targets.iter().find(|target| target.is_example() && target.name == name)
}

/// False if the package has no kit, or one that surely has no workloads.
pub fn may_have_workloads(package: &Package) -> bool {
    target(package).is_some_and(|target| {
        let source =
            crate::system::tracker::read_to_string(target.src_path.as_ref()).unwrap_or_default();
        !surely_has_no_workloads(&source)
    })
}

/// True only if all of `main` is one chain such as `Kit::new().reference(a).generator(b).run()`.
/// Anything else could get workloads from a module, a macro or a library.
fn surely_has_no_workloads(source: &str) -> bool {
    let Ok(file) = syn::parse_file(source) else { return false };
    let mut mains = file.items.iter().filter_map(|item| match item {
        Item::Fn(function) if function.sig.ident == "main" => Some(function),
        _ => None,
    });
    let (Some(main), None) = (mains.next(), mains.next()) else { return false };
    let [Stmt::Expr(chain, _)] = main.block.stmts.as_slice() else { return false };
    if main.attrs.iter().any(|attribute| !attribute.path().is_ident("doc")) {
        return false;
    }

    let mut receiver = chain;
    while let Expr::MethodCall(call) = receiver {
        if !METHODS_WITHOUT_WORKLOADS.iter().any(|method| call.method == method) {
            return false;
        }
        receiver = &call.receiver;
    }
    is_empty_kit(receiver, &file)
}

fn is_empty_kit(expression: &Expr, file: &syn::File) -> bool {
    let Expr::Call(call) = expression else { return false };
    let Expr::Path(function) = &*call.func else { return false };
    let path: Vec<String> =
        function.path.segments.iter().map(|segment| segment.ident.to_string()).collect();
    path == ["judge_kit", "Kit", "new"]
        || path == ["Kit", "new"] && file.items.iter().any(imports_our_kit)
}

fn imports_our_kit(item: &Item) -> bool {
    let Item::Use(import) = item else { return false };
    let UseTree::Path(path) = &import.tree else { return false };
    let is_kit = |tree: &UseTree| matches!(tree, UseTree::Name(name) if name.ident == "Kit");
    let names_kit = match &*path.tree {
        UseTree::Group(group) => group.items.iter().any(is_kit),
        tree => is_kit(tree),
    };
    import.attrs.is_empty() && path.ident == "judge_kit" && names_kit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_chain_is_known_to_have_no_workloads() {
        assert!(surely_has_no_workloads(include_str!("../../../templates/kit.rs")));
        assert!(surely_has_no_workloads("mod a; fn main() { judge_kit::Kit::new().run(); }"));
        for source in [
            "use judge_kit::Kit; fn main() { Kit::new().workloads(all()).run() }",
            "use judge_kit::Kit; fn main() { Kit::new().with_my_cases().run() }",
            "use judge_kit::Kit; fn main() { with_my_cases(Kit::new()).run() }",
            "use judge_kit::Kit; fn main() { let kit = mine(); kit.run() }",
            "use judge_kit::Kit; #[my::cases] fn main() { Kit::new().run() }",
            "use my_library::Kit; fn main() { Kit::new().run() }",
            "include!(\"other.rs\");",
            "fn main( {",
        ] {
            assert!(!surely_has_no_workloads(source), "{source}");
        }
    }
}
