//! Beam search: breadth first, but with only the most promising states of each depth.

mod anytime;
mod children;
mod fingerprints;
mod fixed;
mod pace;
mod pass;
mod recent;
mod seen;
mod selection;
mod trail;

pub use anytime::AnytimeBeam;
pub use fixed::Beam;
