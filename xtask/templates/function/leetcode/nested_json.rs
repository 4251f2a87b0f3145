/// With a stack of the lists that are open, since they may be of any depth.
impl Json for NestedInteger {
    fn read(input: &mut Input) -> Result<Self> {
        let mut open_lists: Vec<Vec<Self>> = Vec::new();
        loop {
            if input.skip('[') {
                open_lists.push(Vec::new());
                continue;
            }
            let is_closed = !open_lists.is_empty() && input.skip(']');
            let item = match is_closed {
                true => Self::List(open_lists.pop().unwrap_or_default()),
                false => Self::Int(i32::read(input)?),
            };
            let Some(list) = open_lists.last_mut() else { return Ok(item) };
            list.push(item);
            input.skip(',');
        }
    }

    fn write(&self, output: &mut String) {
        let mut open_lists = vec![std::slice::from_ref(self).iter()];
        while let Some(list) = open_lists.last_mut() {
            let Some(item) = list.next() else {
                open_lists.pop();
                output.push_str(if open_lists.is_empty() { "" } else { "]" });
                continue;
            };
            if open_lists.len() > 1 && !output.ends_with('[') {
                output.push(',');
            }
            match item {
                Self::Int(number) => number.write(output),
                Self::List(items) => {
                    output.push('[');
                    open_lists.push(items.iter());
                }
            }
        }
    }
}
