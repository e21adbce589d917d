//! Whether ten times the input costs about ten times as much: tile boards and their solutions.

use puzzlekit::search::{Budget, Rng};
use puzzlekit::solvers::tiles::{Optimize, TileSolver};
use puzzlekit::tiles::{Board, NamedGoal, Notation, Size, read_boards};

use crate::Group;
use crate::bench::{Bench, Result, ensure};

pub(crate) const GROUPS: &[Group] = &[("scaling-tiles", scaling)];

fn scrambled(size: Size, stream: usize) -> Board {
    Board::scramble(&NamedGoal::Last.board(size), &mut Rng::new("scaling", stream as u64))
}

fn scaling(bench: &Bench) -> Result<()> {
    let size = Size::new(4, 4)?;
    let read = |text: &String| {
        let entries = read_boards(text.as_bytes(), None);
        ensure(!entries.is_empty() && entries.iter().all(|entry| entry.board.is_ok()), "a board")
    };
    let lines = |count| Ok((0..count).map(|n| format!("{}\n", scrambled(size, n))).collect());
    bench.scale("Reading tiles: boards on a line", 20_000, lines, read)?;
    let rows = |count| Ok((0..count).map(|n| format!("{:#}\n", scrambled(size, n))).collect());
    bench.scale("Reading tiles: boards in rows", 20_000, rows, read)?;
    let large =
        |cells| Ok(format!("{:#}\n\n", scrambled(Size::new(100, cells / 100)?, 0)).repeat(20));
    bench.scale("Reading tiles: cells", 6_000, large, read)?;

    let start = NamedGoal::Last.board(size);
    let moves = |text: &String| {
        let written = Notation::Blank.write(&start, &Notation::Blank.read(&start, text)?)?;
        ensure(written == *text, "the moves")
    };
    bench.scale(
        "Reading and writing tile moves",
        400_000,
        |count| Ok("ULDR".repeat(count / 4)),
        moves,
    )?;

    let solver =
        TileSolver::new(&NamedGoal::Last.board(size)).with_optimize(Optimize::Any).with_effort(0);
    let boards = |count| Ok((0..count).map(|n| scrambled(size, n)).collect::<Vec<_>>());
    let solve =
        |board| Ok(solver.solve(&board, &Budget::unlimited())?.into_solution().map(drop)?);
    bench.scale("Constructing solutions: boards", 200, boards, |all| {
        all.iter().cloned().try_for_each(solve)
    })
}
