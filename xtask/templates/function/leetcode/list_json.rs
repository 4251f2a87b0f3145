impl Json for Option<Box<ListNode>> {
    fn read(input: &mut Input) -> Result<Self> {
        let values = Vec::<i32>::read(input)?;
        Ok(values.into_iter().rev().fold(None, |next, val| Some(Box::new(ListNode { val, next }))))
    }

    fn write(&self, output: &mut String) {
        let nodes = std::iter::successors(self.as_deref(), |node| node.next.as_deref());
        nodes.map(|node| node.val).collect::<Vec<_>>().write(output);
    }
}
