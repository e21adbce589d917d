//! `reduce coloring`.

use puzzlekit::blocks::{Limit, Rules};
use puzzlekit::reductions::{Color, Coloring, ColoringReduction, Graph};

use super::refusal::read_instance;
use super::to_level::{LevelArgs, Wording};
use crate::common::{Context, Failure, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The kind of level
    #[arg(long, value_name = "PUZZLE", ignore_case = true)]
    to: Target,
    /// The robot's strength, as pull-K or pullpull-K [default: K is 1]
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    #[command(flatten)]
    level: LevelArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Target {
    Pull,
    Pullpull,
    /// pull-1, with only boxes and floor inside the frame
    PullFree,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let rules = match (args.to, args.rules) {
        (Target::Pull | Target::PullFree, None)
        | (Target::PullFree, Some(Rules::Pull(Limit::ONE))) => Rules::Pull(Limit::ONE),
        (Target::Pullpull, None) => Rules::PullPull(Limit::ONE),
        (Target::Pull, Some(rules @ Rules::Pull(_)))
        | (Target::Pullpull, Some(rules @ Rules::PullPull(_))) => rules,
        (target, Some(rules)) => {
            let needed = match target {
                Target::Pull => "pull-K",
                Target::Pullpull => "pullpull-K",
                Target::PullFree => "pull-1",
            };
            return Err(Failure::new(format!(
                "--rules {rules} is not of the kind that --to names, which is {needed}"
            )));
        }
    };
    let graph: Graph = read_instance(&args.level.file, context)?;
    let wording = Wording {
        title: format!("Three colours (p edge {} {})", graph.vertex_count(), graph.edges().len()),
        no: "three colours are not enough for the graph",
        key: "coloring",
        value: |coloring: &Coloring| coloring.colors().iter().map(Color::to_string).collect(),
    };
    args.level.run(context, &wording, |budget| match args.to {
        Target::PullFree => ColoringReduction::without_walls(&graph, budget),
        Target::Pull | Target::Pullpull => ColoringReduction::new(&graph, rules, budget),
    })
}
