use judge_io::{Show, Writer};
use judge_kit::testing::generated;
use judge_kit::Choices;
use std::num::Wrapping;

#[test]
fn integers_are_spelled_as_the_standard_library_spells_them() {
    let mut choices = Choices::from_seed(1);
    let edges = (0..19).flat_map(|power| [-1, 0, 1].map(|step| 10_i64.pow(power) + step));
    let random = (0..50_000).map(|_| choices.int(i64::MIN..=i64::MAX) >> choices.int(0..=63));
    let numbers: Vec<i64> =
        edges.chain(-10_000..10_000).chain(random).chain([i64::MIN, i64::MAX]).collect();
    let text =
        generated(0, |_, output| numbers.iter().for_each(|&n| output.line((n, n as u64, n as i8))));
    let expected: Vec<String> =
        numbers.iter().map(|&n| format!("{n} {} {}\n", n as u64, n as i8)).collect();
    assert!(text == expected.concat().as_bytes());
}

#[test]
fn other_values() {
    let text = generated(0, |_, output| {
        output.line((u128::MAX, 0.5, 'é', "a", String::from("b")));
        output.words(Vec::<u8>::new());
        output.bytes(b"\xff");
    });
    assert_eq!(text, [format!("{} 0.5 é a b\n\n", u128::MAX).as_bytes(), b"\xff"].concat());
}

#[test]
fn a_failed_write_is_reported_by_flush() {
    let mut room = [0; 4];
    let mut output = Writer::new(&mut room[..]);
    output.words(0..100_000);
    assert_eq!(output.flush().unwrap_err().kind(), std::io::ErrorKind::WriteZero);
}

#[test]
fn lists_grids_and_bytes() {
    let (list, bytes) = (vec![1, -2, 3], b"#.#".to_vec());
    let text = generated(0, |_, output| {
        output.line(&list);
        output.line(&list[..0]);
        output.line(("list", &list[1..], [0.5]));
        output.line(vec![vec![1, 2], vec![], vec![3]]);
        output.line([(1, 'a'), (2, 'b')]);
        output.line([&bytes, &bytes]);
        output.line([['가', '.'], ['.', '#']]);
        output.line(["a", "b"]);
        output.lines(["a", "b"]);
        output.words(&bytes);
        output.line(bytes);
    });
    let expected = "1 -2 3\n\nlist -2 3 0.5\n1 2\n\n3\n1 a\n2 b\n#.#\n#.#\n가.\n.#\na b\na\nb\n\
                    35 46 35\n#.#\n";
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}

#[test]
fn formats_and_types_that_only_display() {
    let text = generated(0, |_, output| {
        writeln!(output, "{:.2}", 0.5);
        output.words([Wrapping(1), Wrapping(2)].iter().map(Show));
    });
    assert_eq!(text, b"0.50\n1 2\n");
}
