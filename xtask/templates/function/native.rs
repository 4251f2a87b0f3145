//! Calls a function problem's solver on this machine: JSON arguments from stdin, and the JSON answer
//! to stdout. xtask appends `main`. With `--many`, the input holds one call after another.

use std::fmt::Write as _;
use std::io::Write as _;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, String>;

/// The input that has not been read yet.
struct Input<'a>(&'a str);

impl<'a> Input<'a> {
    fn argument<T: Json>(&mut self, name: &str) -> Result<T> {
        T::read(self).map_err(|error| format!("argument `{name}`: {error}"))
    }

    fn is_at_end(&mut self) -> bool {
        self.0 = self.0.trim_start();
        self.0.is_empty()
    }

    /// Passes `mark`, if it comes next.
    fn skip(&mut self, mark: char) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    /// Reads a number or a `bool`.
    fn word<T>(&mut self, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        let text = self.0.trim_start();
        let is_end = |next: char| !next.is_ascii_alphanumeric() && !"+-.".contains(next);
        let (word, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        let value = parse(word).ok_or_else(|| self.misfit(wanted))?;
        self.0 = rest;
        Ok(value)
    }

    fn misfit(&self, wanted: &str) -> String {
        match self.0.trim_start().lines().next() {
            Some(line) => format!("wanted {wanted}, found `{line:.40}`"),
            None => format!("wanted {wanted}, found nothing"),
        }
    }
}

trait Json: Sized {
    fn read(input: &mut Input) -> Result<Self>;
    fn write(&self, output: &mut String);
}

/// `1e9` and `4.0` are integers too, below 2^53.
fn parse_integer<T: TryFrom<i64>>(word: &str) -> Option<T> {
    let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < 2_f64.powi(53);
    let from_float = || word.parse().ok().filter(is_exact).map(|number| number as i64);
    word.parse().ok().or_else(from_float)?.try_into().ok()
}

macro_rules! impl_for_words {
    ($($kind:ty => $parse:expr),*) => {$(
        impl Json for $kind {
            fn read(input: &mut Input) -> Result<Self> {
                input.word(stringify!($kind), $parse)
            }

            fn write(&self, output: &mut String) {
                let _ = write!(output, "{self:?}");
            }
        }
    )*};
}

impl_for_words! {
    i32 => parse_integer,
    i64 => parse_integer,
    u32 => parse_integer,
    f64 => |word| word.parse().ok(),
    bool => |word| word.parse().ok()
}

impl Json for String {
    fn read(input: &mut Input) -> Result<Self> {
        let (text, rest) = split_string(input.0).ok_or_else(|| input.misfit("String"))?;
        input.0 = rest;
        Ok(text)
    }

    fn write(&self, output: &mut String) {
        output.push('"');
        for character in self.chars() {
            match character {
                '"' | '\\' => output.extend(['\\', character]),
                '\0'..='\x1f' => *output += &format!("\\u{:04x}", character as u32),
                _ => output.push(character),
            }
        }
        output.push('"');
    }
}

impl Json for char {
    fn read(input: &mut Input) -> Result<Self> {
        let text = String::read(input)?;
        text.parse().map_err(|_| format!("wanted char, found {text:?}"))
    }

    fn write(&self, output: &mut String) {
        self.to_string().write(output);
    }
}

/// The JSON string at the start of `text`, and what follows it.
fn split_string(text: &str) -> Option<(String, &str)> {
    let mut characters = text.trim_start().strip_prefix('"')?.chars();
    // UTF-16, because an escape may give half of a surrogate pair.
    let mut units = Vec::new();
    loop {
        let character = match characters.next()? {
            '"' => return Some((String::from_utf16(&units).ok()?, characters.as_str())),
            '\\' => match characters.next()? {
                'u' => {
                    let digits: String = characters.by_ref().take(4).collect();
                    units.push(u16::from_str_radix(&digits, 16).ok()?);
                    continue;
                }
                'b' => '\x08',
                'f' => '\x0c',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                itself @ ('"' | '\\' | '/') => itself,
                _ => return None,
            },
            plain => plain,
        };
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
}

impl<T: Json> Json for Vec<T> {
    fn read(input: &mut Input) -> Result<Self> {
        if !input.skip('[') {
            return Err(input.misfit("`[`"));
        }
        let mut items = Vec::new();
        while !input.skip(']') {
            if !items.is_empty() && !input.skip(',') {
                return Err(input.misfit("`,` or `]`"));
            }
            items.push(T::read(input)?);
        }
        Ok(items)
    }

    fn write(&self, output: &mut String) {
        output.push('[');
        for (index, item) in self.iter().enumerate() {
            output.push_str(if index > 0 { "," } else { "" });
            item.write(output);
        }
        output.push(']');
    }
}

/// The answer is not dropped, since dropping a long list or a deep tree would recurse.
fn finish(answer: impl Json, output: &mut String) -> Result<()> {
    answer.write(output);
    std::mem::forget(answer);
    Ok(())
}

/// `call` reads one case, and writes its answer.
fn serve(call: impl Fn(&mut Input, &mut String) -> Result<()>) -> ExitCode {
    let takes_many = std::env::args().any(|argument| argument == "--many");
    let answer_all = || -> std::result::Result<(), Box<dyn std::error::Error>> {
        let text = std::io::read_to_string(std::io::stdin())?;
        let mut input = Input(text.trim_start_matches('\u{feff}'));
        let mut answers = divert_stdout()?;
        loop {
            let mut answer = String::new();
            call(&mut input, &mut answer)?;
            if !takes_many && !input.is_at_end() {
                return Err(input.misfit("nothing after the last argument").into());
            }
            answers.write_all((answer + "\n").as_bytes())?;
            if input.is_at_end() {
                return Ok(());
            }
        }
    };
    let Err(error) = answer_all() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

/// Sends what the solver prints to stderr, as it is no part of the answer. Returns the real stdout.
#[cfg(unix)]
fn divert_stdout() -> std::io::Result<std::fs::File> {
    use std::os::fd::AsFd;
    unsafe extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }
    let real = std::io::stdout().as_fd().try_clone_to_owned()?;
    // SAFETY: no memory is involved.
    unsafe { dup2(2, 1) };
    Ok(real.into())
}

#[cfg(windows)]
fn divert_stdout() -> std::io::Result<std::fs::File> {
    use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
    const STD_OUTPUT_HANDLE: u32 = -11_i32 as u32;
    unsafe extern "system" {
        fn SetStdHandle(which: u32, handle: RawHandle) -> i32;
    }
    let real = std::io::stdout().as_handle().try_clone_to_owned()?;
    // SAFETY: stderr stays open for as long as the program runs.
    unsafe { SetStdHandle(STD_OUTPUT_HANDLE, std::io::stderr().as_raw_handle()) };
    Ok(real.into())
}
