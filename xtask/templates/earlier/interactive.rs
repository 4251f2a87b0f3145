use judge_io::{Reader, Result, Writer};

/// Your solution goes here. Each line that it writes is sent at once.
fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let n: i64 = input.read()?;
    output.line(n);
    Ok(())
}

fn main() -> std::process::ExitCode {
    judge_io::run_interactive(solve)
}
