//! Searches in texts of many megabytes.
//!
//! xtask is built with little optimisation, so a loop over each byte is slow. These leave whole
//! blocks to `==` and `contains`, which run the system's `memcmp` and std's compiled `memchr`.

use std::io::BufRead;

/// Each is a multiple of the next, down to single bytes.
const BLOCK_SIZES: [usize; 3] = [4096, 64, 1];
/// Most words and lines end this soon, and then a look at whole blocks would only add work.
const NEAR: usize = 32;

/// How many bytes both start with.
pub fn shared_start(one: &[u8], other: &[u8]) -> usize {
    let (mut shared, most) = (0, one.len().min(other.len()));
    for size in BLOCK_SIZES {
        while shared + size <= most && one[shared..shared + size] == other[shared..shared + size] {
            shared += size;
        }
    }
    shared
}

/// The length of the start of `text` that has none of `stops`.
pub fn length_before(text: &[u8], stops: &[u8]) -> usize {
    let mut length = 0;
    while length < NEAR.min(text.len()) {
        if stops.contains(&text[length]) {
            return length;
        }
        length += 1;
    }
    for size in BLOCK_SIZES {
        while length + size <= text.len() && !has_any(&text[length..length + size], stops) {
            length += size;
        }
    }
    length
}

/// Where the end of `text` that has none of `stops` starts.
pub fn start_after(text: &[u8], stops: &[u8]) -> usize {
    let mut start = text.len();
    for size in BLOCK_SIZES {
        while start >= size && !has_any(&text[start - size..start], stops) {
            start -= size;
        }
    }
    start
}

pub fn count(mut text: &[u8], byte: u8) -> usize {
    let ends_with_it = text.last() == Some(&byte);
    let mut pieces = 0_usize;
    while let Ok(1..) = text.skip_until(byte) {
        pieces += 1;
    }
    if ends_with_it { pieces } else { pieces.saturating_sub(1) }
}

fn has_any(block: &[u8], bytes: &[u8]) -> bool {
    bytes.iter().any(|byte| block.contains(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_odd_byte_is_found_on_either_side_of_each_block() {
        let plain = vec![b'a'; 8300];
        for place in [0, 1, 31, 32, 63, 64, 96, 4095, 4096, 4128, 4203, 4204, 8299] {
            let mut text = plain.clone();
            text[place] = b'\n';
            assert_eq!(shared_start(&plain, &text), place);
            assert_eq!(length_before(&text, b" \n"), place);
            assert_eq!(start_after(&text, b" \n"), place + 1);
            assert_eq!(count(&text, b'\n'), 1);
        }
        assert_eq!(shared_start(&plain, &plain[..5000]), 5000);
        assert_eq!((length_before(&plain, b" "), start_after(&plain, b" ")), (8300, 0));
        assert_eq!((count(&plain, b' '), count(b"", b' ')), (0, 0));
    }
}
