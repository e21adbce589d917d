//! Searches that are paused, take turns or race, on seeded graphs whose answers a plain search knows.

use puzzlekit_search::portfolio::{Strategy, race, share_turns, take_turns};
use puzzlekit_search::sample::{Gaps, Pancakes};
use puzzlekit_search::*;

use crate::extremes::Line;
use crate::graph::{Edge, Graph};

/// Admissible, but otherwise all noise: values, first estimates, ranks, preferences and pauses.
struct Noise {
    distances: Vec<Cost>,
    rng: Rng,
}

impl Noise {
    fn guess(&mut self, at: usize) -> Cost {
        Cost::new(self.rng.below(self.distances[at].get().min(20) as usize + 1) as u64)
    }
}

impl Evaluator<Graph> for Noise {
    type Value = Cost;

    fn evaluate(
        &mut self,
        _: &Graph,
        node: Node<'_, Graph>,
        _: &mut Meter,
    ) -> Result<Evaluation<Cost>, StopReason> {
        Ok(match self.rng.below(8) {
            0 => Evaluation::Unfinished,
            1 if !self.distances[*node.state].is_finite() => Evaluation::Dead,
            _ => Evaluation::Live(self.guess(*node.state)),
        })
    }

    fn promise(&self) -> Guarantee {
        Guarantee::Admissible
    }

    fn rate(
        &mut self,
        _: &Graph,
        _: Node<'_, Graph>,
        candidate: Candidate<Edge>,
    ) -> Option<Candidate<Edge>> {
        // The same for each listing, as FESS may list a state's actions again.
        let to = candidate.action.to;
        let mut rated = candidate.with_estimate(self.guess(to)).with_rank(to as u64 * 700 % 1900);
        rated.is_preferred = to.is_multiple_of(4);
        Some(rated)
    }
}

/// The cost of the solution that `open` leads to in turns of three nodes, and the optimum.
fn in_turns(seed: u64, open: impl OpenList<Graph, Value = Cost>) -> (Cost, Cost) {
    let mut rng = Rng::new("graph", seed);
    let graph = Graph::large(&mut rng, &[0, 1, 2, 3, 5]);
    let mut noise = Noise { distances: graph.distances(|edge| edge.cost), rng };
    let (mut search, meter) = (BestFirst::new(open, [1]), &mut Budget::unlimited().start());
    loop {
        let turn = search.advance(&graph, &mut noise, 3, meter).unwrap();
        assert!(search.lower_bound() <= noise.distances[1], "seed {seed}");
        let cost = match turn {
            Turn::Paused => continue,
            Turn::Exhausted => search.confirm_exhausted().map(|()| Cost::INFINITE).unwrap(),
            Turn::Found(goal) => {
                let solution = search.tree().path_to(&graph, goal);
                graph.assert_replays(&[1], &solution);
                solution.cost
            }
        };
        search.release(meter);
        assert_eq!(meter.held_memory(), 0);
        return (cost, noise.distances[1]);
    }
}

#[test]
fn every_open_list_keeps_its_promise_through_pauses() {
    let mut solved = 0;
    for seed in 0..400 {
        let (cost, optimum) = in_turns(seed, FeatureOpenList::new());
        assert_eq!(cost.is_finite(), optimum.is_finite(), "seed {seed}");
        assert_eq!(in_turns(seed, LazyOpenList::new()).0, optimum, "seed {seed}");
        assert_eq!(
            in_turns(seed, EagerOpenList::a_star(Zero, Weight::ONE)).0,
            optimum,
            "seed {seed}"
        );
        solved += usize::from(cost.is_finite());
    }
    assert!((50..350).contains(&solved));
}

/// An endless binary tree, in which going right is ranked last but preferred.
struct Endless;

impl Domain for Endless {
    type State = u64;
    type Action = u64;

    fn actions(&self, _: &u64) -> impl Iterator<Item = u64> {
        0..2
    }
    fn apply(&self, node: &mut u64, side: u64) {
        *node = (*node % (1 << 60)) * 2 + side;
    }
    fn is_goal(&self, &node: &u64) -> bool {
        node == (1 << 40) - 1
    }
}

impl Evaluator<Self> for Endless {
    type Value = ();

    fn evaluate(
        &mut self,
        _: &Self,
        _: Node<'_, Self>,
        _: &mut Meter,
    ) -> Result<Evaluation<()>, StopReason> {
        Ok(Evaluation::Live(()))
    }
    fn rate(
        &mut self,
        _: &Self,
        _: Node<'_, Self>,
        candidate: Candidate<u64>,
    ) -> Option<Candidate<u64>> {
        let mut rated = candidate.with_rank(candidate.action);
        rated.is_preferred = candidate.action == 1;
        Some(rated)
    }
}

#[test]
fn fess_follows_preferences_before_ranks() {
    let report = Fess::new(&Endless, Endless).solve(&1, &Budget::unlimited().with_nodes(40));
    assert_eq!(report.into_solution().unwrap().actions, [1; 39]);
}

#[test]
fn a_search_that_starts_again_is_as_a_new_one() {
    let open = || EagerOpenList::a_star(Gaps, Weight::ONE);
    let run = |search: &mut BestFirst<Pancakes<6>, _>| {
        let meter = &mut Budget::unlimited().start();
        let Ok(Turn::Found(goal)) = search.advance(&Pancakes, &mut &Zero, u64::MAX, meter) else {
            panic!()
        };
        (search.tree().path_to(&Pancakes, goal), search.lower_bound(), meter.stats().generated)
    };
    let mut reused = BestFirst::new(open(), []);
    for stack in (0..720).map(|rank| Pancakes.unrank(rank)) {
        reused.restart(stack);
        assert_eq!(run(&mut reused), run(&mut BestFirst::new(open(), [stack])));
    }
}

#[test]
fn a_strategy_out_of_memory_leaves_its_memory_to_the_others() {
    let hoard = |each: usize, turns: u32| -> Box<dyn Strategy<(), usize>> {
        let mut taken = 0;
        Box::new(move |(): &mut (), meter: &mut Meter| {
            meter.claim_memory(each)?;
            taken += 1;
            Ok(if taken == turns { Turn::Found(each) } else { Turn::Paused })
        })
    };
    let run = |all| take_turns(all, &mut (), &mut Budget::unlimited().with_memory(100).start());
    assert_eq!(run(vec![hoard(30, 9), hoard(10, 9)]), Ok(10));
    assert_eq!(run(vec![hoard(30, 9), hoard(20, 9)]), Err(StopReason::MemoryLimit));
    assert_eq!(run(Vec::new()), Err(StopReason::Incomplete));
}

#[test]
fn a_race_proves_only_what_is_true() {
    for seed in 0..300 {
        let rng = &mut Rng::new("races", seed);
        let graph = Graph::large(rng, &[1, 2, 9]);
        let (distances, starts) = (graph.distances(|edge| edge.cost), [1, rng.below(graph.size)]);
        let optimum = distances[starts[0]].min(distances[starts[1]]);
        let wild = FnHeuristic::new(Guarantee::None, |&at: &usize| {
            if at % 5 == 1 { Cost::INFINITE } else { Cost::ZERO }
        });
        let (greedy, uniform, bfs) =
            (Greedy::new(&graph, &wild), UniformCost::new(&graph), Bfs::new(&graph));
        for threads in [Threads::ONE, Threads::ALL] {
            let report = race(threads, &[&greedy, &uniform, &bfs], &starts, &Budget::unlimited());
            assert!(report.lower_bound() <= optimum, "seed {seed}");
            assert_eq!(report.outcome == Outcome::Unsolvable, !optimum.is_finite(), "seed {seed}");
            report.solution().inspect(|solution| graph.assert_replays(&starts, solution));
        }
    }
}

#[test]
fn a_race_ends_with_its_first_answer_and_shares_its_nodes() {
    let stack = [11, 5, 2, 9, 7, 0, 3, 10, 6, 1, 8, 4];
    let (slow, quick) = (IdaStar::new(&Pancakes, &Zero), AStar::new(&Pancakes, &Gaps));
    let line = Line { end: 1 << 40, step_cost: Cost::ONE };
    for threads in [Threads::ONE, Threads::ALL] {
        let report = race(threads, &[&slow, &quick], &[stack], &Budget::unlimited());
        assert!(report.into_solution().unwrap().is_optimal());

        let report = race(
            threads,
            &[&Bfs::new(&line), &Bfs::new(&line)],
            &[0],
            &Budget::unlimited().with_nodes(5_000),
        );
        assert!(
            matches!(report.outcome, Outcome::Stopped(stop) if stop.reason == StopReason::NodeLimit)
        );
        assert_eq!(report.stats.expanded, 5_000);
    }
}

#[test]
fn cyclic_search_finds_ever_better_solutions_down_to_the_optimum() {
    let mut improved = 0;
    for seed in 0..300 {
        let mut rng = Rng::new("graph", seed);
        let graph = Graph::large(&mut rng, &[0, 1, 2, 3, 5]);
        let mut noise = Noise { distances: graph.distances(|edge| edge.cost), rng };
        let mut search = BestFirst::new(CyclicOpenList::new().with_penalty(seed as u16 % 9), [1]);
        let (meter, mut costs) = (&mut Budget::unlimited().start(), vec![Cost::INFINITE]);
        loop {
            match search.advance(&graph, &mut noise, 3, meter).unwrap() {
                Turn::Found(goal) => costs.push(search.tree().path_to(&graph, goal).cost),
                Turn::Paused => continue,
                Turn::Exhausted => break,
            }
            search.open_list_mut().prune_at(costs[costs.len() - 1]);
        }
        assert!(
            costs.is_sorted_by(|a, b| a > b) && costs.ends_with(&[noise.distances[1]]),
            "seed {seed}"
        );
        assert!(search.confirm_exhausted().is_err());
        improved += usize::from(costs.len() > 2);
    }
    assert!(improved > 10, "{improved}");
}

#[test]
fn shared_turns_keep_to_the_budget_and_pass_on_the_memory_of_those_that_fail() {
    let grow = |bytes: usize, turns: u32| -> Box<dyn Strategy<(), u32> + Send> {
        let mut taken = 0;
        Box::new(move |(): &mut (), meter: &mut Meter| {
            (0..10).try_for_each(|_| meter.expand())?;
            meter.claim_memory(bytes)?;
            taken += 1;
            Ok(if taken == turns { Turn::Found(turns) } else { Turn::Paused })
        })
    };
    for threads in [1, 2, 3].map(Threads::at_most) {
        let run = |budget: Budget, strategies| {
            let meter = &mut budget.start();
            (share_turns(threads, strategies, (), meter), meter.stats())
        };
        let (ending, stats) =
            run(Budget::unlimited().with_nodes(5_005), vec![grow(0, 0), grow(0, 0), grow(0, 0)]);
        assert!(
            ending == Err(StopReason::NodeLimit) && stats.expanded <= 5_005,
            "{ending:?} {stats:?}"
        );
        let (ending, stats) =
            run(Budget::unlimited().with_memory(100_000), vec![grow(9_000, 0), grow(7_000, 0)]);
        assert!(
            ending == Err(StopReason::MemoryLimit)
                && (50_000..=100_000).contains(&stats.peak_memory),
            "{stats:?}"
        );
        let (ending, _) =
            run(Budget::unlimited().with_memory(100_000), vec![grow(40_000, 0), grow(1, 90_000)]);
        assert_eq!(ending, Ok(90_000));
    }
}
