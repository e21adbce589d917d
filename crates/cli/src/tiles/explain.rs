//! `tiles explain`.

use std::path::PathBuf;

use puzzlekit::grid::Point;
use puzzlekit::heuristics::{Axis, Explanation, Line, Reason, Term};
use puzzlekit::search::{Cost, Piece};
use puzzlekit::solvers::TableCache;
use puzzlekit::solvers::tiles::TileSolver;
use puzzlekit::tiles::{Board, Entry};
use serde_json::{Value, json};

use super::boards::{Boards, GoalArgs};
use super::heuristic_list::HeuristicArgs;
use super::search::MetricArgs;
use super::tables;
use crate::common::{Context, Failure, Parallelism, Record, Status};

/// A larger board is too long to repeat after each swap.
const MOST_CELLS_REPEATED: usize = 25;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A file of boards, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    heuristics: HeuristicArgs,
    #[command(flatten)]
    metric: MetricArgs,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let Boards { entries, solvers } = args.goal.read(&args.file, context, |goal| {
        let cache = tables::cache(TableCache::default_folder(), context);
        TileSolver::new(goal).with_metric(args.metric.get()).with_tables(cache)
    })?;
    context.batch(entries.iter(), Parallelism::OverInputs, |job, Entry { title, board, .. }| {
        let (index, title) = (job.index, title.as_deref());
        let board = match board {
            Ok(board) => board,
            Err(error) => return Record::invalid(index, title, error),
        };
        let solver = &solvers[&board.size()];
        let explained =
            args.heuristics.ask(solver, index, title, |solver| solver.explain(board, &job.budget));
        let record = explained.map(|explanations| {
            let solvable = board.can_reach(solver.goal());
            let verb = if solvable { "to" } else { "cannot reach" };
            let heading = format!("{board} {verb} {}", solver.goal());
            let record = Record::of_input(index, title, Status::Success, &heading)
                .with("solvable", solvable);
            explanations.iter().fold(record, |record, (name, explanation)| {
                record.with_line(&text(name, explanation, board)).with(name, keys(explanation))
            })
        });
        context.with_input(record.unwrap_or_else(|record| record), "board", board)
    })
}

fn text(name: &str, explanation: &Explanation, board: &Board) -> String {
    let mut lines = vec![format!("{name} {}", explanation.estimate())];
    let are_several = explanation.sums.len() > 1;
    if are_several {
        lines[0].push_str(", the greatest of these sums");
    }
    let mut numbers: Vec<u32> = board.numbers().collect();
    let index = |point: Point| point.y as usize * board.size().width() + point.x as usize;
    for (terms, total) in explanation.sums.iter().zip(explanation.totals()) {
        for Term { cost, reason, .. } in terms {
            let mut line = format!("  {cost:>4}  {reason}");
            if let &Reason::Swap { from, to, .. } = reason
                && numbers.len() <= MOST_CELLS_REPEATED
            {
                numbers.swap(index(from), index(to));
                if let Ok(after) = Board::new(board.size(), numbers.iter().copied()) {
                    line = format!("{line}: {after}");
                }
            }
            lines.push(line);
        }
        lines.extend(are_several.then(|| format!("= {total:>4}")));
    }
    lines.join("\n")
}

fn number(cost: Cost) -> Value {
    cost.is_finite().then_some(cost.get()).into()
}

fn keys(explanation: &Explanation) -> Value {
    let sum = |(terms, total): (&Vec<Term>, Cost)| json!({"total": number(total), "terms": terms.iter().map(term_keys).collect::<Value>()});
    let sums: Value = explanation.sums.iter().zip(explanation.totals()).map(sum).collect();
    json!({"estimate": number(explanation.estimate()), "sums": sums})
}

fn term_keys(term: &Term) -> Value {
    let list = |tiles: &[Piece]| tiles.iter().map(|tile| tile.get()).collect::<Value>();
    let place = |point: &Point| json!({"row": point.y + 1, "column": point.x + 1});
    let named = |line: &Line| match *line {
        Line::Row(y) => ("row", y),
        Line::Column(x) => ("column", x),
    };
    let mut keys = match &term.reason {
        Reason::Misplaced(tile) => json!({"kind": "misplaced", "tile": tile.get()}),
        Reason::Distance { tile, rows, columns } => {
            json!({"kind": "distance", "tile": tile.get(), "rows": rows, "columns": columns})
        }
        Reason::Conflict { line, tiles, leaving } => {
            let (key, index) = named(line);
            json!({"kind": "conflict", key: index + 1, "tiles": list(tiles), "leaving": list(leaving)})
        }
        Reason::Swap { tile, from, to, is_home } => {
            json!({"kind": "swap", "tile": tile.get(), "from": place(from), "to": place(to), "home": is_home})
        }
        Reason::VerticalWalk => json!({"kind": "vertical_walk"}),
        Reason::HorizontalWalk => json!({"kind": "horizontal_walk"}),
        Reason::Pattern(tiles) => json!({"kind": "pattern", "tiles": list(tiles)}),
        Reason::Fringe(tiles) => json!({"kind": "fringe", "tiles": list(tiles)}),
        Reason::Border { after, direction } => {
            let (key, index) = named(after);
            json!({"kind": "border", key: index + 1, "direction": format!("{direction:?}").to_lowercase()})
        }
        Reason::Alternation => json!({"kind": "alternation"}),
        Reason::Classes { classes, first } => {
            let classes: Value = classes.iter().map(|class| list(class)).collect();
            let first = if *first == Axis::Horizontal { "row" } else { "column" };
            json!({"kind": "classes", "classes": classes, "first": first})
        }
    };
    keys["cost"] = number(term.cost);
    keys["text"] = term.reason.to_string().into();
    keys
}
