use proconio::input;

include!("../sum.rs");
