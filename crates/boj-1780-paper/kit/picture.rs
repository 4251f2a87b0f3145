//! The sheet with its kept squares, and their count by value and side.

use boj_1780_paper::{survey, Band, Census, Scanner};
use judge_io::{Reader, Result};
use judge_kit::svg::{self, Font, Picture, Rect, MARGIN, TOP};

/// The most squares across the sheet, and across the close-up of a larger sheet.
const DETAIL: usize = 81;
const CLOSE_UP: usize = 27;
const SHEET: f64 = 567.0;
const PANEL: f64 = MARGIN + SHEET + 32.0;
const MIXED: &str = "#9aa3ab";

/// The top left of the grid of squares of each side, smallest first.
type Grids = Vec<Vec<Vec<Option<i8>>>>;

pub fn draw(input: &mut Reader) -> Result<Picture> {
    let mut grids = Grids::new();
    let census = survey(input, Scanner::detect(), |band| remember(&mut grids, band))?;
    let top_level = grids.len() as u32 - 1;
    let side = 3_usize.pow(top_level);
    let [minus, zero, plus] = census.kept();
    let answer = format!("Answer: {minus}, {zero}, {plus} (kept squares of −1, of 0 and of 1)");
    let mut picture =
        Picture::new(PANEL + 380.0, &format!("Cutting a {side} × {side} sheet"), &answer);

    let finest = top_level.saturating_sub(DETAIL.ilog(3));
    let sheet = View { grids: &grids, corner: (MARGIN, TOP), cell: SHEET / side as f64, finest };
    sheet.square(&mut picture, top_level, 0, 0);
    let mut y = table(&mut picture, &census);
    y = legend(&mut picture, y + 30.0, finest > 0);
    if finest > 0 {
        let heading = format!("Close-up: the top left {CLOSE_UP} × {CLOSE_UP} cells");
        picture.text((PANEL, y + 12.0), heading, Font::HEADING);
        let close_up = View { grids: &grids, corner: (PANEL, y + 28.0), cell: 8.0, finest: 0 };
        close_up.square(&mut picture, CLOSE_UP.ilog(3), 0, 0);
        let smallest = 3_usize.pow(finest);
        picture.note(format!("Left out of the sheet: squares smaller than {smallest} × {smallest}. The table counts them all."));
    }
    Ok(picture)
}

fn remember(grids: &mut Grids, band: &Band) {
    let level = band.side().ilog(3) as usize;
    grids.resize(grids.len().max(level + 1), Vec::new());
    if grids[level].len() < DETAIL {
        grids[level].push(band.squares().take(DETAIL).collect());
    }
}

struct View<'a> {
    grids: &'a Grids,
    corner: svg::Point,
    cell: f64,
    finest: u32,
}

impl View<'_> {
    fn square(&self, picture: &mut Picture, level: u32, row: usize, column: usize) {
        let side = self.cell * 3_f64.powi(level as i32);
        let (x, y) = (self.corner.0 + column as f64 * side, self.corner.1 + row as f64 * side);
        let rect = Rect::square(x, y, side);
        let outline = (side / 60.0).clamp(0.3, 2.2);
        match self.grids[level as usize][row][column] {
            Some(value) => swatch(picture, rect, side, value, outline),
            None if level == self.finest => picture.rect(rect, MIXED, MIXED, 0.3),
            None => {
                for part in 0..9 {
                    self.square(picture, level - 1, 3 * row + part / 3, 3 * column + part % 3);
                }
                picture.rect(rect, svg::NONE, svg::INK, outline);
            }
        }
    }
}

fn swatch(picture: &mut Picture, rect: Rect, side: f64, value: i8, outline: f64) {
    let (fill, ink, label) = match value {
        -1 => (svg::BLUE, svg::WHITE, "−1"),
        0 => ("#f6f6f2", svg::INK, "0"),
        _ => (svg::ORANGE, svg::INK, "1"),
    };
    picture.rect(rect, fill, svg::INK, outline);
    if side >= 18.0 {
        let font = Font::BODY.centred().colour(ink).size((side * 0.3).clamp(11.0, 44.0));
        picture.text(rect.centre(), label, font);
    }
}

/// Returns the height at which the table ends.
fn table(picture: &mut Picture, census: &Census) -> f64 {
    let right_of = |value: usize| PANEL + 186.0 + 85.0 * value as f64;
    picture.text((PANEL, TOP + 6.0), "Kept squares by size and value", Font::HEADING);
    for value in 0..3 {
        swatch(
            picture,
            Rect::square(right_of(value) - 22.0, TOP + 24.0, 22.0),
            22.0,
            value as i8 - 1,
            0.6,
        );
    }
    let mut rows: Vec<(String, [u64; 3])> =
        census.kept_by_side().map(|(side, kept)| (format!("{side} × {side}"), kept)).collect();
    rows.reverse();
    let mut y = TOP + 42.0;
    let mut row = |picture: &mut Picture, name: &str, counts: [u64; 3], font: Font| {
        y += 21.0;
        picture.text((PANEL, y), name, font);
        for (value, count) in counts.into_iter().enumerate() {
            picture.text((right_of(value), y), count, font.right());
        }
        y
    };
    for (name, counts) in rows {
        row(picture, &name, counts, Font::BODY);
    }
    let y = row(picture, "total", census.kept(), Font::BODY.bold());
    picture.line(&[(PANEL, y - 11.0), (right_of(2), y - 11.0)], svg::INK, 0.8);
    y
}

fn legend(picture: &mut Picture, mut y: f64, with_mixed: bool) -> f64 {
    let entries = [
        (Some(-1), "a kept square of −1"),
        (Some(0), "a kept square of 0"),
        (Some(1), "a kept square of 1"),
    ];
    let mixed = with_mixed.then_some((None, "mixed: cut finer than can be shown"));
    for (value, meaning) in entries.into_iter().chain(mixed) {
        let rect = Rect::square(PANEL, y, 16.0);
        match value {
            Some(value) => swatch(picture, rect, 16.0, value, 0.6),
            None => picture.rect(rect, MIXED, svg::NONE, 0.0),
        }
        picture.text((PANEL + 24.0, y + 8.0), meaning, Font::BODY);
        y += 22.0;
    }
    picture.text((PANEL, y + 8.0), "A heavier line is an earlier cut.", Font::NOTE);
    y + 24.0
}
