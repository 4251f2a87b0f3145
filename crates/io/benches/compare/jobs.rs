//! Each job's input, and its program written twice.

use judge_io::{Reader, Result, Writer};
use judge_kit::Choices;
use std::hint::black_box;
use std::io::{self, BufWriter, StdoutLock, Write};

pub const COUNT: usize = 1_000_000;
pub const SIDE: usize = 3000;

pub type Generator = fn(&mut Choices, &mut Writer);

pub struct Job {
    pub name: &'static str,
    pub generate: Generator,
    pub with_judge_io: fn(&mut Reader, &mut Writer) -> Result<()>,
    /// Gets the whole input, from `read_to_string`.
    pub with_std: fn(&str, &mut BufWriter<StdoutLock>) -> io::Result<()>,
}

pub const JOBS: [Job; 7] = [
    Job {
        name: "grid-bytes",
        generate: write_grid,
        with_judge_io: |input, output| {
            let grid = (0..SIDE).map(|_| input.bytes()).collect::<Result<_>>()?;
            output.line(diagonal::<u8>(grid));
            Ok(())
        },
        with_std: |text, output| {
            let grid = text.split_ascii_whitespace().map(Vec::from).collect();
            writeln!(output, "{}", diagonal::<u8>(grid))
        },
    },
    Job {
        name: "grid-chars",
        generate: write_grid,
        with_judge_io: |input, output| {
            output.line(diagonal::<char>(input.grid(SIDE, SIDE)?));
            Ok(())
        },
        with_std: |text, output| {
            let grid = text.split_ascii_whitespace().map(|row| row.chars().collect()).collect();
            writeln!(output, "{}", diagonal::<char>(grid))
        },
    },
    Job {
        name: "floats",
        generate: write_floats,
        with_judge_io: |input, output| {
            output.line(input.vec::<f64>(COUNT)?.iter().sum::<f64>());
            Ok(())
        },
        with_std: |text, output| {
            let tokens = text.split_ascii_whitespace();
            let floats: Vec<f64> = tokens.map(|token| token.parse().unwrap()).collect();
            writeln!(output, "{}", floats.iter().sum::<f64>())
        },
    },
    Job {
        name: "words",
        generate: write_words,
        with_judge_io: |input, output| {
            output.line(total_length(input.vec(COUNT)?));
            Ok(())
        },
        with_std: |text, output| {
            let words = text.split_ascii_whitespace().map(String::from).collect();
            writeln!(output, "{}", total_length(words))
        },
    },
    Job {
        name: "lines",
        generate: |choices, input| {
            for _ in 0..COUNT / 2 {
                input.words((0..choices.int(0..=8)).map(|_| word(choices)));
            }
        },
        with_judge_io: |input, output| {
            output.line(total_length(input.lines().collect::<Result<_>>()?));
            Ok(())
        },
        with_std: |text, output| {
            writeln!(output, "{}", total_length(text.lines().map(String::from).collect()))
        },
    },
    Job {
        name: "short-sums",
        generate: |choices, input| {
            for _ in 0..COUNT {
                input.line((choices.int(0..=99_999), choices.int(0..=99_999)));
            }
        },
        with_judge_io: add_pairs,
        with_std: add_pairs_with_std,
    },
    Job {
        name: "mixed-sums",
        generate: |choices, input| {
            for _ in 0..COUNT {
                input.line((integer_of_any_length(choices), integer_of_any_length(choices)));
            }
        },
        with_judge_io: add_pairs,
        with_std: add_pairs_with_std,
    },
];

fn add_pairs(input: &mut Reader, output: &mut Writer) -> Result<()> {
    for _ in 0..COUNT {
        let (first, second): (i64, i64) = input.read()?;
        output.line(first + second);
    }
    Ok(())
}

fn add_pairs_with_std(text: &str, output: &mut BufWriter<StdoutLock>) -> io::Result<()> {
    let mut numbers = text.split_ascii_whitespace().map(|token| token.parse::<i64>().unwrap());
    while let (Some(first), Some(second)) = (numbers.next(), numbers.next()) {
        writeln!(output, "{}", first + second)?;
    }
    Ok(())
}

pub fn write_floats(choices: &mut Choices, input: &mut Writer) {
    for _ in 0..COUNT {
        let millionths = choices.int(-10_000_000_000_i64..=10_000_000_000);
        writeln!(input, "{:.6}", millionths as f64 / 1e6);
    }
}

pub fn write_words(choices: &mut Choices, input: &mut Writer) {
    input.words((0..COUNT).map(|_| word(choices)));
}

pub fn write_grid(choices: &mut Choices, input: &mut Writer) {
    for _ in 0..SIDE {
        input.line((0..SIDE).map(|_| choices.pick(&['#', '.'])).collect::<String>());
    }
}

fn word(choices: &mut Choices) -> String {
    (0..choices.int(1..=12)).map(|_| char::from(choices.int(b'a'..=b'z'))).collect()
}

/// Every length from 1 to 18 digits is as likely as any other, and so is either sign.
fn integer_of_any_length(choices: &mut Choices) -> i64 {
    let bound = 10_i64.pow(choices.int(1..=18));
    choices.int(bound / 10..=bound - 1) * choices.pick(&[1, -1])
}

/// An answer that shows the grid was read right, and costs next to nothing.
fn diagonal<T: Copy + Into<char>>(grid: Vec<Vec<T>>) -> String {
    black_box(grid).iter().enumerate().map(|(index, row)| row[index].into()).collect()
}

fn total_length(strings: Vec<String>) -> usize {
    black_box(strings).iter().map(String::len).sum()
}
