//! The program that xtask talks to. `xtask/src/programs/kit/protocol.rs` is the other end.

use crate::svg::Picture;
use crate::{Choices, Solve, Workload};
use judge_io::{Reader, Result, Writer};
use std::process::ExitCode;

/// The exit status for a part that the solver has not supplied.
const MISSING_PART: u8 = 3;

/// A solver's reference, generator, workloads and picture.
#[derive(Debug, Default)]
pub struct Kit {
    reference: Option<Solve>,
    generator: Option<fn(&mut Choices, &mut Writer)>,
    picture: Option<fn(&mut Reader) -> Result<Picture>>,
    workloads: Vec<Workload>,
}

impl Kit {
    /// A kit with no parts yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A plain solution, slow perhaps, whose answers are trusted.
    pub fn reference(self, reference: Solve) -> Self {
        Self { reference: Some(reference), ..self }
    }

    /// Writes one valid input for `cargo xtask stress`.
    pub fn generator(self, generator: fn(&mut Choices, &mut Writer)) -> Self {
        Self { generator: Some(generator), ..self }
    }

    /// Draws an input for `cargo xtask explain`.
    pub fn picture(self, draw: fn(&mut Reader) -> Result<Picture>) -> Self {
        Self { picture: Some(draw), ..self }
    }

    /// Worst cases for `cargo xtask bench`.
    pub fn workloads(mut self, workloads: impl IntoIterator<Item = Workload>) -> Self {
        self.workloads.extend(workloads);
        self
    }

    /// Does what xtask asked for on the command line.
    pub fn run(self) -> ExitCode {
        let arguments: Vec<String> = std::env::args().skip(1).collect();
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let Some(request) = Request::parse(&arguments) else {
            // By these words xtask knows that a request is newer than this copy of judge-kit.
            eprintln!("this program is run by xtask's test, stress, bench and explain");
            return ExitCode::FAILURE;
        };
        self.serve(request).unwrap_or(ExitCode::from(MISSING_PART))
    }

    /// `None` if the kit lacks the part that is asked for.
    fn serve(&self, request: Request) -> Option<ExitCode> {
        Some(match request {
            Request::Reference => judge_io::run(self.reference?),
            Request::Generate { seed, growth } => {
                print_generated(self.generator?, Choices::recording(seed, growth))
            }
            Request::GenerateMany { cases } => {
                let generator = self.generator?;
                print(|output| {
                    for (seed, growth) in cases {
                        let reply = generated(generator, Choices::recording(seed, growth));
                        output.line(reply.len());
                        output.bytes(&reply);
                    }
                })
            }
            Request::Replay { most_choices, seed } => {
                let mut input = Reader::new(std::io::stdin());
                let record = std::iter::from_fn(|| input.read().ok()).collect();
                print_generated(self.generator?, Choices::replaying(record, seed, most_choices))
            }
            Request::Largest { seed, number, halvings } => {
                print_largest(self.generator?, Choices::largest(seed, number, halvings)?)?
            }
            Request::ListWorkloads => print(|output| {
                for workload in &self.workloads {
                    output.line(workload.listing());
                }
            }),
            Request::WorkloadInput { index } => {
                let workload = self.workloads.get(index)?;
                print(|output| workload.write(output))
            }
            Request::WorkloadAnswer { index } => {
                judge_io::run(self.workloads.get(index)?.oracle.or(self.reference)?)
            }
            Request::WorkloadVariant { index } => {
                judge_io::run(self.workloads.get(index)?.variant?)
            }
            Request::Explain => {
                let draw = self.picture?;
                judge_io::run(|input, output| {
                    output.put(draw(input)?.to_string());
                    Ok(())
                })
            }
        })
    }
}

#[derive(Debug)]
enum Request {
    Reference,
    Generate {
        seed: u64,
        growth: f64,
    },
    /// Several `generate` requests in a row. Each reply follows a line with its length.
    GenerateMany {
        cases: Vec<(u64, f64)>,
    },
    Replay {
        most_choices: usize,
        seed: Option<u64>,
    },
    Largest {
        seed: u64,
        number: usize,
        halvings: u32,
    },
    ListWorkloads,
    WorkloadInput {
        index: usize,
    },
    WorkloadAnswer {
        index: usize,
    },
    WorkloadVariant {
        index: usize,
    },
    Explain,
}

impl Request {
    fn parse(arguments: &[&str]) -> Option<Self> {
        Some(match *arguments {
            ["reference"] => Self::Reference,
            ["generate", seed, growth] => {
                Self::Generate { seed: seed.parse().ok()?, growth: growth.parse().ok()? }
            }
            ["generate-many", ref words @ ..] => {
                let case = |words: &[&str]| Some((words[1].parse().ok()?, words[2].parse().ok()?));
                Self::GenerateMany {
                    cases: words.chunks_exact(3).map(case).collect::<Option<_>>()?,
                }
            }
            ["replay", most] => Self::Replay { most_choices: most.parse().ok()?, seed: None },
            ["replay", most, seed] => {
                Self::Replay { most_choices: most.parse().ok()?, seed: Some(seed.parse().ok()?) }
            }
            ["largest", seed, number, halvings] => Self::Largest {
                seed: seed.parse().ok()?,
                number: number.parse().ok()?,
                halvings: halvings.parse().ok()?,
            },
            ["workloads"] => Self::ListWorkloads,
            ["workload", index] => Self::WorkloadInput { index: index.parse().ok()? },
            ["answer", index] => Self::WorkloadAnswer { index: index.parse().ok()? },
            ["variant", index] => Self::WorkloadVariant { index: index.parse().ok()? },
            ["explain"] => Self::Explain,
            _ => return None,
        })
    }
}

fn print_generated(generator: fn(&mut Choices, &mut Writer), choices: Choices) -> ExitCode {
    let reply = generated(generator, choices);
    print(|output| output.bytes(&reply))
}

/// `choices:` and the choices on one line, then the input that they make. That word lets xtask
/// notice a generator that prints by itself.
fn generated(generator: fn(&mut Choices, &mut Writer), mut choices: Choices) -> Vec<u8> {
    let (mut input, mut reply) = (Vec::new(), b"choices: ".to_vec());
    generator(&mut choices, &mut Writer::new(&mut input));
    Writer::new(&mut reply).words(choices.into_record());
    [reply, input].concat()
}

/// Prints `largest:` and what kind of input it is on one line, then the input.
fn print_largest(
    generator: fn(&mut Choices, &mut Writer),
    mut choices: Choices,
) -> Option<ExitCode> {
    let mut input = Vec::new();
    generator(&mut choices, &mut Writer::new(&mut input));
    let description = choices.describe_largest()?;
    Some(print(|output| {
        output.line(("largest:", description));
        output.bytes(&input);
    }))
}

fn print(write: impl FnOnce(&mut Writer)) -> ExitCode {
    let mut output = Writer::new(std::io::stdout());
    write(&mut output);
    output.flush().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
