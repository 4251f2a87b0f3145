use crate::{picture, reference};
use judge_io::{Reader, Result, Writer};
use judge_kit::testing::*;
use programmers_12902_tiling::{solution, solve, tilings};

#[test]
fn every_n_that_the_judge_sends() {
    for (n, ways) in (0..=5000).zip(reference::table(3)).skip(1) {
        assert_eq!(solution(n) as u64, ways[0], "n = {n}");
    }
    assert_agree(solve, reference::solve, b"5000\n");
    assert_eq!(solution(-2), 0);
}

/// OEIS A001835, and powers of 2 + √3.
#[test]
fn published_values() {
    assert_eq!([2, 4, 6, 8, 10, 12].map(tilings), [3, 11, 41, 153, 571, 2131]);
    assert_eq!([40, 5000, 10_u64.pow(18)].map(tilings), [695102609, 658712818, 558008386]);
}

/// OEIS A099390 and A004003.
#[test]
fn the_reference_at_other_widths() {
    assert_eq!([1, 2, 3, 4, 5, 6].map(|n| reference::tilings(4, n)), [1, 5, 11, 36, 95, 281]);
    assert_eq!([6, 8].map(|side| reference::tilings(side, side as usize)), [6728, 12988816]);
    assert_eq!(reference::tilings(12, 3), 2131);
}

#[test]
fn the_first_rows_of_the_table() {
    let rows: Vec<_> = reference::table(3).skip(1).take(2).collect();
    assert_eq!(rows, [[0, 1, 0, 0, 1, 0, 0, 1], [3, 0, 0, 1, 0, 0, 1, 0]]);
}

/// The usual recurrence, a(n) = 4 a(n - 2) - a(n - 4), with the arithmetic of `step`.
fn recurrence(step: fn(i64, i64) -> i64) -> impl Fn(&mut Reader, &mut Writer) -> Result<()> {
    move |input, output| {
        let n: u32 = input.read()?;
        output.line((0..n / 2).fold((1, 1), |(older, newer), _| (newer, step(older, newer))).1);
        Ok(())
    }
}

#[test]
fn fixtures_catch_the_classic_wrong_programs() {
    const MODULUS: i64 = 1_000_000_007;
    let right = recurrence(|older, newer| (4 * newer - older).rem_euclid(MODULUS));
    assert_passes("overflow-32-bits", &right);
    assert_passes("negative-remainder", &right);
    let narrow =
        recurrence(|older, newer| (i64::from((4 * newer) as i32) - older).rem_euclid(MODULUS));
    assert_caught("overflow-32-bits", narrow);
    assert_caught(
        "negative-remainder",
        recurrence(|older, newer| (4 * newer % MODULUS - older) % MODULUS),
    );
    assert_caught("odd-length", right);
}

#[test]
fn the_committed_picture_is_current() {
    assert_picture("six-rows", picture::draw);
}

#[test]
fn every_kind_of_picture_is_under_a_megabyte() {
    for n in (1..=20).chain([10_u64.pow(18)]) {
        let svg = picture::draw(&mut Reader::new(n.to_string().as_bytes())).unwrap().to_string();
        assert!(svg.len() < 1_000_000 && svg.contains(&format!("Answer: {} ", tilings(n))));
    }
}
