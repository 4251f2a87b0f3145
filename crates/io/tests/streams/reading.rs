use judge_io::{Readable, Reader, Result};
use judge_kit::testing::{chunked, fuzz_seeds};
use judge_kit::Choices;
use std::io::{self, Read};

fn read<T: Readable>(input: impl AsRef<[u8]>) -> Result<T, String> {
    Reader::new(input.as_ref()).read().map_err(|error| error.to_string())
}

/// The padding brings the token into the fast path's window.
fn both_paths<T: Readable + PartialEq + std::fmt::Debug>(token: &str) -> Option<T> {
    let padded = read::<(u8, T)>(format!("0 {token}{:40}", "")).ok().map(|pair| pair.1);
    assert_eq!(padded, read(token).ok(), "{token}");
    padded
}

#[test]
fn each_integer_type_takes_its_ends_and_nothing_past_them() {
    macro_rules! check {
        ($($integer:ty)*) => {$(
            for end in [<$integer>::MIN, <$integer>::MAX] {
                assert_eq!(both_paths(&end.to_string()), Some(end));
            }
            assert_eq!(both_paths::<$integer>("-0"), Some(0));
            assert_eq!(both_paths::<$integer>("−00"), Some(0));
            for token in ["-", "--0", "-+0", "12345678-1", "1.0"] {
                assert_eq!(both_paths::<$integer>(token), None);
            }
            assert_eq!(both_paths::<$integer>(&format!("{}0", <$integer>::MAX)), None);
            // No end of a type has 9 as its last digit, so one further out differs only there.
            for end in [<$integer>::MIN, <$integer>::MAX] {
                let mut past = if end == 0 { "-0".into() } else { end.to_string() };
                let last = past.pop().unwrap() as u8;
                assert_eq!(both_paths::<$integer>(&format!("{past}{}", last - b'0' + 1)), None);
            }
        )*};
    }
    check!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
}

#[test]
fn saved_and_pasted_text_reads_cleanly() {
    for text in
        ["1 -2\r\n3", "1\r-2\r3\r", "\u{feff}+1\t\t-02\n\n\n003\x1a", "1\u{a0}\u{2212}2\u{3000}3"]
    {
        assert_eq!(read(text), Ok([1, -2, 3]), "{text:?}");
    }
}

#[test]
fn floats_words_and_characters() {
    assert_eq!(read("−1.5 2e3 주사위 é"), Ok((-1.5_f32, 2000.0_f64, "주사위".to_owned(), 'é')));
    for token in ["nan", "inf", "1e999", "1,5"] {
        assert_eq!(
            read::<f64>(token),
            Err(format!("line 1: wanted a finite number, found {token:?}"))
        );
    }
    assert_eq!(read("#가\r\n. é"), Ok([['#', '가'], ['.', 'é']]));
    assert!(read::<char>(b"\xff").is_err() && read::<char>("").is_err());
}

#[test]
fn lines_keep_their_spaces_and_may_be_empty() {
    let mut input = Reader::new("\u{feff} a\tb \r\n\r\n7 rest\u{a0}of it\r8 \nlast".as_bytes());
    assert_eq!(input.line().unwrap(), " a\tb ");
    assert_eq!(input.line().unwrap(), "");
    assert_eq!((input.read(), input.line().unwrap()), (Ok(7), "rest of it".into()));
    assert_eq!((input.read(), input.line().unwrap()), (Ok(8), "last".into()));
    assert!(input.line().unwrap_err().to_string().ends_with("the end of the input"));
}

#[test]
fn a_loop_over_lines_loses_nothing() {
    let lines =
        |text: &str| Reader::new(text.as_bytes()).lines().collect::<Result<Vec<_>>>().unwrap();
    assert_eq!(lines("\n  a\n\n\tb \r\n\r\n c"), ["", "  a", "", "\tb ", "", " c"]);
    assert_eq!(lines("a\n\n"), ["a", ""]);
    assert_eq!(lines("a\n\x1ab"), ["a"]);
    assert!(lines("").is_empty());

    let mut input = Reader::new(&b"2 \n\n b\n"[..]);
    assert_eq!(input.read(), Ok(2));
    assert_eq!(input.lines().collect::<Result<Vec<_>>>().unwrap(), ["", " b"]);
}

#[test]
fn lines_that_are_not_utf8() {
    // In EUC-KR, and with the bytes that UTF-8 uses for a no-break space.
    let text = b"ok\r\n \xb0\xa1\xc2\xa0\r\n\r\nend";
    let lines: Result<Vec<_>> = Reader::new(&text[..]).byte_lines().collect();
    assert_eq!(lines.unwrap(), [&b"ok"[..], b" \xb0\xa1\xc2\xa0", b"", b"end"]);

    let lines: Vec<_> = Reader::new(&text[..]).lines().collect();
    let [Ok(_), Err(error)] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(
        error.to_string(),
        "line 2: wanted a line of text, found binary data, not UTF-8 text"
    );
    assert!(Reader::new(&b"a\0b\0"[..]).line_bytes().unwrap_err().to_string().contains("UTF-16"));
}

#[test]
fn words_and_lines_longer_than_the_buffer() {
    let long = "가a".repeat(50_000);
    let text = format!("{long} b\n{long}\n");
    let mut input = Reader::new(text.as_bytes());
    assert!(input.read() == Ok((long.clone(), 'b')) && input.line() == Ok(long));
}

#[test]
fn errors_say_what_was_found() {
    let cases: [(&[u8], &str); 7] = [
        (b"", "the end of the input"),
        (b"\xff\xfe1\0", "UTF-16 text (save the input as UTF-8)"),
        (b"\xfe\xff\x001", "UTF-16 text (save the input as UTF-8)"),
        (b"1\x002\0\n\0", "UTF-16 text (save the input as UTF-8)"),
        (b"\x001\0\n", "UTF-16 text (save the input as UTF-8)"),
        (b"\x7fELF\x02\0\0", "binary data, not UTF-8 text"),
        (b"\x1b[0m", r#""\u{1b}[0m""#),
    ];
    for (input, found) in cases {
        assert_eq!(
            read::<u8>(input),
            Err(format!("line 1: wanted an integer from 0 to 255, found {found}"))
        );
    }
    assert!(read::<String>(b"a\0b\0").unwrap_err().contains("UTF-16"));
}

#[test]
fn an_endless_token_or_a_huge_count_is_refused() {
    for byte in [b'0', b'9', 0, 0xff] {
        let mut endless = io::repeat(byte).take(u64::MAX);
        assert!(Reader::new(&mut endless).read::<u64>().unwrap_err().to_string().len() < 120);
        assert!(u64::MAX - endless.limit() <= 1 << 17);
    }
    assert!(Reader::new(io::repeat(b'a')).read::<String>().is_err());
    assert!(Reader::new(&b"1 2"[..]).grid::<u64>(usize::MAX, usize::MAX).is_err());
}

#[test]
fn a_typed_line_is_enough() {
    struct Waits;
    impl Read for Waits {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("waited"))
        }
    }
    for line in ["1 2\n", "1 2\r", "1 2 "] {
        assert_eq!(Reader::new(line.as_bytes().chain(Waits)).read(), Ok((1, 2)));
    }
    assert_eq!(Reader::new(b"a b\r".chain(Waits)).line().unwrap(), "a b");
    assert_eq!(Reader::new(b"\n12345678".chain(Waits)).read(), Ok('1'));
    assert_eq!(Reader::new("가".as_bytes().chain(Waits)).read(), Ok('가'));
    let lines: Vec<_> = Reader::new(b"a\n".chain(Waits)).lines().collect();
    assert!(matches!(lines[..], [Ok(_), Err(_)]), "a broken stream is not the end: {lines:?}");
    assert!(Reader::new(b"1".chain(Waits))
        .read::<u8>()
        .unwrap_err()
        .to_string()
        .ends_with("found waited"));
}

/// The integers before the first token that is none, and that token's line.
fn naive(input: &[u8]) -> (Vec<i64>, usize) {
    let text = String::from_utf8_lossy(input).replace("\r\n", "\n").replace('\r', "\n");
    let (mut values, mut number) = (Vec::new(), 0);
    for line in text.split('\x1a').next().unwrap().split('\n') {
        number += 1;
        let tokens = line.split([' ', '\t', '\x0b', '\x0c', '\u{a0}', '\u{3000}', '\u{feff}']);
        for token in tokens.filter(|token| !token.is_empty()) {
            match token.replace('−', "-").parse() {
                Ok(value) => values.push(value),
                Err(_) => return (values, number),
            }
        }
    }
    (values, number)
}

#[test]
fn fuzz_against_a_naive_tokenizer() {
    let blanks =
        [" ", " ", " ", "\n", "\n", "\r\n", " \n", "\r", "\t", "\u{a0}", "\u{3000}", "\u{feff}"];
    for seed in fuzz_seeds(5000) {
        let mut choices = Choices::from_seed(seed);
        let mut input = Vec::new();
        for _ in 0..choices.int(0..=40) {
            input.extend(choices.pick(&["", "", "", "-", "-", "+", "−", "0000000"]).bytes());
            let longest = if choices.one_in(20) { 30 } else { 18 };
            input.extend((0..choices.int(1..=longest)).map(|_| choices.int(b'0'..=b'9')));
            input.extend(choices.pick(&blanks).bytes());
        }
        for _ in 0..choices.pick(&[0, 1, 2, 50]) {
            input.insert(choices.int(0..=input.len()), choices.int(0..=255));
        }
        let (expected, line) = naive(&input);
        let errors =
            [Reader::new(&input[..]), Reader::new(chunked(&input, seed))].map(|mut reader| {
                assert_eq!(reader.vec(expected.len()).as_ref(), Ok(&expected), "seed {seed}");
                reader.read::<i64>().unwrap_err().to_string()
            });
        assert!(errors[0].starts_with(&format!("line {line}: ")), "seed {seed}: {}", errors[0]);
        assert_eq!(errors[0], errors[1], "seed {seed}");
    }
}

#[test]
fn fuzz_words_characters_and_lines_against_the_standard_library() {
    let pieces = ["a", "1.5", "#.#.#.#.#", "가", "é", "\x7f", " ", " ", "\t", "\n", "\n", "\r\n"];
    for seed in fuzz_seeds(500) {
        let mut choices = Choices::from_seed(seed);
        let text: String = (0..choices.int(0..=100)).map(|_| choices.pick(&pieces)).collect();
        let reader = || Reader::new(chunked(text.as_bytes(), seed));

        let words: Vec<String> = text.split_ascii_whitespace().map(String::from).collect();
        let mut input = reader();
        assert_eq!(input.vec(words.len()).as_ref(), Ok(&words), "seed {seed}");
        let last_line = format!("line {}: ", text.split('\n').count());
        assert!(input.read::<String>().unwrap_err().to_string().starts_with(&last_line));

        let characters: Vec<char> = words.concat().chars().collect();
        assert_eq!(reader().vec(characters.len()), Ok(characters), "seed {seed}");

        let lines: Vec<String> = text.lines().map(String::from).collect();
        assert_eq!(reader().lines().collect::<Result<_>>(), Ok(lines), "seed {seed}");
    }
}

#[test]
fn an_integer_must_meet_its_condition() {
    let mut input = Reader::new(&b"20 8\n21 7"[..]);
    let is_even = |n: u32| n % 2 == 0;
    assert_eq!((input.read_in("N", 2..=20), input.read_if("an even M", is_even)), (Ok(20), Ok(8)));
    let error = input.read_in("N", 2..=20).unwrap_err();
    assert_eq!(error.to_string(), r#"line 2: wanted N from 2 to 20, found "21""#);
    let error = input.read_if("an even M", is_even).unwrap_err();
    assert_eq!(error.to_string(), r#"line 2: wanted an even M, found "7""#);
}

#[test]
fn grids_of_numbers_bytes_and_characters() {
    let mut input = Reader::new("1 2 3\r\n4 5 6\r\n#.\r\n.#\r\n가. ab\n\n".as_bytes());
    assert_eq!(input.grid::<u8>(2, 3).unwrap(), [[1, 2, 3], [4, 5, 6]]);
    assert_eq!(input.vec::<Vec<u8>>(2).unwrap(), [b"#.", b".#"]);
    assert_eq!(input.at_end(), Ok(false));
    assert_eq!(input.vec::<Vec<char>>(2).unwrap(), [['가', '.'], ['a', 'b']]);
    assert_eq!(input.at_end(), Ok(true));
}

#[test]
fn a_solver_may_scan_the_buffer_itself() {
    let mut input = Reader::new(&b"1 2\n3 x"[..]);
    assert_eq!(input.read(), Ok(1));
    assert_eq!(input.buffered(), b" 2\n3 x");
    input.skip(3, 1);
    assert_eq!(input.buffered(), b"3 x");
    assert_eq!(input.read(), Ok(3));
    assert!(input.read::<u8>().unwrap_err().to_string().starts_with("line 2: "));
}

#[test]
fn the_blank_after_a_token_stays_unread_wherever_the_stream_breaks() {
    let text = "1\u{3000}2".as_bytes();
    for (first, second) in (1..text.len()).map(|length| text.split_at(length)) {
        let mut input = Reader::new(first.chain(second));
        assert_eq!(input.read(), Ok(1));
        assert!(input.buffered().starts_with("\u{3000}".as_bytes()));
    }
}

#[test]
fn a_long_token_is_quoted_in_part() {
    let error = read::<f64>("가".repeat(33)).unwrap_err();
    assert!(error.ends_with(&format!("found \"{}\"...", "가".repeat(11))), "{error}");
}

#[test]
fn the_minus_of_a_web_page_keeps_its_meaning_in_a_float() {
    assert_eq!(read("−25e−2"), Ok(-0.25));
    assert!(read::<f64>("−0.0").unwrap().is_sign_negative());
}
