//! Every algorithm against slow, obvious references.

mod agreement;
mod anytime;
mod batches;
mod beam;
mod both_ends;
mod contracts;
mod extremes;
mod graph;
mod ibex;
mod ida;
mod limits;
mod observers;
mod portfolio;
mod tools;
