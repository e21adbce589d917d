//! Analyses, grades and reasons against the plain rules.

use std::collections::{BTreeMap, BTreeSet};

use puzzlekit_blocks::{AnswerReader, Game, Level, Scene, Step};
use puzzlekit_grid::Cell;
use puzzlekit_search::{Budget, Rng};
use puzzlekit_sokoban::DeadlockKind;
use puzzlekit_solvers::blocks::{Analysis, BlockSolver, Cause, Grade, last_live_step};

use super::support::plain::Plain;
use super::support::seeded_levels;

/// Every position that can be reached, with its steps.
struct Graph<'a>(&'a Level, BTreeMap<Plain, BTreeMap<Step, Plain>>);

impl<'a> Graph<'a> {
    fn new(level: &'a Level) -> Self {
        let (mut edges, mut open) = (BTreeMap::new(), vec![Plain::start(level)]);
        while let Some(position) = open.pop() {
            edges.entry(position).or_insert_with_key(|position| {
                let successors = position.successors(level);
                open.extend(successors.values().cloned());
                successors
            });
        }
        Self(level, edges)
    }

    /// The positions that `start` leads to by the steps that are `allowed`.
    fn closure(
        &self,
        start: &Plain,
        allowed: impl Fn(&Plain, Step, &Plain) -> bool,
    ) -> BTreeSet<Plain> {
        let (mut seen, mut open) = (BTreeSet::from([start.clone()]), vec![start]);
        while let Some(from) = open.pop() {
            open.extend(
                self.1[from]
                    .iter()
                    .filter(|(step, to)| allowed(from, **step, to) && seen.insert((*to).clone()))
                    .map(|(_, to)| to),
            );
        }
        seen
    }

    fn live(&self) -> BTreeSet<&Plain> {
        let mut parents = BTreeMap::<&Plain, Vec<&Plain>>::new();
        self.1.iter().for_each(|(from, steps)| {
            steps.values().for_each(|to| parents.entry(to).or_default().push(from))
        });
        let (mut live, mut open) = (
            BTreeSet::new(),
            Vec::from_iter(self.1.keys().filter(|position| position.is_solved(self.0))),
        );
        while let Some(position) = open.pop() {
            live.insert(position);
            open.extend(parents.remove(position).unwrap_or_default());
        }
        live
    }

    /// The fewest pushes, and how many sequences have them.
    fn best_sequences(&self) -> Option<(u64, u128)> {
        let (mut layer, mut seen) = (BTreeMap::from([(Plain::start(self.0), 1)]), BTreeSet::new());
        for pushes in 0.. {
            let (mut next, mut solved) = (BTreeMap::new(), 0);
            seen.extend(layer.keys().cloned());
            for (position, count) in &layer {
                let walks = self.closure(position, |_, step, _| !step.moves_boxes());
                solved += if walks.iter().any(|end| end.is_solved(self.0)) { *count } else { 0 };
                for (_, to) in walks
                    .iter()
                    .flat_map(|from| &self.1[from])
                    .filter(|(step, to)| step.moves_boxes() && !seen.contains(*to))
                {
                    *next.entry(to.clone()).or_default() += count;
                }
            }
            if solved > 0 || next.is_empty() {
                return (solved > 0).then_some((pushes, solved));
            }
            layer = next;
        }
        None
    }

    /// Whether some solution moves nothing out of, over or into `cell`.
    fn can_spare(&self, cell: Cell) -> bool {
        let passes = |from: &Plain, step: Step, to: &Plain| {
            let filled =
                |position: &Plain, at| at == position.robot || position.boxes.contains_key(&at);
            let line =
                |way| std::iter::successors(Some(cell), move |&at| self.0.floor().step(at, way));
            let has_left = |at| {
                at == from.robot || from.boxes.contains_key(&at) && !to.boxes.contains_key(&at)
            };
            let has_come =
                |at| at == to.robot || to.boxes.contains_key(&at) && !from.boxes.contains_key(&at);
            // What moves in one step is all on one line, between the last cell that it leaves and the first that it reaches.
            (filled(from, cell) || filled(to, cell) || step.moves_boxes())
                && line(step.direction().opposite()).any(has_left)
                && line(step.direction()).any(has_come)
        };
        let start = Plain::start(self.0);
        cell != start.robot
            && self
                .closure(&start, |from, step, to| !passes(from, step, to))
                .iter()
                .any(|end| end.is_solved(self.0))
    }
}

#[test]
fn an_analysis_is_what_plain_search_finds() {
    let (mut idle, mut several) = (0, 0);
    for level in seeded_levels("analysis", 150)
        .filter(|level| level.boxes().len() < 3 || level.interior().len() < 14)
    {
        let (graph, analysis) = (Graph::new(&level), Analysis::of(&level, &Budget::unlimited()));
        let best = graph.best_sequences();
        assert_eq!(
            (analysis.fewest_pushes.zip(analysis.optimal_solutions), analysis.reason.is_some()),
            (best, best.is_none()),
            "{level}"
        );
        assert_eq!(
            analysis.lost_share(),
            Some((graph.1.len() - graph.live().len()) as f64 / graph.1.len() as f64),
            "{level}"
        );
        let spared = best.map(|_| {
            level
                .interior()
                .iter()
                .filter(|&cell| graph.can_spare(cell))
                .partition(|&cell| level.layout().has_box(cell))
        });
        assert_eq!(analysis.idle_boxes.clone().zip(analysis.unneeded_floor), spared, "{level}");
        idle += analysis.idle_boxes.map_or(0, |boxes| boxes.len());
        several += usize::from(analysis.optimal_solutions > Some(1));
    }
    assert!(idle > 10 && several > 5, "{idle} {several}");
}

#[test]
fn what_a_limit_cuts_short_is_left_out() {
    let level = "########\n#      #\n# $$*..#\n#      #\n#@     #\n########".parse().unwrap();
    let full = Analysis::of(&level, &Budget::unlimited());
    let figures = |analysis: &Analysis| {
        let counts = [&analysis.idle_boxes, &analysis.unneeded_floor]
            .map(|cells| cells.as_ref().map(|cells| cells.len() as u64));
        let others = [
            analysis.fewest_pushes,
            analysis.fewest_moves,
            analysis.optimal_solutions.map(|count| count as u64),
            analysis.positions.map(|all| all.lost),
        ];
        [&counts[..], &others].concat()
    };
    for nodes in [0, 3, 30, 300, 3_000] {
        let cut = Analysis::of(&level, &Budget::unlimited().with_nodes(nodes));
        assert!(
            figures(&cut)
                .iter()
                .zip(figures(&full))
                .all(|(cut, full)| cut.is_none() || *cut == full),
            "{nodes}"
        );
        assert_eq!(cut.stopped.is_some(), figures(&cut).contains(&None), "{nodes}");
    }
    assert!(!figures(&full).contains(&None));
}

#[test]
fn an_unsolvable_level_gets_the_simplest_reason() {
    for (text, cause, words) in [
        ("########\n#@$.#.$#\n########", Cause::Stranded, "cell on 5,1"),
        ("######\n#$.@ #\n######", Cause::DeadCell, "box on 1,1"),
        (
            "#######\n#.    #\n## $$ #\n#.#@  #\n#   ###\n#####",
            Cause::UnreachableTarget,
            "target on 1,3",
        ),
        (
            "########\n#@$$ ..#\n########",
            Cause::Deadlock(DeadlockKind::Freeze),
            "boxes on 2,1 and 3,1",
        ),
        ("#######\n#@$.  #\n#######\nRules: pull-1", Cause::NoMove, "box on 2,1"),
        (
            "#########\n#@$ .$ .#\n# #######\n# $.#\n#####\nThin-Walls: 4,1 u\nExit: 1,1",
            Cause::Subset,
            "boxes on 2,1 and 5,1",
        ),
        (
            "######\n#@$. #\n######\nExit: 4,1",
            Cause::Exhaustion(6),
            "no solution among 6 positions",
        ),
    ] {
        let reason = Analysis::of(&text.parse().unwrap(), &Budget::unlimited()).reason.unwrap();
        assert!(reason.cause() == cause && reason.to_string().contains(words), "{text}: {reason}");
    }
}

#[test]
fn a_lost_game_is_known_and_traced_to_its_step() {
    let (budget, mut lost_games) = (&Budget::unlimited(), 0);
    let sokoban =
        ["#######\n#  .  #\n# $$# #\n#@ .  #\n#######", "######\n#.  .#\n# $$ #\n#  @ #\n######"]
            .map(|text| text.parse().unwrap());
    let levels = seeded_levels("grades", 60)
        .filter(|level| level.boxes().len() < 3)
        .chain(sokoban.into_iter().cycle().take(30));
    for (index, level) in levels.enumerate() {
        let (graph, rng, mut game) =
            (Graph::new(&level), &mut Rng::new("play", index as u64), Game::new(&level));
        let (live, mut last_live) = (graph.live(), None);
        for steps in 0..25 {
            let is_live = live.contains(&Plain::new(&level, game.robot(), game.boxes()));
            last_live = if is_live { Some(steps) } else { last_live };
            let attempt = AnswerReader::new().play(&level, &game.plan().to_string()).unwrap();
            assert_ne!(Grade::quick(&attempt, budget).lost, Some(is_live));
            assert_eq!(
                Grade::with_search(&attempt, budget).lost,
                Some(!is_live),
                "{}",
                game.to_level()
            );
            let legal = Vec::from_iter(game.legal_steps());
            legal
                .get(rng.below(legal.len()))
                .into_iter()
                .for_each(|&step| game.play(step).unwrap());
        }
        if BlockSolver::from_game(&game).is_solvable(budget) == Ok(false)
            && game.steps().len() == 25
        {
            assert_eq!(last_live_step(&game, budget), last_live, "{level}");
            lost_games += usize::from(last_live.is_some());
        }
    }
    assert!(lost_games > 15, "{lost_games}");
}
