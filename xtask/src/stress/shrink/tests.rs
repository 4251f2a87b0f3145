//! Faults are planted in what real generators write, and must shrink to the smallest input.

use super::testing::{check, shrunk};
use itertools::Itertools;
use judge_kit::Choices;
use std::collections::BTreeSet;

fn numbers(choices: &mut Choices, length: usize) -> Vec<u32> {
    (0..length).map(|_| choices.int(0..=1000)).collect()
}

fn list(choices: &mut Choices) -> Vec<u32> {
    let length = choices.size(1..=30);
    numbers(choices, length)
}

fn falls_twice<T: Ord>(list: &[T]) -> bool {
    list.windows(3).any(|three| three[0] > three[1] && three[1] > three[2])
}

#[test]
fn lists() {
    check(list, |_| true, "[0]");
    check(list, |list| list.iter().any(|&number| number >= 900), "[900]");
    check(list, |list| !list.is_sorted(), "[1, 0]");
    check(list, |list| list.iter().sum::<u32>() > 1500, "[501, 1000]");
    check(list, |list| list.iter().any(|&number| number > 99 && number % 10 == 7), "[107]");
    check(list, |list| list.iter().duplicates().any(|&number| number > 99), "[100, 100]");
}

#[test]
fn overflows() {
    let large_numbers = |choices: &mut Choices| {
        let length = choices.size(1..=1000);
        (0..length).map(|_| choices.int(1..=1_000_000_000_i64)).collect_vec()
    };
    let sum_overflows = |list: &Vec<i64>| list.iter().sum::<i64>() > i32::MAX.into();
    check(large_numbers, sum_overflows, "[147483648, 1000000000, 1000000000]");

    let factors = |choices: &mut Choices| [(); 2].map(|()| choices.int(1..=1_000_000_000_i64));
    for [first, second] in shrunk(factors, |[first, second]| first * second > i32::MAX.into()) {
        assert!((first - 1) * second <= i32::MAX.into() && first * (second - 1) <= i32::MAX.into());
    }
}

#[test]
fn values_that_must_stay_close() {
    let pair = |choices: &mut Choices| {
        let first = choices.int(0..=1_000_000_000_u64);
        [first, choices.int(0..=1_000_000_000)]
    };
    let are_close =
        |[first, second]: &[u64; 2]| *first > 999 && first.abs_diff(*second) < 5_000_000;
    check(pair, are_close, "[1000, 0]");
    let rise_a_little =
        |[first, second]: &[u64; 2]| *first > 999 && second.wrapping_sub(*first) < 999;
    check(pair, rise_a_little, "[1000, 1000]");
}

#[test]
fn many_test_cases_in_one_input() {
    let lists =
        |choices: &mut Choices| (0..choices.size(1..=30)).map(|_| list(choices)).collect_vec();
    check(lists, |lists| lists.iter().any(|list| list.contains(&777)), "[[777]]");
}

#[test]
fn several_lists() {
    let one_after_another = |choices: &mut Choices| (list(choices), list(choices));
    let both_large = |(first, second): &(Vec<u32>, Vec<u32>)| {
        first.iter().any(|&number| number > 900) && second.iter().any(|&number| number > 950)
    };
    check(one_after_another, both_large, "([901], [951])");

    let of_one_length = |choices: &mut Choices| {
        let length = choices.size(1..=300);
        [(); 2].map(|()| (0..length).map(|_| choices.int(-99..=99)).collect_vec())
    };
    let far_apart = |[first, second]: &[Vec<i32>; 2]| {
        first.iter().zip(second).any(|(&above, &below)| above > 90 && below < -90)
    };
    check(of_one_length, far_apart, "[[91], [-91]]");
}

fn cells(choices: &mut Choices, rows: usize, columns: usize) -> Vec<Vec<u8>> {
    (0..rows).map(|_| (0..columns).map(|_| choices.int(0..=9)).collect()).collect()
}

fn has_seven_above_eight(grid: &[Vec<u8>]) -> bool {
    grid.windows(2).any(|rows| rows[0].iter().zip(&rows[1]).contains(&(&7, &8)))
}

#[test]
fn a_grid_loses_rows_and_columns_on_every_side() {
    let grid = |choices: &mut Choices| {
        let (rows, columns) = (choices.size(1..=10), choices.size(1..=10));
        cells(choices, rows, columns)
    };
    check(grid, |grid| has_seven_above_eight(grid), "[[7], [8]]");
}

#[test]
fn a_large_first_draw() {
    let shuffled_by_hand = |choices: &mut Choices| {
        let length = choices.int(1..=100_000);
        let mut permutation = (1..=length).collect_vec();
        for index in 0..length {
            permutation.swap(index, choices.int(0..=length - 1));
        }
        permutation
    };
    check(shuffled_by_hand, |list| falls_twice(list), "[3, 2, 1]");

    let long_list = |choices: &mut Choices| {
        let length = choices.int(1..=5000);
        (0..length).map(|_| choices.int(0..=99_999)).collect_vec()
    };
    check(long_list, |list| list.contains(&77_777), "[77777]");
}

#[test]
fn a_loop_that_draws_until_it_gets_a_new_value() {
    let distinct_by_hand = |choices: &mut Choices| {
        let length = choices.int(1..=500);
        let mut seen = BTreeSet::new();
        let draws = std::iter::repeat_with(|| choices.int(1..=2 * length));
        draws.filter(|&value| seen.insert(value)).take(length).collect_vec()
    };
    check(distinct_by_hand, |list| falls_twice(list), "[3, 2, 1]");

    let set_by_hand = |choices: &mut Choices| {
        let length = choices.int(1..=500);
        let mut set = BTreeSet::new();
        while set.len() < length {
            set.insert(choices.int(1..=100_000));
        }
        set
    };
    check(set_by_hand, |set| set.contains(&77_777), "{77777}");
    check(set_by_hand, |set| set.len() > 7, "{1, 2, 3, 4, 5, 6, 7, 8}");
}

#[test]
fn permutations_distinct_values_and_strings() {
    let permutation = |choices: &mut Choices| {
        let length = choices.size(1..=200);
        choices.permutation(length)
    };
    check(permutation, |list| falls_twice(list), "[3, 2, 1]");

    let distinct = |choices: &mut Choices| {
        let length = choices.size(1..=200);
        choices.distinct(length, 1..=1_000_000_000)
    };
    check(distinct, |list| falls_twice(list), "[3, 2, 1]");

    let string = |choices: &mut Choices| {
        let length = choices.size(1..=200);
        choices.string(length, "abc")
    };
    check(string, |string| string.contains("cbbc"), "\"cbbc\"");
}

type Graph = (usize, Vec<(usize, usize)>);

fn neighbours((_, edges): &Graph, vertex: usize) -> Vec<usize> {
    let both_ways = edges.iter().flat_map(|&(from, to)| [(from, to), (to, from)]);
    both_ways.filter(|&(from, _)| from == vertex).map(|(_, to)| to).collect()
}

fn has_two_forks(graph: &Graph) -> bool {
    (1..=graph.0).filter(|&vertex| neighbours(graph, vertex).len() >= 3).count() >= 2
}

fn has_triangle(graph: &Graph) -> bool {
    graph.1.iter().any(|&(from, to)| {
        let beside_to = neighbours(graph, to);
        neighbours(graph, from).iter().any(|third| beside_to.contains(third))
    })
}

#[track_caller]
fn check_size(
    generate: fn(&mut Choices) -> Graph,
    is_faulty: fn(&Graph) -> bool,
    size: [usize; 2],
) {
    for (vertices, edges) in shrunk(generate, is_faulty) {
        assert_eq!([vertices, edges.len()], size, "{edges:?}");
    }
}

#[test]
fn trees() {
    let tree = |choices: &mut Choices| {
        let vertices = choices.size(1..=60);
        (vertices, choices.tree(vertices))
    };
    check_size(tree, has_two_forks, [6, 5]);
    let by_hand = |choices: &mut Choices| {
        let vertices = choices.size(1..=60);
        (vertices, (2..=vertices).map(|child| (choices.int(1..=child - 1), child)).collect())
    };
    check_size(by_hand, has_two_forks, [6, 5]);
}

#[test]
fn graphs() {
    let graphs: [fn(&mut Choices) -> Graph; 3] = [
        |choices| {
            let vertices = choices.size(1..=30);
            (vertices, choices.graph(vertices, 0..=60))
        },
        |choices| {
            let vertices = choices.size(1..=30);
            (vertices, choices.connected_graph(vertices, 0..=60))
        },
        |choices| {
            let vertices = choices.size(1..=30);
            (vertices, choices.acyclic_graph(vertices, 0..=60))
        },
    ];
    for graph in graphs {
        check_size(graph, has_triangle, [3, 3]);
    }
}
