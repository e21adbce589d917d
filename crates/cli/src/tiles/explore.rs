//! `tiles explore`.

use std::time::Instant;

use puzzlekit::solvers::tiles::{Metric, explore, explore_multi_tile};

use super::boards::GoalArgs;
use super::search::MetricArgs;
use crate::common::{Context, Failure, Parallelism, Record, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    metric: MetricArgs,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let explore = match args.metric.get() {
        Metric::SingleTile => explore,
        Metric::MultiTile => explore_multi_tile,
        _ => {
            return Err(Failure::new(
                "explore counts moves, so --metric is single-tile or multi-tile",
            ));
        }
    };
    context.batch([args.goal.board()?].into_iter(), Parallelism::WithinInput, |job, goal| {
        let start = Instant::now();
        let exploration = explore(&goal, &job.budget);
        let lines = exploration
            .depths
            .iter()
            .enumerate()
            .map(|(depth, boards)| format!("{depth:5} {boards:12}\n"));
        let text = format!(
            "depth       boards\n{}total {:12}",
            lines.collect::<String>(),
            exploration.states()
        );
        let record = match exploration.stopped {
            None => Record::new(Status::Success, text),
            Some(reason) => Record::new(Status::Undecided, format!("{text}\nand more: {reason}"))
                .with("status", "undecided")
                .with("message", reason.to_string()),
        };
        record
            .with("size", goal.size().to_string())
            .with("positions", exploration.states())
            .with("depths", exploration.depths)
            .with("seconds", start.elapsed().as_secs_f64())
    })
}
