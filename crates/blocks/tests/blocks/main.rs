//! The tests that need no outside data.

mod large;
mod own_rules;
mod playing;
mod reading;
mod refusing;
mod rules;
mod spaces;
#[path = "../support/mod.rs"]
mod support;
mod writing;
