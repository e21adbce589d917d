//! Every deadlock test, bound, pruning rule and search, against exhaustive search.
//!
//! The environment variable `PUZZLEKIT_LEVELS` sets the number of levels for the ignored test.

mod model;

use std::collections::BTreeMap;
use std::ops::Range;

use puzzlekit_blocks::{Metric, Optimize, Plan};
use puzzlekit_grid::Cell;
use puzzlekit_search::{Budget, Cost, Outcome};

use crate::any::{self, Recipe};
use crate::board::{Board, Distances, Frame, Haul, Hauler, Position, View, Way};
use crate::cache::{Allowance, Map, Set};
use crate::ground::Ground;
use crate::optimal::{Conflicts, Matcher, Method, Probe, Proof, fewest_pushes};
use crate::pi_corral::Boxes;
use crate::tunnel::Tunnels;
use crate::{Deadlocks, Setup, Solver, Technique, Techniques};
use model::Model;

const METRICS: [Metric; 4] =
    [Metric::Pushes, Metric::Moves, Metric::PushesThenMoves, Metric::MovesThenPushes];

/// How often each rule has fired, so that no check passes for want of cases.
type Tally = BTreeMap<String, usize>;

fn count(tally: &mut Tally, rule: &str, fired: bool) {
    if fired {
        *tally.entry(rule.to_owned()).or_default() += 1;
    }
}

struct Case {
    seed: u64,
    model: Model,
    frame: Frame,
    board: Board<2>,
    setup: Setup,
}

impl Case {
    fn new(seed: u64) -> Self {
        let model = Model::new(seed);
        let frame = Frame::new(&model.level).unwrap();
        // Some levels run with caches that overflow all the time.
        let allowance = if seed % 7 == 6 { Allowance(20_000) } else { Allowance::SMALL };
        let setup = Setup::new(Techniques::default(), allowance);
        Self { seed, board: Board::new(&model.level, &frame), model, frame, setup }
    }

    fn cells(boxes: u128) -> impl Iterator<Item = Cell> {
        let rests = std::iter::successors(Some(boxes), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| Cell::new(rest.trailing_zeros()))
    }

    /// Each position once, with its cost.
    fn views(&self, costs: Vec<Cost>) -> Vec<(View<2>, Cost)> {
        let square = |cell| self.frame.square(cell).unwrap();
        let view = |(boxes, robot): model::State| {
            let robot = square(Cell::new(robot as u32));
            self.board.view(&Position { boxes: Self::cells(boxes).map(square).collect(), robot })
        };
        let mut seen = Set::default();
        let arrivals =
            self.model.arrivals().map(|number| (view(self.model.states[number]), costs[number]));
        arrivals.filter(|(view, _)| seen.insert(*view)).collect()
    }

    fn check_public_deadlocks(&self, views: &[(View<2>, Cost)], tally: &mut Tally) {
        let mut deadlocks = Deadlocks::new(&self.model.level).unwrap();
        for (view, cost) in views {
            let boxes: Vec<_> = view.boxes.into_iter().map(|at| self.frame.cell(at)).collect();
            if let Some(found) =
                deadlocks.check(self.frame.cell(view.robot()), boxes.clone()).unwrap()
            {
                assert!(!cost.is_finite(), "{found:?}");
                assert!(
                    !found.boxes.is_empty() && found.boxes.iter().all(|cell| boxes.contains(cell))
                );
                count(tally, &format!("{:?}", found.kind), true);
            }
        }
    }

    /// No live position is called dead, no bound is too high, and a best move is never pruned.
    fn check_positions(&self, way: Way, views: &[(View<2>, Cost)], tally: &mut Tally) {
        let detector = &mut Ground::new(self.board).detector(way, self.setup);
        let untangler = &mut Ground::new(self.board).detector(way, self.setup);
        let (board, costs) = (detector.board, views.iter().copied().collect::<Map<_, _>>());
        assert_eq!(Distances::live_squares(&board, board.goals, board.grid.floor), board.live);
        let (mut matcher, tunnels) =
            (Matcher::default(), Tunnels::new(&board, self.setup.techniques));
        let mut conflicts =
            board.openings().iter().find_map(|start| Conflicts::new(detector, &start.position()));
        for &(view, cost) in views.iter().filter(|(_, cost)| cost.is_finite()) {
            let (pushes, position) = (cost.get() as u32, view.position());
            for shove in board.shoves(&view).iter() {
                let (child, moved) = (board.after(&view, shove), board.target(shove));
                assert_eq!(child, board.view(&board.shoved(view.boxes, shove)));
                let is_dead = detector.is_plainly_dead(&child.position(), moved)
                    || detector.is_dead(&child, Some(moved));
                assert!(!is_dead || costs.get(&child).is_none_or(|cost| !cost.is_finite()));
                count(tally, &format!("dead child of a {way:?}"), is_dead);
                // A detector of its own, since the other would have learnt most tangles as corrals.
                let is_tangled = untangler.has_dead_tangle(&child, moved);
                assert!(!is_tangled || costs.get(&child).is_none_or(|cost| !cost.is_finite()));
                count(tally, &format!("tangle after a {way:?}"), is_tangled);
            }
            assert!(!detector.is_dead(&view, None));
            let distances = detector.distances(&view).unwrap();
            let matching = matcher.cost(&distances, &position).unwrap();
            assert_eq!(Some(matching), Matcher::default().cost(&distances, &position));
            assert!(matching <= pushes && matching % 2 == pushes % 2);
            if let Some(conflicts) = &mut conflicts {
                let meter = &mut Budget::unlimited().start();
                let mut probe = Probe { conflicts, detector, meter, pause: u64::MAX };
                let mut bound = |estimate| probe.bound(&view, estimate).unwrap().unwrap();
                let first = bound(matching);
                assert!(first <= pushes && bound(pushes) <= pushes);
                count(tally, "conflict", first > matching);
            }
            let urgent = detector.shoves(&view, Boxes::All);
            let runs: Vec<_> =
                urgent.iter().filter_map(|shove| tunnels.run(&board, view.boxes, shove)).collect();
            let is_best = |&(haul, length): &(Haul, u32)| {
                costs
                    .get(&board.view(&haul.moved(view.boxes)))
                    .is_some_and(|&rest| rest + length.into() == cost)
            };
            for &(haul, length) in &runs {
                let exact = Matcher::default().cost(&distances, &haul.moved(view.boxes));
                let (low, high) = (matcher.after(haul, length), matcher.at_most_after(haul));
                assert!(exact.is_none_or(|exact| (low.unwrap()..=high).contains(&exact)));
            }
            assert!(pushes == 0 || runs.iter().any(is_best));
            count(tally, "PI-corral", urgent.len() < board.shoves(&view).len());
            count(tally, "tunnel", runs.iter().any(|&(_, length)| length > 1));
        }
    }

    /// The hauls and their clutter, against single shoves and flood fills.
    fn check_hauls(&self, way: Way, view: &View<2>) {
        let board = self.board.facing(way);
        let (mut hauler, mut other) = (Hauler::new(&board), Hauler::new(&board));
        hauler.survey(view);
        for from in view.boxes {
            let (others, mut reached) = (view.boxes.without(from), vec![(*view, 0)]);
            for done in 0.. {
                let Some(&(view, shoves)) = reached.get(done) else { break };
                for shove in board.shoves(&view).of(view.boxes - others).iter() {
                    let next = board.after(&view, shove);
                    if reached.iter().all(|(known, _)| *known != next) {
                        reached.push((next, shoves + 1));
                    }
                }
            }
            let prospects = hauler.hauls(view, from, board.live).0;
            assert_eq!(prospects.len(), reached.len() - 1);
            for prospect in prospects {
                let next = board.view(&prospect.haul.moved(view.boxes));
                assert!(reached.contains(&(next, prospect.shoves)));
                assert_eq!(prospect.clutter, other.survey(&next));
            }
        }
    }

    fn replay(&self, hauls: Vec<Haul>) -> Plan {
        let steps = self.board.steps_of(&self.board.pushes_of(hauls).unwrap()).unwrap();
        self.model.level.verify(&steps.into()).unwrap()
    }

    /// Each search by itself, since together the first would decide every small level.
    fn check_searches(&self, pushes: Cost) {
        for method in Method::ALL {
            let meter = &mut Budget::unlimited().start();
            // Turns of a few nodes make the two ends stop on their bound, not for want of states.
            let turn = if *method == Method::BothWays { 1 } else { self.setup.turn };
            let found = match fewest_pushes(
                &Ground::new(self.board),
                Setup { turn, ..self.setup },
                &[*method],
                Cost::INFINITE,
                meter,
            )
            .unwrap()
            {
                Proof::Best(hauls) => Cost::new(self.replay(hauls).pushes() as u64),
                _ => Cost::INFINITE,
            };
            assert!(found == pushes && meter.lower_bound() <= pushes, "{method:?}");
        }
        let seats = [(0, Some(Recipe::drawn(self.seed)))];
        let answer = any::search_with(
            &Ground::new(self.board),
            self.setup,
            seats,
            &mut Budget::unlimited().start(),
        );
        assert_eq!(answer.unwrap().map(|hauls| self.replay(hauls)).is_some(), pushes.is_finite());
    }

    fn check_solver(&self) {
        let mut solver = Solver::new(&self.model.level).unwrap();
        if let Some(&technique) = Technique::ALL.get(self.seed as usize % 20) {
            solver = solver.without(technique).without(Technique::Backward);
        }
        let metric = METRICS[self.seed as usize / 20 % 4];
        let best = self.model.costs_to_go(metric)[0];
        let solver = solver.with_optimize(metric.into());
        let report = solver.solve(&Budget::unlimited());
        let Some(solution) = report.solution() else {
            return assert!(!best.is_finite() && report.outcome == Outcome::Unsolvable);
        };
        let cost = |steps: &[_]| {
            let plan = self.model.level.verify(&steps.to_vec().into()).unwrap();
            metric.cost_of(&plan)
        };
        assert!(solution.is_optimal() && cost(&solution.actions) == best, "{metric:?}");
        if !self.seed.is_multiple_of(3) {
            return;
        }
        // Whatever a limit cuts short, no more is claimed than is true.
        let budget = Budget::unlimited().with_nodes(self.seed % 200);
        let any = solver.clone().with_optimize(Optimize::Any).solve(&Budget::unlimited());
        let any = any.solution().unwrap().actions.clone();
        let improved = solver.improve(&any.clone().into(), &budget).unwrap();
        assert!(cost(&improved.solution().unwrap().actions) <= cost(&any));
        for report in [improved, solver.solve(&budget)] {
            assert!(report.lower_bound() <= metric.first_count(best));
            assert!(
                report
                    .solution()
                    .is_none_or(|found| !found.is_optimal() || cost(&found.actions) == best)
            );
        }
    }

    fn check(&self, tally: &mut Tally) {
        let to_go = self.views(self.model.costs_to_go(Metric::Pushes));
        self.check_public_deadlocks(&to_go, tally);
        self.check_positions(Way::Push, &to_go, tally);
        let mut from_start = self.views(self.model.costs_from_start(Metric::Pushes));
        from_start.retain(|(view, _)| view.boxes.is_within(self.board.live));
        self.check_positions(Way::Pull, &from_start, tally);
        for (view, _) in to_go.iter().step_by(to_go.len().div_ceil(2)) {
            [Way::Push, Way::Pull].into_iter().for_each(|way| self.check_hauls(way, view));
        }
        self.check_searches(to_go[0].1);
        self.check_solver();
        count(tally, if to_go[0].1.is_finite() { "solvable" } else { "unsolvable" }, true);
    }
}

fn check_levels(seeds: Range<u64>) {
    let mut tally = Tally::new();
    for case in seeds.map(Case::new) {
        let checked =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| case.check(&mut tally)));
        assert!(checked.is_ok(), "level {}:\n{}", case.seed, case.model.level);
    }
    println!("{tally:#?}");
    assert_eq!(tally.len(), 16, "some rule never fired");
}

#[test]
fn nothing_contradicts_exhaustive_search() {
    check_levels(0..300);
}

#[test]
#[ignore = "slow"]
fn nothing_contradicts_exhaustive_search_on_many_levels() {
    let count = std::env::var("PUZZLEKIT_LEVELS").map_or(100_000, |text| text.parse().unwrap());
    check_levels(300..300 + count);
}
