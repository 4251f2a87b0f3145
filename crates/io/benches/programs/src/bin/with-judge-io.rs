use judge_io::input;

include!("../sum.rs");
