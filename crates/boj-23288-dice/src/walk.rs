//! The moves, and the leap over whole laps.

use crate::board::{Board, WALL};
use crate::die::{Die, Heading};
use crate::regions::Regions;
use std::cmp::Ordering;
use std::collections::HashMap;

/// All that decides the future. The heading never points at a wall: it has bounced already.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    cell: usize,
    heading: Heading,
    die: Die,
}

/// What one move did.
pub struct Move {
    /// The face that the die landed on.
    pub bottom: u8,
    /// That face against the cell: `Greater` turns clockwise and `Less` counter-clockwise.
    pub turn: Ordering,
    /// Whether the turn left the die facing a wall, so that its next move goes the other way.
    pub bounces: bool,
    /// The cell's value times the size of its region.
    pub points: u32,
}

/// Where the walk repeats.
pub struct Cycle {
    /// The moves before the first lap.
    pub tail: u64,
    /// The moves in a lap.
    pub length: u64,
    /// The points for a lap.
    pub points: u64,
}

/// The end of a game.
pub struct Outcome {
    /// At most 10¹⁸ × 9 × 2000², which is below 2⁸⁵.
    pub total: u128,
    /// The cycle, if the moves were enough to close it.
    pub cycle: Option<Cycle>,
}

/// A die on a board.
pub struct Walk<'a> {
    board: &'a Board,
    regions: Regions<'a>,
    /// What a step east, south, west or north adds to a cell's index.
    steps: [usize; 4],
    state: State,
}

impl<'a> Walk<'a> {
    /// Puts the die on the top left cell, heading east.
    pub fn new(board: &'a Board) -> Self {
        let steps = [1, board.stride, usize::MAX, board.stride.wrapping_neg()];
        let state = State { cell: board.index(0, 0), heading: Heading::EAST, die: Die::START };
        Self { board, regions: Regions::new(board), steps, state }
    }

    /// The row and the column that the die stands on, from 0.
    pub fn position(&self) -> (usize, usize) {
        (self.state.cell / self.board.stride - 1, self.state.cell % self.board.stride - 1)
    }

    /// What landing on a cell scores.
    pub fn points_at(&mut self, row: usize, column: usize) -> u32 {
        self.regions.points(self.board.index(row, column))
    }

    /// Makes one move.
    #[inline(always)]
    pub fn step(&mut self) -> Move {
        self.state.cell = self.beside(self.state.heading);
        let State { cell, heading, die } = &mut self.state;
        die.roll(*heading);
        let (bottom, points) = (die.bottom, self.regions.points(*cell));
        let turn = bottom.cmp(&self.board.cells[*cell]);
        *heading = heading.turned(turn);
        let bounces = self.is_wall(self.state.heading);
        if bounces {
            self.state.heading = self.state.heading.reversed();
        }
        Move { bottom, turn, bounces, points }
    }

    /// Plays `moves` moves, in a time that depends on the board alone.
    pub fn play(mut self, moves: u64) -> Outcome {
        let mut seen: HashMap<State, (u64, u64)> = HashMap::new();
        // No state comes twice, so this stays below 96 × 2000² moves × 9 × 2000² points < 2⁵⁴.
        let mut total = 0;
        for made in 0..moves {
            if self.is_wall(self.state.heading.reversed()) {
                let (tail, before) = *seen.entry(self.state).or_insert((made, total));
                if tail < made {
                    let cycle = Cycle { tail, length: made - tail, points: total - before };
                    let laps = (moves - tail) / cycle.length;
                    let rest = self.replay(&seen, moves - laps * cycle.length);
                    let total = u128::from(laps) * u128::from(cycle.points) + u128::from(rest);
                    return Outcome { total, cycle: Some(cycle) };
                }
            }
            total += u64::from(self.step().points);
        }
        Outcome { total: total.into(), cycle: None }
    }

    /// The total of the first `moves` moves, walked from the last state remembered before then.
    fn replay(&mut self, seen: &HashMap<State, (u64, u64)>, moves: u64) -> u64 {
        let earlier = seen.iter().filter(|(_, (made, _))| *made <= moves);
        let (state, (made, total)) =
            earlier.max_by_key(|(_, when)| *when).expect("the start is seen");
        self.state = *state;
        total + (*made..moves).map(|_| u64::from(self.step().points)).sum::<u64>()
    }

    fn beside(&self, heading: Heading) -> usize {
        self.state.cell.wrapping_add(self.steps[heading.index()])
    }

    fn is_wall(&self, heading: Heading) -> bool {
        self.board.cells[self.beside(heading)] == WALL
    }
}
