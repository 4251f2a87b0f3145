//! The rules as they are written: look at a sheet, and cut it into nine if it is mixed.

use judge_io::{Reader, Result, Writer};

pub fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let side = input.read()?;
    for count in count(&input.grid(side, side)?) {
        output.line(count);
    }
    Ok(())
}

pub fn count(sheet: &[Vec<i8>]) -> [u64; 3] {
    let mut kept = [0; 3];
    cut(sheet, 0, 0, sheet.len(), &mut kept);
    kept
}

fn cut(sheet: &[Vec<i8>], top: usize, left: usize, side: usize, kept: &mut [u64; 3]) {
    let first = sheet[top][left];
    let mut cells = sheet[top..top + side].iter().flat_map(|row| &row[left..left + side]);
    if cells.all(|&cell| cell == first) {
        kept[(first + 1) as usize] += 1;
        return;
    }
    let third = side / 3;
    for part in 0..9 {
        cut(sheet, top + part / 3 * third, left + part % 3 * third, third, kept);
    }
}
