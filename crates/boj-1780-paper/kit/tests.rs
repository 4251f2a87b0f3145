use crate::{inputs, picture, reference};
use boj_1780_paper::{solve, survey, Scanner};
use judge_io::{Reader, Result, Writer};
use judge_kit::testing::*;
use judge_kit::Choices;

fn assert_both_paths_agree(input: &[u8]) {
    assert_agree(solve, reference::solve, input);
    assert_agree(inputs::solve_portably, reference::solve, input);
}

#[test]
fn every_sheet_of_side_three() {
    for code in 0..3_usize.pow(9) {
        let cell = |row, column| (code / 3_usize.pow((3 * row + column) as u32) % 3) as i8 - 1;
        let input = generated(0, |_, input| inputs::write(input, 3, "\n", cell));
        let expected = answer(reference::solve, &input[..]);
        // Too short for a window, so both paths are one here.
        assert_eq!(answer(solve, &input[..]), expected);
    }
}

#[test]
fn one_odd_cell_in_every_place() {
    for place in 0..27 * 27 {
        let (usual, odd) = [(-1, 1), (0, -1), (1, 0), (1, -1)][place % 4];
        let cell = |row, column| if 27 * row + column == place { odd } else { usual };
        assert_both_paths_agree(&generated(0, |_, input| inputs::write(input, 27, "\n", cell)));
    }
}

#[test]
fn nested_sheets() {
    for seed in 0..150 {
        assert_both_paths_agree(&generated(seed, |choices, input| {
            let side = 3_usize.pow(choices.int(0..=4));
            inputs::write_nested(choices, input, side);
        }));
    }
    assert_both_paths_agree(&generated(1, |choices, input| {
        inputs::write_nested(choices, input, 243)
    }));
}

#[test]
fn the_sheet_that_a_published_solution_gets_wrong() {
    let input = generated(0, inputs::write_65536_zeros);
    assert_eq!(answer(solve, &input[..]).unwrap(), "0\n288\n305\n");
    assert_ne!(answer(narrow_counter::<16>, &input[..]).unwrap(), "0\n288\n305\n");
}

#[test]
fn a_fixture_catches_a_narrow_counter() {
    assert_passes("narrow-counter", narrow_counter::<32>);
    assert_caught("narrow-counter", narrow_counter::<8>);
}

/// Calls a sheet uniform when it has counted only one value, in counters of `BITS` bits.
fn narrow_counter<const BITS: u32>(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let side = input.read()?;
    let sheet = input.grid::<i8>(side, side)?;
    let count = |value| sheet.iter().flatten().filter(|&&cell| cell == value).count() as u64;
    let present = [-1, 0, 1].map(|value| u64::from(count(value) % (1 << BITS) > 0));
    let kept = if present.iter().sum::<u64>() == 1 { present } else { reference::count(&sheet) };
    kept.iter().for_each(|count| output.line(count));
    Ok(())
}

/// The counts and whether anything is left over, or the line of the first bad token.
fn naive(input: &[u8]) -> std::result::Result<([u64; 3], bool), usize> {
    let text = String::from_utf8_lossy(input).replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = text.split('\x1a').next().unwrap().split('\n').collect();
    let blank = |character| " \t\x0b\x0c\u{a0}\u{3000}\u{feff}".contains(character);
    let mut tokens = (1..).zip(&lines).flat_map(|(number, line)| {
        line.split(blank).filter(|token| !token.is_empty()).map(move |token| (number, token))
    });
    let mut next = |allowed: &[i64]| {
        let (line, token) = tokens.next().ok_or(lines.len())?;
        token.replace('−', "-").parse().ok().filter(|value| allowed.contains(value)).ok_or(line)
    };
    let side = next(&[1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683])?;
    let mut sheet = Vec::new();
    for _ in 0..side {
        sheet.push(
            (0..side)
                .map(|_| next(&[-1, 0, 1]).map(|cell| cell as i8))
                .collect::<Result<_, _>>()?,
        );
    }
    Ok((reference::count(&sheet), tokens.next().is_some()))
}

/// A valid sheet with other blanks, a few bytes changed, and perhaps more text after it.
fn damaged(seed: u64) -> Vec<u8> {
    let mut choices = Choices::from_seed(seed);
    let side = choices.pick(&[3, 9, 9, 27, 27, 27, 81]);
    let clean = String::from_utf8(generated(seed, |choices, input| {
        inputs::write_nested(choices, input, side)
    }));
    let text = clean.unwrap().replace('\n', choices.pick(&["\n", "\r\n", "\r", " ", " \n\n"]));
    let mut input =
        text.replace(' ', choices.pick(&[" ", " ", "\t", "\r\n", "\r", "  "])).into_bytes();
    let pieces = [
        "", " ", "\n", "\r", "0", "1", "-", "+", " 1 ", "-0", "−", "\u{a0}", "\u{3000}", "\x1a",
        "2",
    ];
    for _ in 0..choices.int(0..=3) {
        let start = choices.int(0..=input.len());
        let end = (start + choices.int(0..=1)).min(input.len());
        let piece = if choices.one_in(4) {
            vec![choices.int(0..=255)]
        } else {
            choices.pick(&pieces).into()
        };
        input.splice(start..end, piece);
    }
    input.extend(choices.pick(&["", "1 ", "\n"]).repeat(choices.int(0..=50)).bytes());
    input
}

fn counts_and_leftovers(scanner: Scanner, mut input: Reader) -> Result<([u64; 3], bool)> {
    Ok((survey(&mut input, scanner, |_| {})?.kept(), !input.at_end()?))
}

#[test]
fn fuzz_both_paths_against_a_naive_tokenizer() {
    for seed in fuzz_seeds(600) {
        let input = damaged(seed);
        let whole = counts_and_leftovers(Scanner::detect(), Reader::new(&input[..]));
        let line = |error: &judge_io::Error| {
            error.to_string().split([' ', ':']).nth(1).unwrap().parse().unwrap()
        };
        assert_eq!(whole.as_ref().copied().map_err(line), naive(&input), "seed {seed}");
        for scanner in [Scanner::detect(), Scanner::PORTABLE] {
            assert_eq!(
                counts_and_leftovers(scanner, Reader::new(chunked(&input, seed))),
                whole,
                "seed {seed}"
            );
        }
        assert_eq!(
            counts_and_leftovers(Scanner::PORTABLE, Reader::new(&input[..])),
            whole,
            "seed {seed}"
        );
    }
}

/// The vector scanner judges a byte by its neighbour and a table, so try all beside each neighbour.
#[test]
fn every_byte_at_the_edges_of_a_window() {
    for padding in 0..7 {
        let clean = format!("9{}{}", " ".repeat(padding), " 0 1 -1".repeat(27)).into_bytes();
        for place in [32, 33, 63, 64, 65, 94, 95, 125, 126, 127] {
            for byte in 0..=255 {
                let mut input = clean.clone();
                input[place] = byte;
                let [fast, portable] = [Scanner::detect(), Scanner::PORTABLE]
                    .map(|scanner| counts_and_leftovers(scanner, Reader::new(&input[..])));
                assert_eq!(fast, portable, "byte {byte} at {place}, after {padding} spaces");
            }
        }
    }
}

#[test]
fn the_committed_picture_is_current() {
    assert_picture("squares-of-every-size", picture::draw);
}

#[test]
fn the_busiest_picture_is_under_a_megabyte() {
    let cell = |row: usize, column: usize| ((row / 3 + column / 3) % 3) as i8 - 1;
    let input = generated(0, |_, input| inputs::write(input, 243, "\n", cell));
    let svg = picture::draw(&mut Reader::new(&input[..])).unwrap().to_string();
    assert!(svg.len() < 1_000_000 && svg.contains("Left out"));
}
