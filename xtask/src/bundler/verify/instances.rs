//! Asks the compiler which functions it instantiates.
//!
//! The program is compiled with a label before each node, and with line tables. Each function of
//! the IR then has a line, and belongs to the last label before that line. Code that nothing calls
//! is compiled too, unless it is generic, so that it is known what such code needs if it must stay.

use super::ir::CallGraph;
use crate::bundler::rewrite::labelled_node;
use crate::bundler::shake::Kept;
use crate::bundler::syntax::{NodeId, tokens};
use crate::bundler::tree::{Syntax, Tree};
use quote::ToTokens;
use std::collections::{HashMap, HashSet};
use syn::{Generics, Item};

pub struct Instances<'a> {
    graph: CallGraph<'a>,
    /// The line of each label, in order.
    labels: Vec<(usize, NodeId)>,
    /// The symbols of each function that has not been looked at as kept code yet.
    unvisited: HashMap<NodeId, Vec<&'a str>>,
    needed: HashSet<NodeId>,
}

impl<'a> Instances<'a> {
    /// `source` has a token on each line. At first, what `main` reaches is needed.
    pub fn new(source: &str, llvm_ir: &'a str) -> Self {
        let lines = (1..).zip(source.lines());
        let labels = lines.filter_map(|(number, line)| Some((number, labelled_node(line)?)));
        let (labels, graph) = (labels.collect::<Vec<_>>(), CallGraph::parse(llvm_ir));
        let mut unvisited: HashMap<NodeId, Vec<&str>> = HashMap::new();
        for (symbol, line) in graph.functions() {
            if let Some(node) = node_at(&labels, line) {
                unvisited.entry(node).or_default().push(symbol);
            }
        }
        let entry_points = graph.entry_points();
        let mut instances = Self { graph, labels, unvisited, needed: HashSet::new() };
        instances.need(entry_points);
        instances
    }

    pub fn is_needed(&self, function: NodeId) -> bool {
        self.needed.contains(&function)
    }

    /// A function that stays must compile, even if it never runs. Returns whether more is needed now.
    pub fn add_callees_of(&mut self, tree: &Tree, kept: &Kept) -> bool {
        let visited = self.unvisited.extract_if(|&node, _| kept.holds(node));
        // The instances of a generic function are those that other dead code asks for.
        let plain = visited.filter(|&(node, _)| is_plain_function(tree, node));
        let symbols = plain.flat_map(|(_, symbols)| symbols).collect();
        let count_before = self.needed.len();
        self.need(symbols);
        self.needed.len() > count_before
    }

    fn need(&mut self, symbols: Vec<&'a str>) {
        let lines = self.graph.reach(symbols).into_iter();
        self.needed.extend(lines.filter_map(|line| node_at(&self.labels, line)));
    }
}

fn node_at(labels: &[(usize, NodeId)], line: usize) -> Option<NodeId> {
    let earlier = &labels[..labels.partition_point(|&(start, _)| start <= line)];
    earlier.last().map(|&(_, node)| node)
}

/// Whether it is a function with only one instance.
fn is_plain_function(tree: &Tree, id: NodeId) -> bool {
    let is_generic = |generics: &Generics| generics.lifetimes().count() < generics.params.len();
    let is_in_generic = match tree.container(id).and_then(|container| tree[container].item()) {
        Some(Item::Impl(item)) => is_generic(&item.generics),
        container => matches!(container, Some(Item::Trait(_))),
    };
    tree[id].syntax().and_then(Syntax::signature).is_some_and(|signature| {
        let takes_impl = tokens::words(signature.inputs.to_token_stream()).contains("impl");
        !is_in_generic && !is_generic(&signature.generics) && !takes_impl
    })
}
