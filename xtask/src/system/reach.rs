//! The search of a graph.

use std::collections::BTreeSet;

/// The `starts`, and all that `next` leads to from them in any number of steps.
pub fn reachable<Node: Clone + Ord, Next: IntoIterator<Item = Node>>(
    starts: impl IntoIterator<Item = Node>,
    mut next: impl FnMut(Node) -> Next,
) -> BTreeSet<Node> {
    let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(starts));
    while let Some(node) = waiting.pop() {
        if reached.insert(node.clone()) {
            waiting.extend(next(node));
        }
    }
    reached
}
