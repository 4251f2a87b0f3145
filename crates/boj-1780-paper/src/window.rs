//! Checks and packs 64 bytes at once, as masks with a bit for each byte.

use crate::rows::Cells;

pub type Window = [u8; 64];

/// Adds cells from the text until there are as many as the goal, or the text stops being plain.
/// Returns the bytes and the line ends that it passed.
pub type Scan = fn(&[u8], &mut Cells, usize) -> (usize, u64);

/// Windows overlap by two bytes, so that each digit is seen with both its neighbours.
const STRIDE: usize = 62;
const OWN_BYTES: u64 = (1 << STRIDE) - 1;
pub const MOST_CELLS: usize = STRIDE / 2;

/// A [`Scan`] made of two operations: `find` marks the bytes equal to one byte, and `pack` gathers
/// the bits of each mask that stand at the marked places.
#[inline(always)]
pub fn scan(
    text: &[u8],
    cells: &mut Cells,
    goal: usize,
    find: impl Fn(&Window, u8) -> u64,
    pack: impl Fn([u64; 2], u64) -> [u64; 2],
) -> (usize, u64) {
    if matches!(text, [b'0' | b'1', ..]) {
        return (0, 0);
    }
    let (mut start, mut line_ends) = (0, 0);
    while let (true, Some(window)) = (cells.nonzero.len < goal, text.get(start..start + 64)) {
        let window: &Window = window.try_into().unwrap();
        let (one, minus) = (find(window, b'1'), find(window, b'-'));
        let digit = one | find(window, b'0');
        let mut blank = find(window, b' ');
        let mut ends = 0;
        if digit | minus | blank != u64::MAX {
            let (lf, cr) = (find(window, b'\n'), find(window, b'\r'));
            blank |= lf | cr | find(window, b'\t');
            ends = ((lf | (cr & !(lf >> 1))) & OWN_BYTES).count_ones();
        }
        // Plain text has only these bytes, a blank after each digit and a 1 after each minus.
        if !(digit | minus | blank) | ((digit << 1) & !blank) | ((minus << 1) & !one) != 0 {
            break;
        }
        let places = digit & (OWN_BYTES << 1);
        let [nonzero, negative] = pack([one, minus << 1], places);
        cells.nonzero.push(nonzero, places.count_ones() as usize);
        cells.negative.push(negative, places.count_ones() as usize);
        line_ends += u64::from(ends);
        start += STRIDE;
    }
    // A digit that would open the next window was taken by the last.
    (start + usize::from(matches!(text.get(start), Some(b'0' | b'1'))), line_ends)
}
