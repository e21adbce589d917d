//! The tests that need no outside data.

mod answers;
mod conventions;
mod json_lines;
mod large;
mod learning;
mod legends;
mod lone_box;
mod other_programs;
mod own_rules;
mod playing;
mod reading;
mod refusing;
mod released;
mod rules;
mod spaces;
#[path = "../support/mod.rs"]
mod support;
mod writing;
