//! Runs the first stages on source text, with no Cargo and no files, for the later stages' tests.

use super::cargo::{Crate, Graph, Origin};
use super::resolve::Names;
use super::syntax::{CrateId, NodeId, Sources};
use super::tree::Tree;
use super::{adapt, load, tree};
use cargo_metadata::Package;
use itertools::Itertools;

/// Calls `test` on a binary `app` that depends on a library `kit`.
pub fn with_names<T>(app: &str, kit: &str, test: impl FnOnce(&Names) -> T) -> T {
    let packages = [package("app", "bin"), package("kit", "lib")];
    let mut crates =
        vec![krate(&packages[0], Origin::Own, app), krate(&packages[1], Origin::Local, kit)];
    crates[0].dependencies.insert("kit".into(), CrateId::new(1));
    let (migration, macro_calls, system) = Default::default();
    let (graph, sources) =
        (Graph { crates, migration, macro_calls, fragment: None, system }, Sources::default());
    let loader = load::Loader::new(&graph, &sources);
    let tree = adapt::adapt(tree::build(&loader, Default::default()).unwrap(), &loader, 2021);
    test(&Names::new(&tree))
}

/// A node as `app::shapes::Square`. A member follows its module directly, and an impl has no path.
pub fn path_of(tree: &Tree, id: NodeId) -> Option<String> {
    Some(format!("{}::{}", tree.module_path(tree[tree[id].parent?].scope), tree[id].name()?))
}

/// The one node with that path, or else whose tokens start with that text, spaces aside.
pub fn node(tree: &Tree, text: &str) -> NodeId {
    let is_meant = |&id: &NodeId| {
        path_of(tree, id).as_deref() == Some(text)
            || tree[id].tokens().to_string().replace(' ', "").starts_with(&text.replace(' ', ""))
    };
    let mut meant = tree.ids().filter(is_meant).collect_vec();
    assert_eq!(meant.len(), 1, "the nodes that are `{text}`");
    meant.remove(0)
}

fn krate<'a>(package: &'a Package, origin: Origin, source: &str) -> Crate<'a> {
    let (dependencies, platforms, facts) = Default::default();
    let (target, stand_in) = (&package.targets[0], Some(source.to_owned()));
    Crate { package, target, origin, dependencies, platforms, facts, stand_in }
}

fn package(name: &str, kind: &str) -> Package {
    let target = serde_json::json!({
        "name": name, "kind": [kind], "src_path": format!("{name}/root.rs"), "edition": "2021",
    });
    let package = serde_json::json!({
        "name": name, "version": "0.1.0", "id": name, "manifest_path": format!("{name}/Cargo.toml"),
        "dependencies": [], "features": {}, "targets": [target],
    });
    serde_json::from_value(package).unwrap()
}
