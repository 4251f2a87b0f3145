use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

/// A place in a tree's level order.
impl Json for Option<i32> {
    fn read(input: &mut Input) -> Result<Self> {
        input.word("i32 or null", |word| match word {
            "null" => Some(None),
            number => parse_integer(number).map(Some),
        })
    }

    fn write(&self, output: &mut String) {
        match self {
            Some(value) => value.write(output),
            None => output.push_str("null"),
        }
    }
}

impl Json for Option<Rc<RefCell<TreeNode>>> {
    fn read(input: &mut Input) -> Result<Self> {
        let node = |val| Rc::new(RefCell::new(TreeNode::new(val)));
        let mut places = Vec::<Option<i32>>::read(input)?.into_iter().map(|value| value.map(node));
        let root = places.next().flatten();
        let mut parents = VecDeque::from_iter(root.clone());
        while let Some(parent) = parents.pop_front() {
            let mut parent = parent.borrow_mut();
            parent.left = places.next().flatten();
            parent.right = places.next().flatten();
            parents.extend(parent.left.iter().chain(&parent.right).cloned());
        }
        if places.any(|place| place.is_some()) {
            return Err("the tree has a node with no parent".into());
        }
        Ok(root)
    }

    fn write(&self, output: &mut String) {
        let (mut values, mut places) = (Vec::new(), VecDeque::from([self.clone()]));
        while let Some(place) = places.pop_front() {
            values.push(place.as_ref().map(|node| node.borrow().val));
            if let Some(node) = place {
                places.extend([node.borrow().left.clone(), node.borrow().right.clone()]);
            }
        }
        while values.last() == Some(&None) {
            values.pop();
        }
        values.write(output);
    }
}
