//! The largest inputs: each size at its upper bound, and the other values random or at one end.

use super::source::{Growth, MOST_CHOICES};
use std::panic::Location;

/// A generator may draw until two values differ, which at one end of their range they never do.
/// So after this many draws, the calls that made the last few are taken to be stuck.
const STUCK_AFTER: usize = 10_000_000;
const LAST_FEW: usize = 64;

/// The place in the generator that asks for a value.
type Call = &'static Location<'static>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    Random,
    Top,
    Bottom,
}

/// Under a bound on a sum or a product, a large first size leaves no room for the later ones.
#[derive(Clone, Copy, Debug, PartialEq)]
enum FirstSize {
    Upper,
    Lower,
    SquareRoot,
}

#[derive(Debug)]
pub struct Largest {
    pub values: Values,
    first_size: FirstSize,
    /// How often each size is halved, to make a failure smaller.
    halvings: u32,
    sizes_drawn: usize,
    draws: usize,
    stuck_calls: Vec<Call>,
}

impl Largest {
    /// `None` past the last of the inputs, which are numbered from 0.
    pub fn numbered(number: usize, halvings: u32) -> Option<Self> {
        let values = [Values::Random, Values::Top, Values::Bottom];
        let first_sizes = [FirstSize::Upper, FirstSize::Lower, FirstSize::SquareRoot];
        Some(Self {
            values: values[number % values.len()],
            first_size: *first_sizes.get(number / values.len())?,
            halvings,
            sizes_drawn: 0,
            draws: 0,
            stuck_calls: Vec::new(),
        })
    }

    /// For when the input has been made. `None` if its only size was held back, for no other.
    pub fn description(&self) -> Option<String> {
        let sizes = match self.first_size {
            FirstSize::Upper => "",
            _ if self.sizes_drawn < 2 => return None,
            FirstSize::Lower => ", and the first size at its lower bound",
            FirstSize::SquareRoot => ", and the first size near its square root",
        };
        let values = match self.values {
            Values::Random => "random values",
            Values::Top => "values at the top",
            Values::Bottom => "values at the bottom",
        };
        Some(format!("{values}{sizes}"))
    }

    /// The value from `low` to `high` that this input has, or `None` for a random one.
    pub fn value(&mut self, low: i128, high: i128, growth: Growth, call: Call) -> Option<i128> {
        if self.is_stuck(call) {
            return None;
        }
        match (growth, self.values) {
            (Growth::SmallAtFirst, _) => Some(low + self.size_above_lowest(high - low)),
            (Growth::WholeRange, Values::Random) => None,
            (Growth::WholeRange, Values::Top) => Some(high),
            (Growth::WholeRange, Values::Bottom) => Some(low),
        }
    }

    /// Keys fall at the top and are all the same at the bottom, so an order is reversed or kept.
    pub fn sort_key(&mut self) -> Option<u64> {
        self.draws += 1;
        match self.values {
            Values::Random => None,
            Values::Top => Some(u64::MAX - self.draws as u64),
            Values::Bottom => Some(0),
        }
    }

    fn size_above_lowest(&mut self, most: i128) -> i128 {
        self.sizes_drawn += 1;
        let size = match self.first_size {
            FirstSize::Lower if self.sizes_drawn == 1 => 0,
            FirstSize::SquareRoot if self.sizes_drawn == 1 => (most as f64).sqrt() as i128,
            _ => most,
        };
        size.checked_shr(self.halvings).unwrap_or(0)
    }

    fn is_stuck(&mut self, call: Call) -> bool {
        self.draws += 1;
        assert!(self.draws < MOST_CHOICES, "{call}: the input takes over {MOST_CHOICES} values");
        let is_last_few = self.draws % STUCK_AFTER >= STUCK_AFTER - LAST_FEW;
        let is_known = self.stuck_calls.contains(&call);
        if is_last_few && !is_known {
            self.stuck_calls.push(call);
        }
        is_known && !is_last_few
    }
}

#[cfg(test)]
mod tests {
    use crate::Choices;
    use std::collections::BTreeSet;

    const RANDOM: usize = 0;
    const TOP: usize = 1;
    const BOTTOM: usize = 2;

    fn largest(number: usize) -> Choices {
        Choices::largest(1, number, 0).unwrap()
    }

    #[test]
    fn values_are_at_one_end() {
        let sample = |mut choices: Choices| {
            let numbers = (choices.size(5..=200_000), choices.int(-9..=7));
            let lists = (choices.permutation(3), choices.distinct(3, -9..=7));
            format!("{numbers:?} {lists:?} {}", choices.string(3, "abc"))
        };
        assert_eq!(sample(largest(TOP)), "(200000, 7) ([3, 2, 1], [7, 6, 5]) ccc");
        assert_eq!(sample(largest(BOTTOM)), "(200000, -9) ([1, 2, 3], [-9, -8, -7]) aaa");
        assert!(sample(largest(RANDOM)).starts_with("(200000, "));
        assert_eq!(Choices::largest(1, TOP, 2).unwrap().size(5..=105), 30);
    }

    #[test]
    fn a_bound_on_a_product_is_reached_in_three_shapes() {
        let shapes = (0..).map_while(|number| Choices::largest(1, number, 0)).map(|mut choices| {
            let rows = choices.size(1..=10_000);
            (rows, choices.size(1..=10_000 / rows))
        });
        assert_eq!(BTreeSet::from_iter(shapes), [(1, 10_000), (100, 100), (10_000, 1)].into());
    }

    /// Anything quadratic would not end.
    #[test]
    fn graphs_are_paths_at_the_top_and_stars_at_the_bottom() {
        const N: usize = 200_000;
        let highest_degree = |edges: Vec<(usize, usize)>| {
            assert_eq!(edges.len(), N - 1);
            let mut degrees = vec![0; N + 1];
            for vertex in edges.into_iter().flat_map(|(from, to)| [from, to]) {
                degrees[vertex] += 1;
            }
            degrees.into_iter().max()
        };
        for (number, degree) in [(TOP, 2), (BOTTOM, N - 1)] {
            assert_eq!(highest_degree(largest(number).tree(N)), Some(degree));
            assert_eq!(highest_degree(largest(number).acyclic_graph(N, 0..=N - 1)), Some(degree));
        }
    }

    #[test]
    fn a_loop_that_waits_for_different_values_ends_and_the_rest_stay_at_the_top() {
        let mut choices = largest(TOP);
        for _edge in 0..100 {
            while choices.int(1..=9) == choices.int(1..=9) {}
            assert_eq!(choices.int(1..=1000), 1000);
        }
    }
}
