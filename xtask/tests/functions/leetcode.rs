//! LeetCode, from a stub and a page to the text that is pasted.

use crate::common::scratch::{Said, Scratch};
use crate::setup::{read_submission, xtask_on_stdin};
use itertools::Itertools;
use std::process::Command;

const DEPTH: usize = 100_000;

fn new_solver(scratch: &Scratch, name: &str, text: &str, page: &str) -> Said {
    xtask_on_stdin(scratch, &["new", name, "--signature", text, "--examples", "-"], page)
}

const SHELF: &str = "use std::{cell::RefCell, rc::Rc};
type Tree = Option<Rc<RefCell<TreeNode>>>;
struct Shelf { tree: Tree }
impl Shelf {
    fn new(tree: Tree) -> Self { Self { tree } } // as I wrote it
    fn take_tree(&mut self) -> Tree { self.tree.take() }
    fn lists(&self, lists: Vec<Option<Box<ListNode>>>) -> Vec<Option<Box<ListNode>>> { lists }
    fn nested(&self, item: NestedInteger) -> NestedInteger { item }
    fn ratio(&self, letter: char, by: u32) -> f64 { f64::from(letter as u32) / f64::from(by) }
    fn rest(&self) {}
}
/**
 * let obj = Shelf::new(tree);
 */";

pub fn a_design_problem_passes_every_type_at_any_depth() {
    let (scratch, name) = (Scratch::new(), "leetcode-9001");
    let page = r#"Example 1:
Input
["Shelf", "takeTree", "takeTree", "lists", "nested", "ratio", "rest"]
[[[1, null, 2, 3]], [], [], [[[4, 5], []]], [[1, [], [[2], 3]]], ["d", 3], []]
Output
[null, [1, null, 2, 3], [], [[4, 5], []], [1, [], [[2], 3]], 33.33333, null]"#;
    new_solver(&scratch, name, SHELF, page).expect(0, &["for leetcode", "src/solution.rs"]);

    let tree = format!("[{}]", (0..DEPTH).join(",null,"));
    let lists = format!("[[{}]]", (0..DEPTH).join(","));
    let nested = "[".repeat(DEPTH) + &"]".repeat(DEPTH);
    let calls =
        format!(r#"["Shelf","takeTree","lists","nested"] [[{tree}],[],[{lists}],[{nested}]]"#);
    scratch.case(name, "deep", calls, format!("[null,{tree},{lists},{nested}]"));
    let manifest = format!("crates/{name}/Cargo.toml");
    scratch.write(&manifest, scratch.read(&manifest).replace("= 2000", "= 20000"));
    scratch.xtask(&["test", name]).expect(0, &["AC deep", "AC sample-1"]);

    let written = scratch.read(&format!("crates/{name}/src/solution.rs"));
    let submission = read_submission(&scratch, &format!("{name}.rs"));
    assert!(
        submission.ends_with(&written) && submission.len() < written.len() + 200,
        "{submission}"
    );
}

const SCALE: &str = "impl Solution {
    pub fn scale(nums: &mut Vec<i32>, factor: i32) {
        nums.reverse();
        nums.iter_mut().for_each(|number| *number *= factor);
    }
}";

pub fn a_wrong_answer_shows_the_call_and_the_overflow() {
    let (scratch, name) = (Scratch::new(), "leetcode-9002");
    let page = "可以按 任意顺序 返回。\n示例 1：\n输入：nums = [1,2], factor = 3\n输出：[3,6]";
    new_solver(&scratch, name, SCALE, page).expect(0, &["any-order = true"]);
    scratch.case(name, "large", "[2000000000]\n2", "[2147483647]");
    scratch.xtask(&["test", name]).expect(
        1,
        &[
            "AC sample-1",
            "scale(nums = [2000000000], factor = 2)\noutput [-294967296]\nexpected [2147483647]",
            "solution.rs:4:43: attempt to multiply with overflow",
        ],
    );
}

const TOTAL: &str = "use std::cell::Cell;
thread_local!(static TOTAL: Cell<i32> = Cell::new(0));
impl Solution {
    pub fn add(a: i32) -> i32 { /* reset */ TOTAL.set(TOTAL.get() + a); TOTAL.get() }
}";

pub fn a_static_keeps_its_value_from_call_to_call() {
    let (scratch, name) = (Scratch::new(), "leetcode-9004");
    new_solver(&scratch, name, TOTAL, "Input: a = 2\nOutput: 2").expect(0, &[]);
    let wanted = ["WA sample-1, after other calls", "output 4\nexpected 2", "reset each `static`"];
    scratch.xtask(&["test", name]).expect(1, &wanted);
    let mended = TOTAL.replace("/* reset */", "TOTAL.set(0);");
    scratch.write(&format!("crates/{name}/src/solution.rs"), mended);
    scratch.xtask(&["test", name]).expect(0, &["AC sample-1"]);
}

const LIBRARY: &str = "#![allow(clippy::all)]
pub mod sums {
    pub fn total(values: &[i32]) -> i32 { values.iter().map(|&value| deep::twice(value)).sum() }
    pub fn never_called() {}
    mod deep { pub(crate) fn twice(value: i32) -> i32 { value * crate::TWO } }
}
const TWO: i32 = 2;
#[macro_export]
macro_rules! total { ($($value:expr),*) => { $crate::sums::total(&[$($value),*]) } }";

const WITH_LIBRARY: &str = "use lc_tools::total;
impl Solution {
    pub fn add(a: i32,   b: i32) -> i32 { total!(a, b) }
}
";

pub fn a_library_is_bundled_for_any_place_in_the_sites_file() {
    let (scratch, name) = (Scratch::new(), "leetcode-9003");
    let package = "[package]\nname = \"lc-tools\"\nversion = \"0.1.0\"\nedition = \"2021\"";
    scratch.write("crates/lc-tools/Cargo.toml", package);
    scratch.write("crates/lc-tools/src/lib.rs", LIBRARY);
    new_solver(&scratch, name, WITH_LIBRARY, "Input: a = 1, b = 2\nOutput: 6").expect(0, &[]);
    scratch.xtask(&["bundle", name]).expect(0, &["as Rust"]);
    scratch.xtask(&["run", name, "sample-1"]).expect(0, &["6\n"]);

    let text = read_submission(&scratch, &format!("{name}.rs"));
    assert!(text.contains(WITH_LIBRARY), "{text}");
    for absent in ["never_called", "#![", "macro_export", "crate::", "fn main", "struct Solution"] {
        assert!(!text.contains(absent), "{absent} is in:\n{text}");
    }
    let site = format!("{text}\npub struct Solution;\n");
    let calls = "assert_eq!((Solution::add(1, 2), a::b::Solution::add(3, 4)), (6, 14));";
    scratch.write(
        "site.rs",
        format!("{site} mod a {{ pub mod b {{\n{site}}} }} fn main() {{ {calls} }}"),
    );
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "site.rs"]).current_dir(scratch.path(""));
    Said::by(rustc).expect(0, &[]);
    Said::by(Command::new(scratch.path("site"))).expect(0, &[]);
}
