//! The crate's behaviour, through its public interface.

mod free_pieces;
mod layouts;
mod library;
mod networks;
mod specs;
#[path = "../support/mod.rs"]
mod support;
