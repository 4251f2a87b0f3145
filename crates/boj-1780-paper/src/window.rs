//! Checks and packs 64 bytes at once, as masks with a bit for each byte.

use crate::band::Band;

pub type Window = [u8; 64];

/// Adds cells from the text until there are as many as the goal, or the text stops being plain.
/// Returns the bytes and the line ends that it passed.
pub type Scan = fn(&[u8], &mut Band, usize) -> (usize, u64);

/// Windows overlap by two bytes, so that each digit is seen with both its neighbours.
const STRIDE: usize = 62;
const OWN_BYTES: u64 = (1 << STRIDE) - 1;
pub const MOST_CELLS: usize = STRIDE / 2;

/// A [`Scan`] made of two operations: `find` marks the bytes that are in a set, and `pack` gathers
/// the pairs of bits that stand at the marked places.
#[inline(always)]
pub fn scan(
    text: &[u8],
    cells: &mut Band,
    goal: usize,
    find: impl Fn(&Window, &[u8]) -> u64,
    pack: impl Fn(u64, u64) -> u64,
) -> (usize, u64) {
    if matches!(text, [b'0' | b'1', ..]) {
        return (0, 0);
    }
    let (mut start, mut line_ends) = (0, 0);
    while let (true, Some(window)) = (cells.len < goal, text.get(start..start + 64)) {
        let window: &Window = window.try_into().unwrap();
        let (digit, sign_or_one) = (find(window, b"01"), find(window, b"-1"));
        let mut ends = 0;
        if find(window, b"01- ") != u64::MAX {
            if find(window, b"01- \t\r\n") != u64::MAX {
                break;
            }
            let (lf, cr) = (find(window, b"\n"), find(window, b"\r"));
            ends = ((lf | (cr & !(lf >> 1))) & OWN_BYTES).count_ones();
        }
        // Plain text has a blank after each digit, and a 1 after each minus.
        let (minus, one) = (sign_or_one & !digit, sign_or_one & digit);
        if ((digit << 1) & (digit | minus)) | ((minus << 1) & !one) != 0 {
            break;
        }
        // A cell's code is the bit at its digit and the bit before that.
        let own = digit & (OWN_BYTES << 1);
        cells.push(pack(sign_or_one, own | (own >> 1)), own.count_ones() as usize);
        line_ends += u64::from(ends);
        start += STRIDE;
    }
    // A digit that would open the next window was taken by the last.
    (start + usize::from(matches!(text.get(start), Some(b'0' | b'1'))), line_ends)
}
