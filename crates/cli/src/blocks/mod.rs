//! The `blocks` commands.

mod analyze;
mod answers;
mod convert;
mod explore;
mod generate;
mod improve;
mod input;
mod level_file;
mod play;
mod solution_file;
mod solve;
mod verify;

use crate::common::{Context, Failure, Status};
pub(crate) use input::ReadArgs;
pub(crate) use level_file::{LevelFile, OverwriteArgs};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Solve the levels of a file, or prove them unsolvable
    Solve(solve::Args),
    /// Replay solutions or a model's answers, and say how far each gets
    Verify(verify::Args),
    /// Say what a level is like: its optima, its idle boxes, its dead cells and more
    Analyze(analyze::Args),
    /// Play levels in the terminal
    Play(play::Args),
    /// Count the positions that can be reached
    Explore(explore::Args),
    /// Write a file in another format
    Convert(convert::Args),
    /// Shorten solutions
    Improve(improve::Args),
    /// Make levels with proved optimal solutions
    Generate(generate::Args),
}

pub(crate) fn run(command: Command, context: &Context) -> Result<Status, Failure> {
    match command {
        Command::Solve(args) => solve::run(&args, context),
        Command::Verify(args) => verify::run(&args, context),
        Command::Analyze(args) => analyze::run(&args, context),
        Command::Play(args) => play::run(&args, context),
        Command::Explore(args) => explore::run(&args, context),
        Command::Convert(args) => convert::run(&args, context),
        Command::Improve(args) => improve::run(&args, context),
        Command::Generate(args) => generate::run(&args, context),
    }
}
