//! Trees and graphs, as lists of edges between vertices numbered from 1.

use super::sequences::{ranks, Slots};
use super::{Choices, Values};
use std::ops::RangeInclusive;

type Edge = (usize, usize);

/// The chance, in percent, that a tree's next vertex hangs one level higher still. Each tree takes
/// one of these: 0 makes a path, 50 a typical random tree, and 100 a star.
const CLIMB_CHANCES: [u64; 8] = [0, 15, 35, 50, 50, 50, 70, 100];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Direction {
    Undirected,
    Directed,
}

impl Choices {
    /// The edges of a tree on the vertices from 1 to `vertices`, in any order and either way round.
    /// Paths and stars come up often. It shrinks towards a star around vertex 1.
    ///
    /// ```
    /// # let mut choices = judge_kit::Choices::from_seed(7);
    /// # let mut input = judge_io::Writer::new(Vec::new());
    /// let n = choices.size(1..=100);
    /// input.line(n);
    /// for edge in choices.tree(n) {
    ///     input.line(edge);
    /// }
    /// ```
    pub fn tree(&mut self, vertices: usize) -> Vec<(usize, usize)> {
        in_key_order(self.tree_with_sort_keys(vertices))
    }

    /// The edges of an undirected graph on the vertices from 1 to `vertices`, with no loop and no
    /// edge twice. Their number is a [`size`](Self::size) from as much of `edges` as is possible.
    ///
    /// # Panics
    /// If no such graph has a number of edges in that range. The same holds for the other graphs.
    #[track_caller]
    pub fn graph(&mut self, vertices: usize, edges: RangeInclusive<usize>) -> Vec<(usize, usize)> {
        self.simple_graph(vertices, edges, Direction::Undirected)
    }

    /// Like [`graph`](Self::graph), but `(u, v)` and `(v, u)` are different edges.
    #[track_caller]
    pub fn directed_graph(
        &mut self,
        vertices: usize,
        edges: RangeInclusive<usize>,
    ) -> Vec<(usize, usize)> {
        self.simple_graph(vertices, edges, Direction::Directed)
    }

    /// Like [`directed_graph`](Self::directed_graph), but with no cycle.
    #[track_caller]
    pub fn acyclic_graph(
        &mut self,
        vertices: usize,
        edges: RangeInclusive<usize>,
    ) -> Vec<(usize, usize)> {
        let edges = self.graph(vertices, edges);
        let topological_order = self.permutation(vertices);
        let goes_forward =
            |(from, to): Edge| topological_order[from - 1] < topological_order[to - 1];
        let orient = |edge: Edge| if goes_forward(edge) { edge } else { (edge.1, edge.0) };
        edges.into_iter().map(orient).collect()
    }

    /// Like [`graph`](Self::graph), but with a path between any two vertices.
    #[track_caller]
    pub fn connected_graph(
        &mut self,
        vertices: usize,
        edges: RangeInclusive<usize>,
    ) -> Vec<(usize, usize)> {
        let mut keyed_edges = self.tree_with_sort_keys(vertices);
        let mut pairs = Pairs::new(vertices, Direction::Undirected);
        for &(_, edge) in &keyed_edges {
            pairs.take_from(edge);
        }
        let count = self.edge_count(edges, keyed_edges.len()..=pairs.count());
        while keyed_edges.len() < count {
            keyed_edges.push((self.sort_key(), self.new_edge(&mut pairs)));
        }
        in_key_order(keyed_edges)
    }

    /// The vertices are chosen in depth-first order, each by its depth. That way no choice refers
    /// to another vertex's number, and cutting a subtree out of the record leaves the rest intact.
    fn tree_with_sort_keys(&mut self, vertices: usize) -> Vec<(u64, Edge)> {
        let shape = self.source.unrecorded_up_to(CLIMB_CHANCES.len() as u64 - 1);
        let climb_chance = match self.values() {
            Values::Random => CLIMB_CHANCES[shape as usize],
            Values::Top => 0,
            Values::Bottom => 100,
        };

        let mut label_keys = vec![self.sort_key()];
        let mut path_from_root = vec![0];
        let mut keyed_edges = Vec::new();
        for vertex in 1..vertices {
            let parent_depth = self.parent_depth(path_from_root.len() - 1, climb_chance);
            let parent = path_from_root[parent_depth];
            path_from_root.truncate(parent_depth + 1);
            path_from_root.push(vertex);

            label_keys.push(self.sort_key());
            let edge = if self.one_in(2) { (vertex, parent) } else { (parent, vertex) };
            keyed_edges.push((self.sort_key(), edge));
        }

        let labels = ranks(&label_keys);
        for (_, edge) in &mut keyed_edges {
            *edge = (labels[edge.0], labels[edge.1]);
        }
        keyed_edges
    }

    fn parent_depth(&mut self, deepest: usize, climb_chance: u64) -> usize {
        let depth = self.source.choose(deepest as u64, |random| {
            let mut depth = deepest as u64;
            while depth > 0 && random.up_to(99) < climb_chance {
                depth -= 1;
            }
            depth
        });
        depth as usize
    }

    #[track_caller]
    fn simple_graph(
        &mut self,
        vertices: usize,
        edges: RangeInclusive<usize>,
        direction: Direction,
    ) -> Vec<Edge> {
        let mut pairs = Pairs::new(vertices, direction);
        let count = self.edge_count(edges, 0..=pairs.count());
        (0..count).map(|_| self.new_edge(&mut pairs)).collect()
    }

    #[track_caller]
    fn edge_count(
        &mut self,
        wanted: RangeInclusive<usize>,
        possible: RangeInclusive<usize>,
    ) -> usize {
        let fewest = *wanted.start().max(possible.start());
        let most = *wanted.end().min(possible.end());
        assert!(fewest <= most, "this graph can have {possible:?} edges, and not {wanted:?}");
        self.size(fewest..=most)
    }

    /// At the top, edges join near neighbours, which makes long paths. At the bottom they crowd
    /// around the first vertices.
    fn new_edge(&mut self, pairs: &mut Pairs) -> Edge {
        let next_in_turn = pairs.taken % pairs.vertices + 1;
        let wanted = match self.values() {
            Values::Top => (next_in_turn, next_in_turn),
            _ => (self.int(1..=pairs.vertices), self.int(1..=pairs.vertices)),
        };
        pairs.take_from(wanted)
    }
}

fn in_key_order(mut keyed_edges: Vec<(u64, Edge)>) -> Vec<Edge> {
    keyed_edges.sort_by_key(|&(key, _)| key);
    keyed_edges.into_iter().map(|(_, edge)| edge).collect()
}

/// The pairs of different vertices, each of which can be taken once.
#[derive(Debug)]
struct Pairs {
    vertices: usize,
    direction: Direction,
    taken: usize,
    /// The cells of the adjacency matrix, row by row.
    cells: Slots,
}

impl Pairs {
    fn new(vertices: usize, direction: Direction) -> Self {
        Self { vertices, direction, taken: 0, cells: Slots::new((vertices as u128).pow(2)) }
    }

    fn count(&self) -> usize {
        let ordered_pairs = self.vertices.saturating_mul(self.vertices.saturating_sub(1));
        match self.direction {
            Direction::Directed => ordered_pairs,
            Direction::Undirected => ordered_pairs / 2,
        }
    }

    /// Takes `wanted`, or else the next pair that is free. There must be one.
    fn take_from(&mut self, wanted: Edge) -> Edge {
        let side = self.vertices as u128;
        let cell_of = |(from, to): Edge| (from as u128 - 1) * side + (to as u128 - 1);
        loop {
            let cell = self.cells.take_from(cell_of(wanted));
            let (from, to) = ((cell / side) as usize + 1, (cell % side) as usize + 1);
            if from == to {
                continue;
            }
            if self.direction == Direction::Undirected {
                self.cells.take_from(cell_of((to, from)));
            }
            self.taken += 1;
            return (from, to);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::of_every_origin;
    use super::*;
    use std::collections::BTreeSet;

    fn both_ways(edges: &[Edge]) -> Vec<Edge> {
        edges.iter().flat_map(|&(from, to)| [(from, to), (to, from)]).collect()
    }

    fn is_simple(vertices: usize, arcs: &[Edge]) -> bool {
        let is_vertex = |vertex| (1..=vertices).contains(&vertex);
        arcs.iter().all(|&(from, to)| from != to && is_vertex(from) && is_vertex(to))
            && BTreeSet::from_iter(arcs).len() == arcs.len()
    }

    fn reached_from(start: usize, arcs: &[Edge]) -> BTreeSet<usize> {
        let mut reached = BTreeSet::from([start]);
        while let Some(&(_, to)) =
            arcs.iter().find(|(from, to)| reached.contains(from) && !reached.contains(to))
        {
            reached.insert(to);
        }
        reached
    }

    #[test]
    fn any_record_gives_valid_graphs() {
        for mut choices in of_every_origin() {
            for vertices in [1, 2, 3, 6] {
                let pairs = vertices * (vertices - 1) / 2;
                let tree = choices.tree(vertices);
                assert_eq!(tree.len(), vertices - 1);
                for edges in [tree, choices.connected_graph(vertices, 0..=99)] {
                    assert!(is_simple(vertices, &both_ways(&edges)), "{edges:?}");
                    assert_eq!(reached_from(1, &both_ways(&edges)).len(), vertices);
                }

                let complete = choices.graph(vertices, pairs..=99);
                assert!(complete.len() == pairs && is_simple(vertices, &both_ways(&complete)));
                let directed = choices.directed_graph(vertices, 2 * pairs..=99);
                assert!(directed.len() == 2 * pairs && is_simple(vertices, &directed));
                let acyclic = choices.acyclic_graph(vertices, 0..=99);
                assert!(acyclic
                    .iter()
                    .all(|(from, to)| !reached_from(*to, &acyclic).contains(from)));
            }
        }
    }

    /// By Cayley's formula there are 5³ trees on five numbered vertices.
    #[test]
    fn every_tree_comes_up() {
        let mut choices = Choices::from_seed(1);
        let trees = (0..5000).map(|_| BTreeSet::from_iter(both_ways(&choices.tree(5))));
        assert_eq!(BTreeSet::from_iter(trees).len(), 125);
    }

    #[test]
    #[should_panic(expected = "can have 4..=10 edges, and not 0..=3")]
    fn an_impossible_graph_is_refused() {
        Choices::from_seed(1).connected_graph(5, 0..=3);
    }
}
