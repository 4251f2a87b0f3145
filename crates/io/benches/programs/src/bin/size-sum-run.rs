use judge_io::{Reader, Result, Writer};

fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let (a, b): (i64, i64) = input.read()?;
    output.line(a + b);
    Ok(())
}

fn main() -> std::process::ExitCode {
    judge_io::run(solve)
}
