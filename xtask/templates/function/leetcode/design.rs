impl Json for () {
    fn read(input: &mut Input) -> Result<Self> {
        input.word("null", |word| (word == "null").then_some(()))
    }

    fn write(&self, output: &mut String) {
        output.push_str("null");
    }
}

impl Input<'_> {
    fn listed_argument<T: Json>(&mut self, name: &str) -> Result<T> {
        let argument = self.argument(name)?;
        self.skip(',');
        Ok(argument)
    }

    /// Some pages write `[null]` for no arguments.
    fn end_arguments(&mut self) -> Result<()> {
        self.0 = self.0.trim_start().trim_start_matches("null");
        self.expect(']')
    }

    fn expect(&mut self, mark: char) -> Result<()> {
        if self.skip(mark) { Ok(()) } else { Err(self.misfit(&format!("`{mark}`"))) }
    }
}

/// Reads the names of the calls. Then makes each call as its arguments are read.
fn serve_calls<T>(
    new: fn(&mut Input) -> Result<T>,
    call: fn(&mut T, &str, &mut Input, &mut String) -> Result<()>,
) -> ExitCode {
    serve(|input, output| {
        let names = Vec::<String>::read(input)?;
        input.expect('[')?;
        input.expect('[')?;
        let mut object = new(input)?;
        input.end_arguments()?;
        output.push_str("[null");
        for name in names.iter().skip(1) {
            input.expect(',')?;
            input.expect('[')?;
            output.push(',');
            call(&mut object, &name.replace('_', "").to_lowercase(), input, output)?;
            input.end_arguments()?;
        }
        output.push(']');
        std::mem::forget(object);
        input.expect(']')
    })
}
