//! The solvers that are timed. An edit puts another number in place of `EDIT`, and leaves the
//! answer as it is. Every other edit also turns on the code that a `/*` and a `*/` hold.

pub struct Row {
    pub name: &'static str,
    pub layout: Layout,
    pub dependencies: &'static str,
    pub source: &'static str,
    pub input: &'static str,
    pub answer: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Codeforces,
    LeetCode,
    CargoCompete,
}

pub const LIBRARY: &str = "pub mod sets {
    pub struct Sets(Vec<usize>);

    impl Sets {
        pub fn new(count: usize) -> Self { Self((0..count).collect()) }
        pub fn root(&mut self, item: usize) -> usize {
            if self.0[item] != item { self.0[item] = self.root(self.0[item]); }
            self.0[item]
        }
        pub fn join(&mut self, a: usize, b: usize) -> bool {
            let (a, b) = (self.root(a), self.root(b));
            self.0[a] = b;
            a != b
        }
    }
}

pub mod numbers {
    pub fn gcd(a: u64, b: u64) -> u64 { if b == 0 { a } else { gcd(b, a % b) } }
}";

/// What Cargo needs around a LeetCode solution in order to run it.
pub const LEETCODE_MAIN: &str = "struct Solution;
fn main() { println!(\"{}\", Solution::distinct(vec![3, 1, 3])); }
";

const GRAPH: &str = "3 3\n0 1 4\n1 2 1\n0 2 7\n";

pub const ROWS: [Row; 8] = [
    Row {
        name: "sum",
        layout: Layout::Codeforces,
        dependencies: "judge-io.workspace = true",
        source: r#"use judge_io::{input, println};
fn main() {
    input! { a: i64, b: i64 }
    println!("{}", (a + b) % EDIT);
}"#,
        input: "1 2\n",
        answer: "3\n",
    },
    Row {
        name: "dijkstra-itertools",
        layout: Layout::Codeforces,
        dependencies: "judge-io.workspace = true\nitertools.workspace = true",
        source: r#"use itertools::Itertools;
use judge_io::{input, println};
use std::{cmp::Reverse, collections::BinaryHeap};
fn main() {
    input! { n: usize, m: usize, edges: [(usize, usize, u64); m] }
    let mut next = vec![vec![]; n];
    for (from, to, cost) in edges { next[from].push((to, cost)); }
    let mut best = vec![EDIT; n];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, node))) = queue.pop() {
        if cost >= best[node] { continue; }
        best[node] = cost;
        queue.extend(next[node].iter().map(|&(to, more)| Reverse((cost + more, to))));
    }
    println!("{}", best.iter().join(" "));
}"#,
        input: GRAPH,
        answer: "0 4 5\n",
    },
    Row {
        name: "other-methods",
        layout: Layout::Codeforces,
        dependencies: "judge-io.workspace = true\nitertools.workspace = true",
        source: r#"use itertools::Itertools;
use judge_io::{input, println};
fn main() {
    input! { n: usize, values: [u32; n] }
    println!("{}", values.iter().map(|value| value % EDIT)/*.sorted().dedup()*/.join(" "));
}"#,
        input: "3\n4 5 9\n",
        answer: "4 5 9\n",
    },
    Row {
        name: "small-rng",
        layout: Layout::Codeforces,
        dependencies: "rand = \"0.9\"",
        source: r#"use rand::{Rng, SeedableRng, rngs::SmallRng};
fn main() {
    let mut random = SmallRng::seed_from_u64(EDIT);
    println!("{}", random.random_range(1..=6) / 7);
}"#,
        input: "\n",
        answer: "0\n",
    },
    Row {
        name: "own-library",
        layout: Layout::Codeforces,
        dependencies: "judge-io.workspace = true\nlibrary.path = \"../library\"",
        source: r#"use judge_io::{input, println};
fn main() {
    input! { n: usize, m: usize, mut edges: [(usize, usize, u64); m] }
    edges.sort_by_key(|edge| edge.2);
    let mut sets = library::sets::Sets::new(n);
    let total: u64 = edges.iter().filter(|edge| sets.join(edge.0, edge.1)).map(|edge| edge.2).sum();
    println!("{}", total % EDIT);
}"#,
        input: GRAPH,
        answer: "5\n",
    },
    Row {
        name: "ac-library",
        layout: Layout::Codeforces,
        dependencies: "judge-io.workspace = true\nac-library-rs = \"0.2\"",
        source: r#"use ac_library::{Max, ModInt998244353, Segtree};
use judge_io::{input, println};
fn main() {
    input! { n: usize, values: [u32; n] }
    let tree: Segtree<Max<u32>> = values.into();
    println!("{}", ModInt998244353::new(tree.prod(1..n) % EDIT).pow(2));
}"#,
        input: "3\n9 4 5\n",
        answer: "25\n",
    },
    Row {
        name: "leetcode",
        layout: Layout::LeetCode,
        dependencies: "",
        source: r#"impl Solution {
    pub fn distinct(nums: Vec<i32>) -> i32 {
        nums.iter().collect::<std::collections::HashSet<_>>().len() as i32 % EDIT
    }
}"#,
        input: "[3,1,3]\n",
        answer: "2\n",
    },
    Row {
        name: "cargo-compete",
        layout: Layout::CargoCompete,
        dependencies: "proconio = \"=0.5.0\"\nitertools = \"=0.14.0\"",
        source: r#"use itertools::Itertools;
fn main() {
    proconio::input! { n: usize, values: [u32; n] }
    println!("{}", values.iter().map(|value| value % EDIT).sorted().join(" "));
}"#,
        input: "3\n9 4 5\n",
        answer: "4 5 9\n",
    },
];
