//! Callers of the released versions. Nothing here is changed to make a test pass.

use judge_io::{Error, Integer, Printable, Readable, Reader, Result, Show, Writer};
use judge_kit::testing::answer;

struct Edge(usize, usize);

impl Readable for Edge {
    fn read(input: &mut Reader) -> Result<Self> {
        Ok(Edge(input.read_in("u", 1..=9)? - 1, input.read_in("v", 1..=9)? - 1))
    }
}

impl Printable for Edge {
    fn print(&self, output: &mut Writer) {
        output.put((self.0, self.1));
    }
}

fn small<T: Integer>(input: &mut Reader, low: T, high: T) -> Result<T> {
    input.read_in("a small number", low..=high)
}

fn shorten<'a>(input: Reader<'static>) -> Reader<'a> {
    input
}

#[test]
fn a_caller_of_the_first_release() {
    fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
        let n = input.read()?;
        let edges: Vec<Edge> = input.vec(n)?;
        let boxed: Box<dyn Printable> = Box::new(Edge(8, 9));
        output.words(&edges);
        output.line(&*boxed);
        // A closure that ends in a bare `Ok(x)`, where its use tells the type of the error.
        let sums = (0..2).map(|_| Ok(input.read::<i32>()? + small(input, 0, 9)?));
        output.words(sums.collect::<Result<Vec<_>>>()?);
        output.words(input.bytes()?);
        output.line(input.line()?);
        output.flush().unwrap();
        Ok(())
    }
    let input = shorten(Reader::new(std::io::empty())).at_end();
    assert_eq!(input, Ok(true));
    let printed = answer(solve, &b"2 1 2 2 3\n1 2 3 4 AB\n to be\n"[..]);
    assert_eq!(printed.unwrap(), "0 1 1 2\n8 9\n3 7\n65 66\n to be\n");
}

#[test]
fn a_caller_of_the_second_release() {
    fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
        let words: [String; 4] = input.read()?;
        output.line((words[0].parse::<i8>()?, words[1].parse::<f64>()?));
        output.line((words[2].parse::<char>()?, Show(words[3].parse::<bool>()?)));
        output.flush()?;
        // Since `?` converts those errors, a closure that is called under `?` names its own.
        let mut double = || Ok::<_, Error>(2 * input.read::<i32>()?);
        output.line(double()?);
        for line in input.lines() {
            output.line(line?.len());
        }
        Ok(())
    }
    let printed = answer(solve, &b"-1 0.5 x true 21\na\n\n  b\n"[..]);
    assert_eq!(printed.unwrap(), "-1 0.5\nx true\n42\n1\n0\n3\n");
}
