//! Cuts a text into lines and words. An output may have many megabytes, and xtask is built with
//! little optimisation, so the searches are left to `memchr` and `==` where they can be.

use memchr::memchr2;

const BLOCK_BYTES: usize = 1024;

/// How many bytes both start with.
pub fn shared_start(one: &[u8], other: &[u8]) -> usize {
    let shared = |start: usize, size: usize| {
        let pairs = one[start..].chunks_exact(size).zip(other[start..].chunks_exact(size));
        start + size * pairs.take_while(|(one, other)| one == other).count()
    };
    shared(shared(0, BLOCK_BYTES), 1)
}

/// Each with the LF, CRLF or CR that ends it.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = match memchr2(b'\n', b'\r', text) {
            Some(end) if text[end..].starts_with(b"\r\n") => end + 2,
            Some(end) => end + 1,
            None => text.len(),
        };
        text.split_off(..length).filter(|line| !line.is_empty())
    })
}

/// Without the spaces and line breaks at its end.
pub fn trimmed(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b' ' | b'\r' | b'\n'] = text {
        text = rest;
    }
    text
}

/// Each word, and each byte of white space.
pub fn words_and_spaces(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let mut length = 0;
        while length < text.len() && !is_space(text[length]) {
            length += 1;
        }
        text.split_off(..length.max(1))
    })
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_odd_byte_is_found_on_either_side_of_a_block() {
        let plain = vec![b'a'; 2100];
        for place in [0, 1, 1023, 1024, 1025, 2047, 2048, 2099] {
            let mut text = plain.clone();
            text[place] = b'\n';
            assert_eq!(shared_start(&plain, &text), place);
        }
        assert_eq!(shared_start(&plain, &plain[..1500]), 1500);
    }
}
