//! What the parts of the engine are worth, and what they cost.

use puzzlekit::search::{BestFirst, Budget, LazyOpenList, Packing};
use puzzlekit::sokoban::bound::MatchingBound;
use puzzlekit::sokoban::domain::{Position, SingleMoves};
use puzzlekit::sokoban::storage::CompactPacking;
use puzzlekit::sokoban::{Deadlocks, Knowledge, Solver, Technique};
use puzzlekit::solvers::blocks::Optimize;

use super::set::{Set, print};
use crate::bench::{Bench, Result, ensure, timed};

/// What is solved with each technique switched off, in the work that it is for. Limits are in nodes, so the counts repeat.
pub(super) fn techniques(bench: &Bench) -> Result<()> {
    use Technique::*;
    let (xsokoban, microban) = (Set::xsokoban(bench)?, Set::microban(bench)?);
    let mut hard = Set::read(bench, "hard100.xsb", None)?;
    hard.0.drain(..59);
    let runs: [(_, _, _, _, &[_]); 4] = [
        (
            "hard100 from 60, any",
            &hard,
            Optimize::Any,
            60_000,
            &[Greedy, Novelty, LocalNovelty, Probes, Retargeting, Backward],
        ),
        (
            "XSokoban, any",
            &xsokoban,
            Optimize::Any,
            2_000,
            &[Freezes, FrozenWalls, Corrals, Tangles, LearntSets, PiCorrals, PackingPlan, Advisors],
        ),
        (
            "XSokoban, fewest",
            &xsokoban,
            Optimize::Pushes,
            20_000,
            &[Corrals, PiCorrals, Tunnels, Conflicts, GoalRoom, WasteGuided, Windows],
        ),
        (
            "Microban I, moves",
            &microban,
            Optimize::Moves,
            30_000,
            &[Backward, Symmetries, ReturnTrips, WalkDominance, Vicinities],
        ),
    ];
    for (work, set, aim, nodes, techniques) in runs {
        for off in std::iter::once(None).chain(techniques.iter().copied().map(Some)) {
            let name = off.map_or("all on".to_owned(), |off| format!("no {off}"));
            print(
                bench,
                &format!("{work}, {nodes} nodes, {name}"),
                &set.solve(aim, off, Budget::unlimited().with_nodes(nodes))?,
            );
        }
    }
    Ok(())
}

/// The bytes that lazy A* holds for each state, and those of the position itself.
pub(super) fn memory(bench: &Bench) -> Result<()> {
    let set = Set::xsokoban(bench)?;
    for number in [1, 10, 50] {
        let knowledge =
            Knowledge::<8>::new(&set.0.get(number - 1).ok_or("XSokoban has 90 levels")?.0)?;
        let (packing, meter) = (CompactPacking::new(&knowledge), &mut Budget::unlimited().start());
        let own = Packing::<Position<8>>::list(&packing).bytes_each();
        let mut search = BestFirst::with_packing(LazyOpenList::new(), [knowledge.start()], packing);
        let (turn, time) = timed(|| {
            search.advance(
                &SingleMoves::pushes(&knowledge),
                &mut MatchingBound::new(),
                200_000,
                meter,
            )
        });
        turn?;
        let (states, boxes) = (search.tree().ids().len(), knowledge.targets().len());
        let remark = format!(
            "{states} states of {} bytes, {own} for the position",
            meter.held_memory() / states
        );
        bench.print(&format!("XSokoban {number}, {boxes} boxes, lazy A*"), time, remark);
    }
    Ok(())
}

/// A query after every push that can be made along a solution of each level, as a player might.
pub(super) fn deadlocks(bench: &Bench) -> Result<()> {
    let (mut times, mut dead) = (Vec::new(), 0);
    for (level, _) in &Set::xsokoban(bench)?.0 {
        let report = Solver::new(level)?
            .with_optimize(Optimize::Any)
            .solve(&Budget::unlimited().with_nodes(1_000));
        let (mut tests, mut game) = (Deadlocks::new(level)?, puzzlekit::blocks::Game::new(level));
        for &step in report.solution().iter().flat_map(|solution| &solution.actions) {
            for push in Vec::from_iter(game.legal_steps().filter(|step| step.moves_boxes())) {
                game.play(push)?;
                let (found, time) = timed(|| tests.check_game(&game));
                let is_dead = found?.is_some();
                ensure(!is_dead || push != step, "a deadlock on the way to a solution")?;
                dead += usize::from(is_dead);
                times.push(time);
                game.undo();
            }
            game.play(step)?;
        }
    }
    times.sort();
    let (count, median, longest) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    let remark =
        format!("{count} queries, {dead} dead; median {median:.1?}, longest {longest:.1?}");
    bench.print("XSokoban, deadlock queries", times.iter().sum(), remark);
    Ok(())
}
