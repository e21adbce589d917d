//! `tiles solve`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use puzzlekit::grid::Direction;
use puzzlekit::heuristics::table::TableFiles;
use puzzlekit::search::{Outcome, Solution, StopReason, Weight};
use puzzlekit::solvers::TableCache;
use puzzlekit::solvers::tiles::{Algorithm, Metric, Optimize, TileHeuristic, TileSolver};
use puzzlekit::tiles::{Board, Entry, Notation};

use super::boards::{Boards, GoalArgs, why_unsolvable};
use super::checkpoint::CheckpointFile;
use super::moves::NotationArgs;
use super::search::SearchArgs;
use super::tables;
use crate::common::{Context, Failure, Job, Parallelism, Record, Status, counted, note};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A file of boards, or - for standard input
    #[arg(required_unless_present = "scramble")]
    file: Option<PathBuf>,
    /// Instead of a file, solve the board that these moves make of the goal; needs --size
    #[arg(long, value_name = "MOVES", conflicts_with = "file")]
    scramble: Option<String>,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// auto, misplaced, gaschnig, manhattan, linear-conflict, walking-distance, pdb:fringe, or
    /// additive tables such as pdb:6-6-3, pdb:7-8 or pdb:1,2,3,4/5,6,7,8. With --metric multi-tile: auto,
    /// crossings, or tables such as classes:5-5-5
    #[arg(long, default_value = "auto")]
    heuristic: TileHeuristic,
    /// The fewest moves (or least cost); a short solution, which gets shorter until a limit is hit; or any
    /// solution quickly
    #[arg(long, value_enum, default_value = "moves")]
    optimize: OptimizeName,
    /// Settle for a solution of at most W times the optimum
    #[arg(long, value_name = "W", value_parser = weight, conflicts_with = "optimize")]
    weight: Option<Weight>,
    /// Nodes to spend on shortening with --optimize any. Without a limit, short spends five times as many
    #[arg(long, value_name = "NODES", default_value_t = TileSolver::DEFAULT_EFFORT)]
    effort: u64,
    #[command(flatten)]
    notation: NotationArgs,
    /// Take tables from these files, and build none
    #[arg(long = "table", value_name = "FILE")]
    tables: Vec<PathBuf>,
    /// Go on from this file if it exists, and keep it up to date; shards may share it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum OptimizeName {
    Moves,
    Short,
    Any,
}

fn weight(text: &str) -> Result<Weight, &'static str> {
    text.parse().ok().and_then(Weight::new).ok_or("expected a number of at least 1, such as 1.5")
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    args.search.check()?;
    let optimize = match (args.weight, args.optimize) {
        (Some(weight), _) => Optimize::Within(weight),
        (None, OptimizeName::Moves) => Optimize::Moves,
        (None, OptimizeName::Short) => Optimize::Short,
        (None, OptimizeName::Any) => Optimize::Any,
    };
    let is_ida = matches!(args.search.algorithm(), Algorithm::Auto | Algorithm::IdaStar)
        && optimize == Optimize::Moves;
    if args.checkpoint.is_some() && !is_ida {
        return Err(Failure::new("--checkpoint is for the fewest moves by --algorithm ida"));
    }
    let input = args.file.as_deref().unwrap_or(Path::new(""));
    let open = |path| CheckpointFile::open(path, input, context);
    let file = args.checkpoint.as_deref().map(open).transpose()?;
    let named = (!args.tables.is_empty())
        .then(|| TableFiles::open(&args.tables, &Default::default()))
        .transpose()?;
    let make_solver = |goal: &Board| {
        let solver =
            args.search.apply(TileSolver::new(goal)).with_heuristic(args.heuristic.clone());
        let solver = solver.with_optimize(optimize).with_effort(args.effort);
        let solver =
            file.iter().map(CheckpointFile::checkpoints).fold(solver, TileSolver::with_checkpoints);
        match &named {
            Some(files) => solver.with_tables(files.clone()),
            None => solver.with_tables(tables::cache(TableCache::default_folder(), context)),
        }
    };
    let Boards { entries, solvers } = match &args.scramble {
        Some(moves) => args.goal.scrambled(moves, args.notation.reader(), make_solver)?,
        None => args.goal.read(input, context, make_solver)?,
    };

    // A few hard boards differ too much in length to keep the threads busy with one each.
    let count = context.count_selected(entries.len())?;
    let are_few = count < 16 * context.thread_count().get();
    let are_hard = solvers.keys().any(|size| size.cell_count() > 16);
    let uses_threads = match args.search.algorithm() {
        // Threads share only a part of a beam's work.
        _ if optimize == Optimize::Short => count == 1,
        Algorithm::Auto => is_ida,
        algorithm => algorithm.uses_threads() && optimize != Optimize::Any,
    };
    let parallelism = if uses_threads && (are_few || are_hard) {
        Parallelism::WithinInput
    } else {
        Parallelism::OverInputs
    };
    let solve_all = |between_boards: &(dyn Fn() + Sync)| {
        context.batch(entries.iter(), parallelism, |job, Entry { title, board, .. }| {
            let title = title.as_deref();
            let solved = board.as_ref().map_err(Failure::new).and_then(|board| {
                let record = solve(&solvers[&board.size()], board, title, args, job, context)?;
                Ok(context.with_input(record, "board", board))
            });
            between_boards();
            solved.unwrap_or_else(|failure| Record::invalid(job.index, title, failure))
        })
    };
    match &file {
        Some(file) => file.output.keep_up_to_date(file, solve_all),
        None => solve_all(&|| {}),
    }
}

fn solve(
    solver: &TileSolver,
    board: &Board,
    title: Option<&str>,
    args: &Args,
    job: &Job,
    context: &Context,
) -> Result<Record, Failure> {
    let (bars, index, metric) = (context.bars().clone(), job.index, solver.metric());
    let show = move |found: &Solution<_>| {
        note(
            &bars,
            format_args!("{index}: so far {}, within {}", length(found, metric), ratio(found)),
        );
    };
    let mut job_solver = solver.clone().with_threads(job.threads);
    // Without a time limit, a short solution is not long in coming.
    if args.search.algorithm() != Algorithm::Auto || job.budget.time().is_some() {
        job_solver = job_solver.with_improvements(show);
    }
    let (report, time) = job_solver.solve_timed(board, &job.budget)?;
    let record = |detail: &str| Record::search(job.index, title, &report, time, detail);
    let solution = match &report.outcome {
        Outcome::Solved(solution) => solution,
        Outcome::Unsolvable => return Ok(record(&why_unsolvable(board))),
        // A stop before the first node came from the tables, and asking for them again says why.
        Outcome::Stopped(stopped)
            if stopped.reason == StopReason::MemoryLimit && report.stats.generated == 0 =>
        {
            return Ok(record(
                &solver
                    .prepare(&job.budget)
                    .err()
                    .map(|error| error.to_string())
                    .unwrap_or_default(),
            ));
        }
        Outcome::Stopped(_) => return Ok(record("")),
    };
    let detail = length(solution, metric);
    let miss = args.weight.and_then(|weight| missed_weight(weight, solution));
    let record = record(&miss.iter().fold(detail, |detail, miss| format!("{detail}, {miss}")));
    let mut record = with_solution(record, board, solution, args.notation.for_writing())?;
    if args.weight.is_some() {
        record = record.with("within_weight", miss.is_none());
    }
    Ok(miss.into_iter().fold(record, |record, miss| record.with("message", miss)))
}

/// Adds the moves of `solution`, as a line and as keys.
pub(super) fn with_solution(
    record: Record,
    board: &Board,
    solution: &Solution<Direction>,
    notation: Notation,
) -> Result<Record, Failure> {
    let text = notation.write(board, &solution.actions)?;
    Ok(record
        .with_line(&text)
        .with("solution", text)
        .with("notation", notation.to_string())
        .with("moves", solution.actions.len())
        .with("cost", solution.cost.get()))
}

pub(super) fn length<A>(solution: &Solution<A>, metric: Metric) -> String {
    let moves = counted(solution.actions.len(), "move");
    if metric == Metric::SingleTile { moves } else { format!("cost {} in {moves}", solution.cost) }
}

/// The proved ratio to the optimum, rounded up so that it stays true.
fn ratio<A>(solution: &Solution<A>) -> f64 {
    (1000 * solution.cost.get()).div_ceil(solution.lower_bound.get().max(1)).max(1000) as f64
        / 1000.0
}

/// What to say of a solution that is not proved to be within `weight`.
fn missed_weight<A>(weight: Weight, solution: &Solution<A>) -> Option<String> {
    (!Optimize::Within(weight).is_met_by(solution))
        .then(|| format!("not proved within --weight {weight}, only within {}", ratio(solution)))
}
