use super::*;

#[test]
fn a_stub_is_made_to_compile() {
    let text = "// pub struct TreeNode {}\r\nstruct Tally {}\r\n/** About `&self`. */\r\nimpl Tally {\r\n    \
        fn new() -> Self {\r\n\r\n    }\r\n    fn add(&self, é: i32) {\r\n\t}\r\n}\r\n/**\r\n * let obj = Tally::new();\r\n */";
    let wanted = "// pub struct TreeNode {}\nstruct Tally {}\n/** About `&self`. */\nimpl Tally {\n    \
        fn new() -> Self {\n        todo!()\n    }\n    fn add(&self, é: i32) {\n        todo!()\n    }\n}\n\
        /*\n * let obj = Tally::new();\n */\n";
    assert_eq!(Stub::parse(text).unwrap().source, wanted);
}

#[test]
fn a_keyword_as_a_name_is_mended() {
    let text = "impl Solution { pub fn match(type: i32, ref:Vec<i32>, gen: char, r#in: i32) -> i32 { 1 } }";
    let Stub { signature, source } = Stub::parse(text).unwrap();
    let wanted = "pub fn r#match(type_: i32, ref_:Vec<i32>, gen_: char, r#in: i32)";
    assert!(source.contains(wanted), "{source}");
    assert_eq!(signature.path(), "Solution::match");
}

#[test]
fn the_entry_point_is_told_from_helpers() {
    for (text, wanted) in [
        (
            "type Link = Option<Box<ListNode>>;
             impl Solution {
                 fn unused(n: usize) {}
                 pub fn walk(at: &Link) -> i32 { Self::walk(at) }
                 pub fn total(mut lists: Vec<Link>) -> u32 { Self::walk(&lists[0]) }
             }\n",
            "Solution::total total(lists: Vec<Option<Box<ListNode>>>) -> u32",
        ),
        (
            "struct Node; impl Node { fn new() -> Self { Node } }
             struct Stack<T>(Vec<T>); impl<T> Stack<T> { fn new() -> Self { Self(vec![]) } }
             struct Shelf(Node, Stack<char>);
             impl Shelf {
                 fn new(size: i32) -> Self { Shelf(Node, Stack::new()) }
                 fn put(&mut self, letter: char) {}
                 fn slot(&self, at: usize) -> usize { at }
             }\n",
            "Shelf::new Shelf(size: i32) put(letter: char)",
        ),
        (
            "struct Solution; impl Solution { fn new() -> Self { Self } fn pick(&self) -> i32 { 1 } }\n",
            "Solution::new Solution() pick() -> i32",
        ),
    ] {
        let Stub { signature, source } = Stub::parse(text).unwrap();
        assert_eq!(format!("{} {}", signature.path(), signature.functions().join(" ")), wanted);
        assert_eq!(source, text);
    }
}

#[test]
fn a_refusal_gives_the_reason() {
    for (text, wanted) in [
        ("impl Solution { pub fn f(grid: &Hidden) -> i32 {} }", "the type `&Hidden` is not"),
        ("impl Solution { pub fn f(&self, n: i32) -> i32 {} }", "calls a hidden function"),
        ("impl Solution { unsafe fn f(n: i32) -> i32 {} }", "calls a hidden function"),
        ("impl Solution { pub fn f(a: &mut Vec<i32>) -> i32 {} }", "both changes an argument"),
        ("struct Solution; impl Solution { pub fn f(n: i32) -> i32 {} }", "defines `Solution`"),
        ("impl Solution { pub fn f(n: i32) -> i32 {} } fn main() {}", "defines `main`"),
        ("#![allow(unused)] impl Solution { pub fn f(n: i32) -> i32 {} }", "remove `#![..]`"),
        ("impl Solution { pub fn 3sum(n: i32) -> i32 {} }", "at `3sum`"),
        ("class Solution { public: int f(int n) {} };", "wanted the editor's whole text"),
        (
            "struct Zip; impl Zip { fn new() -> Self {} }
             /**\n * let packed: String = obj.pack(text);\n * obj.unpack(packed);\n */",
            "one method's result is passed to another",
        ),
    ] {
        let error = Stub::parse(text).unwrap_err().to_string();
        assert!(error.contains(wanted), "{text} gave {error}");
    }
}
