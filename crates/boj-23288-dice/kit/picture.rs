//! The board with its regions, the first moves as a path and as a table, and the cycle.

use boj_23288_dice::{Board, Cycle, Move, Walk};
use judge_io::{Reader, Result};
use judge_kit::svg::{self, Font, Picture, Point, Rect, MARGIN, TOP};
use std::cmp::Ordering;
use std::collections::HashMap;

/// The die starts in the top left corner, so the moves shown stay in the part of the board shown.
const MOST_MOVES: u64 = 19;
const MOST_CELLS: usize = 20;
const TABLE_WIDTH: f64 = 540.0;
const MAP_CELL: (f64, f64) = (56.0, 30.0);
/// Light tints, only to help the eye: each region is outlined and labelled too.
const TINTS: [&str; 9] = [
    "#ffffff", "#dcedf9", "#fdeccb", "#d9f0e6", "#f6e1ee", "#fbf8cf", "#e2e4e8", "#c6def0",
    "#f6d9bd",
];

type Cell = (usize, usize);

/// A move, and the cell that it reached.
type Landing = (Move, Cell);

pub fn draw(input: &mut Reader) -> Result<Picture> {
    let (board, moves) = boj_23288_dice::read(input)?;
    let (rows, columns) = board.size();
    let mut walk = Walk::new(&board);
    let path: Vec<Landing> =
        (0..moves.min(MOST_MOVES)).map(|_| (walk.step(), walk.position())).collect();
    // The path needs room, so it gets the corner that it stays in, and the board a map of its own.
    let reach = path
        .iter()
        .fold((5, 5), |(down, across), (_, at)| (down.max(at.0 + 1), across.max(at.1 + 1)));
    let [near, far] =
        [reach, (MOST_CELLS, MOST_CELLS)].map(|it| (rows.min(it.0), columns.min(it.1)));
    let cell = (560.0 / near.0.max(near.1) as f64).clamp(56.0, 170.0);
    let panel = MARGIN + cell * near.1 as f64 + 32.0;
    let title = format!("Rolling a die on a {rows} × {columns} board, K = {moves}");
    let outcome = Walk::new(&board).play(moves);
    let answer = format!("Answer: {}", outcome.total);
    let width = (panel + TABLE_WIDTH).max(MARGIN + MAP_CELL.0 * far.1 as f64) + MARGIN;
    let mut picture = Picture::new(width, &title, &answer);

    draw_regions(&mut picture, &board, &mut walk, near, (cell, cell), TOP);
    draw_path(&mut picture, &path, cell);
    let mut y = draw_table(&mut picture, &board, &path, panel) + 34.0;
    if let Some(cycle) = outcome.cycle.or_else(|| Walk::new(&board).play(u64::MAX).cycle) {
        y = draw_cycle(&mut picture, &cycle, moves, (panel, y)) + 34.0;
    }
    draw_legend(&mut picture, (panel, y));
    if moves > MOST_MOVES {
        picture.note(format!(
            "Left out of the path and the table: the moves after move {MOST_MOVES}."
        ));
    }
    if near != far {
        let top = picture.bottom() + 48.0;
        let heading = format!(
            "The board, of which the path above shows the top left {} × {}",
            near.0, near.1
        );
        picture.text((MARGIN, top - 16.0), heading, Font::HEADING);
        draw_regions(&mut picture, &board, &mut walk, far, MAP_CELL, top);
    }
    if far != (rows, columns) {
        let (rows, columns) = far;
        picture.note(format!(
            "Left out: all but the top left {rows} × {columns} cells. Points count whole regions."
        ));
    }
    Ok(picture)
}

fn draw_regions(
    picture: &mut Picture,
    board: &Board,
    walk: &mut Walk,
    shown: Cell,
    (width, height): (f64, f64),
    top: f64,
) {
    let corner =
        |row: usize, column: usize| (MARGIN + column as f64 * width, top + row as f64 * height);
    let cells = || itertools::iproduct!(0..shown.0, 0..shown.1);
    for (row, column) in cells() {
        let ((x, y), value) = (corner(row, column), board.value(row, column));
        picture.rect(Rect::new(x, y, width, height), TINTS[usize::from(value) - 1], "#c9ced3", 0.5);
        let size = (width / 6.0).clamp(12.0, 20.0);
        picture.text((x + 5.0, y + 0.8 * size), value, Font::HEADING.size(size));
        let points = format!("+{}", walk.points_at(row, column));
        picture.text(
            (x + width - 3.0, y + height - 8.0),
            points,
            Font::NOTE.right().size(0.7 * size),
        );
    }
    for (row, column) in cells() {
        let differs = |other_row, other_column| {
            board.value(other_row, other_column) != board.value(row, column)
        };
        if row > 0 && differs(row - 1, column) {
            picture.line(&[corner(row, column), corner(row, column + 1)], svg::GREY, 1.5);
        }
        if column > 0 && differs(row, column - 1) {
            picture.line(&[corner(row, column), corner(row + 1, column)], svg::GREY, 1.5);
        }
    }
    let frame = Rect::new(MARGIN, top, width * shown.1 as f64, height * shown.0 as f64);
    picture.rect(frame, svg::NONE, svg::INK, 2.0);
}

fn draw_path(picture: &mut Picture, path: &[Landing], size: f64) {
    let cells: Vec<Cell> =
        std::iter::once((0, 0)).chain(path.iter().map(|landing| landing.1)).collect();
    let radius = (size / 11.0).clamp(6.5, 11.0);
    let stops = place_stops(&cells, size, radius);
    for (index, pair) in stops.windows(2).enumerate() {
        let bounced = index > 0 && path[index - 1].0.bounces;
        arrow(picture, pair[0], pair[1], radius, if bounced { svg::VERMILION } else { svg::BLUE });
        if bounced {
            // The wall is behind the move: opposite the cell that the die reached.
            let (from, to) = (cells[index], cells[index + 1]);
            let (dx, dy) = (from.1 as f64 - to.1 as f64, from.0 as f64 - to.0 as f64);
            let (x, y) = centre(from, size);
            let wall = (x + dx * size / 2.0, y + dy * size / 2.0);
            let (across, down) = (dy * size / 4.0, dx * size / 4.0);
            picture.line(
                &[(wall.0 - across, wall.1 - down), (wall.0 + across, wall.1 + down)],
                svg::VERMILION,
                7.0,
            );
        }
    }
    for (number, &stop) in stops.iter().enumerate() {
        badge(picture, stop, radius, number);
    }
}

fn centre((row, column): Cell, size: f64) -> Point {
    (MARGIN + (column as f64 + 0.5) * size, TOP + (row as f64 + 0.5) * size)
}

/// Several visits to one cell stand in a ring, so that each number can be read.
fn place_stops(cells: &[Cell], size: f64, radius: f64) -> Vec<Point> {
    let mut earlier: HashMap<Cell, usize> = HashMap::new();
    let place = |&cell: &Cell| {
        let visits = cells.iter().filter(|&&other| other == cell).count() as f64;
        let visit = earlier.entry(cell).or_default();
        let angle = std::f64::consts::TAU * (*visit as f64 / visits - 0.125);
        *visit += 1;
        let ring = if visits > 1.0 {
            (radius * (1.3 + 0.45 * visits)).min(size / 2.0 - radius)
        } else {
            0.0
        };
        let (x, y) = centre(cell, size);
        (x + ring * angle.cos(), y + ring * angle.sin())
    };
    cells.iter().map(place).collect()
}

fn arrow(picture: &mut Picture, from: Point, to: Point, gap: f64, colour: &str) {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let near_tip = |back: f64, aside: f64| {
        (to.0 - dx * (gap + back) - dy * aside, to.1 - dy * (gap + back) + dx * aside)
    };
    picture.line(&[from, near_tip(1.5, 0.0)], colour, 1.8);
    picture.line(&[near_tip(8.0, 3.5), near_tip(1.5, 0.0), near_tip(8.0, -3.5)], colour, 1.8);
}

fn badge(picture: &mut Picture, at: Point, radius: f64, number: usize) {
    let (fill, ink) = if number == 0 { (svg::INK, svg::WHITE) } else { (svg::WHITE, svg::INK) };
    picture.circle(at, radius, fill, svg::INK);
    picture.text(at, number, Font::BODY.centred().colour(ink).size(radius * 1.2));
}

/// Each of these returns the height at which its part ends.
fn draw_table(picture: &mut Picture, board: &Board, path: &[Landing], left: f64) -> f64 {
    let mut y = TOP + 6.0;
    let mut row = |picture: &mut Picture, fields: [String; 7], font: Font| {
        for (field, x) in
            fields.into_iter().zip([38.0, 102.0, 156.0, 222.0, 240.0, 452.0, TABLE_WIDTH])
        {
            picture.text((left + x, y), field, if x == 240.0 { font } else { font.right() });
        }
        y += 20.0;
        y - 20.0
    };
    let headings = ["move", "cell", "value", "bottom", "turn", "points", "total"];
    let mut end = row(picture, headings.map(String::from), Font::BODY.bold());
    picture.line(&[(left, end + 10.0), (left + TABLE_WIDTH, end + 10.0)], svg::INK, 0.8);
    let mut total = 0;
    for (number, (step, (down, across))) in (1..).zip(path) {
        total += u64::from(step.points);
        let turn = match step.turn {
            Ordering::Greater => "right",
            Ordering::Less => "left",
            Ordering::Equal => "straight",
        };
        let fields = [
            format!("{number}"),
            format!("({}, {})", down + 1, across + 1),
            board.value(*down, *across).to_string(),
            step.bottom.to_string(),
            format!("{turn}{}", if step.bounces { ", then bounce" } else { "" }),
            step.points.to_string(),
            total.to_string(),
        ];
        end = row(picture, fields, Font::BODY);
    }
    end
}

fn draw_cycle(picture: &mut Picture, cycle: &Cycle, moves: u64, (x, y): Point) -> f64 {
    let Cycle { tail, length, points } = cycle;
    let split = match moves.checked_sub(*tail) {
        Some(rest) if rest >= *length => {
            format!("K = {tail} + {} × {length} + {}.", rest / length, rest % length)
        }
        _ => "The game ends before the first lap does.".into(),
    };
    picture.text((x, y), "The cycle", Font::HEADING);
    picture.text(
        (x, y + 22.0),
        format!("It starts after move {tail} and is {length} moves long."),
        Font::BODY,
    );
    picture.text((x, y + 41.0), format!("A lap scores {points}."), Font::BODY);
    picture.text((x, y + 60.0), split, Font::BODY);
    y + 60.0
}

fn draw_legend(picture: &mut Picture, (x, y): Point) {
    picture.text((x + 4.0, y), "3", Font::HEADING);
    picture.text((x + 18.0, y), "+12", Font::NOTE);
    badge(picture, (x + 20.0, y + 24.0), 9.0, 1);
    arrow(picture, (x, y + 48.0), (x + 42.0, y + 48.0), 0.0, svg::BLUE);
    arrow(picture, (x + 4.0, y + 72.0), (x + 42.0, y + 72.0), 0.0, svg::VERMILION);
    picture.line(&[(x + 3.0, y + 66.0), (x + 3.0, y + 78.0)], svg::VERMILION, 7.0);
    let meanings = [
        "a cell's value, and its points: the value × the size of its outlined region",
        "where move 1 lands; 0 is the start",
        "a move; right is clockwise, for a bottom face above the cell's value",
        "a move that bounced off the marked wall",
    ];
    for (index, meaning) in meanings.into_iter().enumerate() {
        picture.text((x + 54.0, y + 24.0 * index as f64), meaning, Font::BODY);
    }
}
