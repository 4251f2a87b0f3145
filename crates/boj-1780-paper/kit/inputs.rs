//! Sheets to stress and to time the solver with.

use boj_1780_paper::{survey, Scanner};
use judge_io::{Reader, Result, Writer};
use judge_kit::{Choices, Workload};

const VALUES: [i8; 3] = [0, 1, -1];

pub fn generate(choices: &mut Choices, input: &mut Writer) {
    let side = 3_usize.pow(choices.size(1..=2187_usize).ilog(3));
    write_nested(choices, input, side);
}

pub fn workloads() -> Vec<Workload> {
    type Make = fn(&mut Choices, &mut Writer);
    let largest: [(&str, Make); 4] = [
        ("random", |choices, input| write_random(choices, input, 2187)),
        ("all-minus-one", |_, input| write(input, 2187, "\n", |_, _| -1)),
        ("nested-blocks", |choices, input| write_nested(choices, input, 2187)),
        ("random-crlf", |choices, input| write(input, 2187, " \r\n", |_, _| choices.pick(&VALUES))),
    ];
    let random =
        |name, side| Workload::new(name, move |choices, input| write_random(choices, input, side));
    let mut workloads = Vec::from(largest.map(|(name, make)| Workload::new(name, make).judged()));
    workloads.extend(largest.map(|(name, make)| {
        Workload::new(&format!("{name}-portable"), make).solved_by(solve_portably)
    }));
    workloads.extend([
        Workload::new("65536-zeros", write_65536_zeros).judged(),
        random("random-6561", 6561).compared_with("random"),
        random("random-piped", 2187).piped(),
        random("random-6561-piped", 6561).piped().compared_with("random-piped"),
        random("random-19683", 19683),
    ]);
    workloads
}

/// The solver, as it runs on a processor without AVX2.
pub fn solve_portably(input: &mut Reader, output: &mut Writer) -> Result<()> {
    output.lines(survey(input, Scanner::PORTABLE, |_| {})?.kept());
    Ok(())
}

/// Just enough zeros to bring a 16-bit counter back to none.
pub fn write_65536_zeros(_: &mut Choices, input: &mut Writer) {
    write(input, 729, "\n", |row, column| i8::from(row * 729 + column >= 1 << 16));
}

pub fn write_nested(choices: &mut Choices, input: &mut Writer, side: usize) {
    let mut sheet = vec![vec![0; side]; side];
    paint(choices, &mut sheet, 0);
    write(input, side, "\n", |row, column| sheet[row][column]);
}

/// Fills a square with one value, and then paints again none, one or all of its nine parts.
fn paint(choices: &mut Choices, rows: &mut [Vec<i8>], left: usize) {
    let side = rows.len();
    let value = choices.pick(&VALUES);
    for row in rows.iter_mut() {
        row[left..left + side].fill(value);
    }
    if side == 1 {
        return;
    }
    // A large sheet that came out uniform would be a poor test.
    let must_cut = side > 81 && side == rows[0].len();
    let parts = match choices.int(0..=4) {
        _ if must_cut => 0..9,
        0 => 0..0,
        1 => {
            let part = choices.int(0..=8);
            part..part + 1
        }
        _ => 0..9,
    };
    let third = side / 3;
    for part in parts {
        paint(choices, &mut rows[part / 3 * third..][..third], left + part % 3 * third);
    }
}

fn write_random(choices: &mut Choices, input: &mut Writer, side: usize) {
    write(input, side, "\n", |_, _| choices.pick(&VALUES));
}

pub fn write(
    input: &mut Writer,
    side: usize,
    line_end: &str,
    mut cell: impl FnMut(usize, usize) -> i8,
) {
    write!(input, "{side}{line_end}");
    for row in 0..side {
        for column in 0..side {
            if column > 0 {
                input.put(" ");
            }
            input.put(["-1", "0", "1"][(cell(row, column) + 1) as usize]);
        }
        input.put(line_end);
    }
}
