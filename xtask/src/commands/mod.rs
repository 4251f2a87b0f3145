//! One file for each command: its flags, its steps, and what it prints.

pub mod add;
pub mod bench;
pub mod bundle;
pub mod explain;
pub mod new;
pub mod run;
pub mod stress;
pub mod test;
