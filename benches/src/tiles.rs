//! The figures of the tile solver.

use std::path::Path;
use std::time::{Duration, Instant};

use puzzlekit::grid::Direction;
use puzzlekit::heuristics::table::TableBuilder;
use puzzlekit::search::{Budget, Report, Rng, Threads};
use puzzlekit::solvers::TableCache;
use puzzlekit::solvers::tiles::{Algorithm, Optimize, Pruning, TileHeuristic, TileSolver, explore};
use puzzlekit::tiles::{Board, NamedGoal, Size};
use puzzlekit_benches::PeerBoard;

use crate::bench::{Bench, Result, ensure, timed};
use crate::{Group, HEAP};

pub(crate) const GROUPS: &[Group] = &[
    ("korf-cold", korf_cold),
    ("manhattan", manhattan),
    ("seven-eight", seven_eight),
    ("threads", threads),
    ("tiles-any", any_solution),
    ("twenty-four", twenty_four),
    ("twenty-four-more", twenty_four_by_ease),
];

const TWO_THREADS: Threads = Threads::at_most(2);

fn budget() -> Budget {
    Budget::unlimited().with_memory(4 << 30)
}

fn solver(size: Size, cache: &Path) -> TileSolver {
    let cache = TableCache::new(cache).with_builder(TableBuilder::new().with_threads(Threads::ONE));
    TileSolver::new(&NamedGoal::First.board(size)).with_tables(cache).with_threads(Threads::ONE)
}

/// Boards with their fewest moves.
fn answers(bench: &Bench, table: &str, heading: &str) -> Result<Vec<(Board, u64)>> {
    let rows = bench.column(table, heading)?.into_iter().zip(bench.column(table, "optimal")?);
    rows.map(|(board, optimal)| Ok((board.parse()?, optimal.parse()?))).collect()
}

fn korf(bench: &Bench) -> Result<Vec<(Board, u64)>> {
    answers(bench, "tiles/korf100.tsv", "tiles")
}

/// Solves and checks each board, and prints the time that took.
fn solve_all(
    bench: &Bench,
    work: &str,
    solver: &TileSolver,
    boards: &[(Board, u64)],
) -> Result<Vec<Report<Direction>>> {
    let (reports, time) = timed(|| {
        boards.iter().map(|(board, _)| solver.solve(board, &budget())).collect::<Vec<_>>()
    });
    let reports = reports.into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
    for ((board, optimal), report) in boards.iter().zip(&reports) {
        ensure(
            report
                .solution()
                .is_some_and(|found| found.is_optimal() && found.cost.get() == *optimal),
            board,
        )?;
    }
    let generated: u64 = reports.iter().map(|report| report.stats.generated).sum();
    bench.print(work, time, format_args!("{} optimal, {generated} generated", boards.len()));
    Ok(reports)
}

/// Builds the solver's tables, and gives one that has mapped them from their files.
fn built(bench: &Bench, work: &str, make: impl Fn() -> TileSolver) -> Result<TileSolver> {
    let (bytes, time) = timed(|| make().prepare(&budget()));
    bench.print(work, time, format_args!("{} MiB", bytes? >> 20));
    let solver = make();
    solver.prepare(&budget())?;
    Ok(solver)
}

fn korf_cold(bench: &Bench) -> Result<()> {
    let cache = tempfile::tempdir()?;
    solve_all(
        bench,
        "Korf's 100, empty cache",
        &solver(Size::new(4, 4)?, cache.path()),
        &korf(bench)?,
    )
    .map(drop)
}

fn manhattan(bench: &Bench) -> Result<()> {
    let easy = bench.boards("tiles/easy20.txt")?;
    let rows =
        korf(bench)?.into_iter().zip(bench.column("tiles/korf100.tsv", "ida_manhattan_generated")?);
    let (boards, counts): (Vec<_>, Vec<_>) =
        rows.filter(|((board, _), _)| easy.contains(board)).unzip();
    let solver =
        TileSolver::new(&NamedGoal::First.board(Size::new(4, 4)?)).with_threads(Threads::ONE);
    let solver = solver.with_heuristic(TileHeuristic::Manhattan).with_pruning(Pruning::Parent);
    let reports = solve_all(bench, "easy20, IDA* with Manhattan", &solver, &boards)?;
    ensure(
        reports.iter().map(|report| report.stats.generated.to_string()).eq(counts),
        "the counts of nodes",
    )?;

    HEAP.reset_peak_usage();
    solve_all(
        bench,
        "easy20, A* with Manhattan",
        &solver.with_algorithm(Algorithm::AStar),
        &boards,
    )?;
    let own_peak = HEAP.peak_usage() >> 20;
    HEAP.reset_peak_usage();
    let (_, time) =
        timed(|| easy.iter().filter_map(PeerBoard::new).filter_map(|board| board.a_star()).count());
    bench.print(
        "easy20, A* of pathfinding",
        time,
        format_args!("{} MiB against our {own_peak}", HEAP.peak_usage() >> 20),
    );

    let goal = NamedGoal::First.board(Size::new(5, 2)?);
    let (exploration, time) = timed(|| explore(&goal, &budget()));
    bench.print(
        "All of the 2x5 puzzle, BFS over ranks",
        time,
        format_args!("{} boards", exploration.states()),
    );
    Ok(())
}

fn seven_eight(bench: &Bench) -> Result<()> {
    let (cache, size, heuristic) =
        (tempfile::tempdir()?, Size::new(4, 4)?, "pdb:7-8".parse::<TileHeuristic>()?);
    let solver = built(bench, "Building 7-8", || {
        solver(size, cache.path()).with_heuristic(heuristic.clone())
    })?;
    solve_all(bench, "Korf's 100, 7-8 at hand", &solver, &korf(bench)?)?;
    let hardest = answers(bench, "tiles/fifteen-80.tsv", "tiles_blank_first_goal")?;
    solve_all(bench, "The 17 boards of 80 moves, 7-8 at hand", &solver, &hardest).map(drop)
}

fn wall_time(solver: &TileSolver, board: &Board) -> Result<(Report<Direction>, Duration)> {
    let start = Instant::now();
    Ok((solver.solve(board, &budget())?, start.elapsed()))
}

fn threads(bench: &Bench) -> Result<()> {
    let (board, _) = &korf(bench)?[16];
    let solver = TileSolver::new(&NamedGoal::First.board(board.size()))
        .with_heuristic(TileHeuristic::Manhattan);
    solver.prepare(&budget())?;
    let (alone, one) = wall_time(&solver.clone().with_threads(Threads::ONE), board)?;
    let (together, two) = wall_time(&solver.with_threads(TWO_THREADS), board)?;
    ensure(alone.outcome == together.outcome, "the solution on two threads")?;
    let speedup = one.div_duration_f64(two);
    bench.print(
        "Korf's board 17, Manhattan, two threads (wall)",
        two,
        format_args!("{speedup:.2} times one thread"),
    );
    Ok(())
}

fn any_solution(bench: &Bench) -> Result<()> {
    for (side, count) in [(4, 20), (5, 20), (10, 20), (30, 5), (100, 2)] {
        let goal = NamedGoal::Last.board(Size::new(side, side)?);
        let solver = TileSolver::new(&goal).with_optimize(Optimize::Any);
        let (mut moves, mut bounds, mut total) = (0, 0, Duration::ZERO);
        for stream in 0..count {
            let board = Board::scramble(&goal, &mut Rng::new("benchmarks", stream.into()));
            let (report, time) = timed(|| solver.solve(&board, &budget()));
            let report = report?;
            moves += report.solution().ok_or("no solution was constructed")?.cost.get();
            bounds += report.lower_bound().get();
            total += time;
        }
        let remark = format!(
            "{} moves, {:.2} times the lower bound",
            moves / u64::from(count),
            moves as f64 / bounds as f64
        );
        bench.print(&format!("A random {side}x{side} board, any solution"), total / count, remark);
    }
    Ok(())
}

const KORF_FELNER: &str = "tiles/korf-felner50.tsv";

fn twenty_four(bench: &Bench) -> Result<()> {
    let (cache, size) = (tempfile::tempdir()?, Size::new(5, 5)?);
    let solver =
        built(bench, "Building all 24-puzzle tables for 4 GiB", || solver(size, cache.path()))?;
    let boards = answers(bench, KORF_FELNER, "tiles")?;
    let chosen = [25, 32, 38, 40, 44].map(|id| boards[id - 1].clone());
    solve_all(bench, "24-puzzles 25, 32, 38, 40 and 44", &solver, &chosen).map(drop)
}

fn twenty_four_by_ease(bench: &Bench) -> Result<()> {
    let cache = tempfile::tempdir()?;
    let solver = solver(Size::new(5, 5)?, cache.path()).with_threads(TWO_THREADS);
    solver.prepare(&budget())?;
    let boards = answers(bench, KORF_FELNER, "tiles")?;
    let counts = bench.column(KORF_FELNER, "nodes_clausecker_small_zpdb")?;
    let mut by_effort: Vec<_> =
        counts.iter().map(|count| count.parse().unwrap_or(u64::MAX)).zip(boards).collect();
    by_effort.sort_by_key(|&(count, _)| count);
    let easiest: Vec<_> = by_effort.into_iter().take(16).map(|(_, board)| board).collect();
    let start = Instant::now();
    solve_all(bench, "The 16 easiest 24-puzzles, two threads", &solver, &easiest)?;
    bench.print("The same by the clock", start.elapsed(), "");
    Ok(())
}
