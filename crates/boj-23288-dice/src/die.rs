//! The die and the way it heads.

use std::cmp::Ordering;

/// Quarter turns clockwise from east.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Heading(u8);

impl Heading {
    pub const EAST: Self = Self(0);

    /// Clockwise for `Greater`, counter-clockwise for `Less`.
    pub fn turned(self, turn: Ordering) -> Self {
        Self(self.0.wrapping_add_signed(turn as i8) % 4)
    }

    pub fn reversed(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// A place in a table that runs east, south, west, north.
    pub fn index(self) -> usize {
        usize::from(self.0 % 4)
    }
}

/// The way the die lies. Opposite faces add up to 7.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Die {
    pub bottom: u8,
    /// The faces that look east, south, west and north.
    sides: [u8; 4],
}

impl Die {
    pub const START: Self = Self { bottom: 6, sides: [3, 5, 4, 2] };

    /// The front face goes under, the top comes to the front, and the bottom rises at the back.
    pub fn roll(&mut self, heading: Heading) {
        let front = std::mem::replace(&mut self.sides[heading.index()], 7 - self.bottom);
        self.sides[heading.reversed().index()] = self.bottom;
        self.bottom = front;
    }
}
