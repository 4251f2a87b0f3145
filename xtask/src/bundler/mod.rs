//! Turns a Cargo binary and its dependencies into one source file.
//!
//! ```text
//! cargo     Graph          what Cargo says about that one binary's build
//! load      syntax         files, with cfgs evaluated outside macros
//! tree      Tree           one node for each thing that can be dropped
//! adapt     Tree           macro calls, evaluated or expanded so that they do what they did
//! resolve   Names          the node that each name means
//! shake     Kept           what `main` reaches
//! rewrite   JoinedProgram  paths, imports and visibility for life in one file
//! print     Text           tokens as text
//! verify    Verified       text with only what is instantiated, that matches the whole program
//! ```
//!
//! `syntax`, `macros`, `proc_macros` and `editions` serve several stages.
//! The caller supplies the compiler.

mod adapt;
mod cargo;
mod editions;
mod load;
mod macros;
mod print;
mod proc_macros;
mod resolve;
mod rewrite;
mod shake;
mod syntax;
#[cfg(test)]
mod testing;
mod tree;
mod verify;

pub use cargo::{
    Binary, CrateChoices, Graph, JudgeCrate, System, inspect, plan_for_judge, resolve,
};
pub use print::{MARK, is_minified};
pub use proc_macros::wrapper::compile_and_record_macros;
pub use rewrite::Layout;
pub use verify::{Compilation, CompileJob, Tools};

use crate::system::tracker::{Key, Store};
use anyhow::Result;
use print::Printer;
use shake::Overrides;
use std::collections::BTreeSet;
use syntax::{CrateId, MAIN};
use verify::{Checker, Verified};

#[derive(Debug, Hash)]
pub struct Options {
    pub edition: u16,
    pub layout: Layout,
    pub keep_unused: bool,
    /// Lines for the comment at the top.
    pub heading: Vec<String>,
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Bundle {
    pub source: String,
    /// The bytes of each crate, largest first.
    pub sizes: Vec<(String, usize)>,
    pub warnings: Vec<String>,
}

pub fn bundle(
    graph: &Graph,
    options: &Options,
    tools: &dyn Tools,
    store: &Store,
) -> Result<Bundle> {
    let large = if options.keep_unused { BTreeSet::new() } else { graph.large_indirect_crates() };
    let unread = &large - &store.recall(&in_use_key(graph))?.unwrap_or_default();
    bundle_without(unread, graph, options, tools, store)
}

/// For the crates that the last bundle needed. The next will most likely need them too.
fn in_use_key(graph: &Graph) -> Key {
    let packages: Vec<_> = graph.crates.iter().map(|krate| &krate.package.id).collect();
    Key::new(("crates in use", graph[MAIN].target), packages).of_this_xtask()
}

/// Reads one of the `unread` crates only if the program turns out to need it.
fn bundle_without(
    unread: BTreeSet<CrateId>,
    graph: &Graph,
    options: &Options,
    tools: &dyn Tools,
    store: &Store,
) -> Result<Bundle> {
    let sources = syntax::Sources::default();
    let loader = load::Loader::new(graph, &sources);
    let tree = adapt::adapt(tree::build(&loader, unread.clone())?, &loader, options.edition);
    let names = resolve::Names::new(&tree);
    let shaker = shake::Shaker::new(&names);
    if !graph.large_indirect_crates().is_empty() {
        let in_use = shaker.crates_in_use();
        if !in_use.is_disjoint(&tree.unread) {
            return bundle_without(&unread - &in_use, graph, options, tools, store);
        }
        store.replace(&in_use_key(graph), &in_use)?;
    }

    let printer = Printer { graph, sources: &sources, heading: &options.heading };
    let checker =
        Checker { tree: &tree, names: &names, printer, tools, store, edition: options.edition };
    let verified = if options.keep_unused {
        verify::whole(&checker, &shaker, options.layout)
    } else {
        verify::shaken(&checker, &shaker, Overrides::default(), options.layout)
    };
    if verified.is_err() && !tree.unread.is_empty() {
        return bundle_without(BTreeSet::new(), graph, options, tools, store);
    }
    let Verified { text, warnings } = verified?;
    Ok(Bundle { source: text.source, sizes: text.sizes, warnings })
}
