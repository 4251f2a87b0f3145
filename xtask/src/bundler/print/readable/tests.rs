use super::Comments;
use crate::bundler::cargo::Origin;
use crate::bundler::rewrite::{Layout, rewrite};
use crate::bundler::shake::{Overrides, Shaker};
use crate::bundler::testing::with_names;

/// The binary and the library `kit`, shaken, with the library's macro calls expanded.
fn printed(app: &str, kit: &str) -> String {
    with_names(app, kit, |names| {
        let (tree, kept) = (names.tree, Shaker::new(names).shake_unfolded(&Overrides::default()));
        let code = rewrite(names, &kept, Layout::Readable).tokens();
        let is_own = |krate| tree.graph[krate].origin == Origin::Own;
        super::print(code, tree.sources, &mut Comments::default(), &is_own)
    })
}

#[test]
fn the_users_code_comes_back_as_it_was() {
    let source = r#"// A heading,
// of two lines.

use std::{collections::HashMap,
          io::{self, Read}}; // imports
macro_rules! chmin { ($a:expr, $b:expr) => { if $b<$a { $a=$b } }; }


// Above a doc comment.
/// Doc.
fn main() {
  // 위에
  input! {
    n: usize,   a: [[i64; n]; 2],
  }
  let text = "// no comment
/* nor this */"; // after a literal
  /* a block /* nested */
     of two lines */
  chmin!(/* inline */ t.0.1, '/' as u8 / 2);
  if (HashMap::<u8, Vec<u8>>::new(), io::stdin().read(1. ..2.))
    && 'a' < 'b' { x = 1 };
  //// four slashes
}
// the end
"#;
    assert_eq!(printed(source, ""), source);
    let with_tabs = source.replace("\n  ", "\n\t").replace("\t  ", "\t\t").replace("\t      ", "");
    assert_eq!(printed(&with_tabs, ""), with_tabs);
}

#[test]
fn a_comment_goes_with_its_code_but_a_heading_stays() {
    let source = "// Heading.

use std::fs; // a
use std::{cmp::max, env}; // b
// c
fn unused() {
    // d
}
// e
#[cfg(not(test))]
fn main() {
    #[cfg(test)]
    one(); // f
    max(); // g
    #[cfg(test)]
    two();
    // h
}
";
    let expected = "// Heading.

use std::cmp::max; // b
// e
fn main() {
    max(); // g
    // h
}
";
    assert_eq!(printed(source, ""), expected);
}

#[test]
fn a_library_is_indented_and_loses_only_its_comments() {
    let kit = "/// Doc.
macro_rules! zero {
    ($($t:ty)*) => {$(
        impl Zero for $t {
            fn zero(_: &mut Vec<$t>) -> $t {
                // A comment.
                <$t>::MIN
                    .max(twice!(0))
            }
        }
    )*};
}

macro_rules! twice {
    ($x:expr) => { add($x,$x) };
}

pub trait Zero { fn zero(list: &mut Vec<Self>) -> Self; }
zero!(u8 i8);

pub(crate) fn add() {}
";
    let zero_for = |name: &str| {
        format!(
            "    impl Zero for {name} {{
        fn zero(_: &mut Vec<{name}>) -> {name} {{
            <{name}>::MIN
                .max(twice!(0))
        }}
    }}
"
        )
    };
    let expected = format!(
        "fn main() {{ kit::Zero::zero() }}

#[allow(warnings)]
pub mod kit {{
    macro_rules! twice {{
        ($x:expr) => {{ add($x,$x) }};
    }}

    pub trait Zero {{ fn zero(list: &mut Vec<Self>) -> Self; }}
{}
{}
    fn add() {{}}
}}
",
        zero_for("u8"),
        zero_for("i8")
    );
    assert_eq!(printed("fn main() { kit::Zero::zero() }", kit), expected);
}
