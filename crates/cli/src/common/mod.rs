//! What all commands share: options, input, printing, limits, and running a file of inputs.

mod allocator;
mod batch;
mod context;
mod counted;
mod input;
mod memory;
mod options;
mod record;
mod seed;
mod signals;
mod status;
mod threads;

pub(crate) use batch::{Job, Parallelism};
pub(crate) use context::{Context, note};
pub(crate) use counted::counted;
pub(crate) use input::read_as;
pub(crate) use options::{FieldArgs, Options};
pub(crate) use record::Record;
pub(crate) use seed::seed_or_random;
pub(crate) use signals::{die_if_signalled, interrupt};
pub(crate) use status::{Failure, Status};
pub(crate) use threads::STACK_BYTES;
