//! FESS, lazy A*, turns and races, on seeded graphs whose answers a plain search knows.

use puzzlekit_search::portfolio::{
    Appraisal, Candidate, Child, FeatureSpace, Fess, Finding, LazyAStar, LazySpace, Strategy, Turn,
    race, take_turns,
};
use puzzlekit_search::{Budget, Cost, Meter, Outcome, Rng, Solution, StopReason, Threads};

/// Vertex 0 is the goal. Features, ranks, advice and estimates are all noise.
struct Graph {
    edges: Vec<Vec<(usize, u32)>>,
    /// The true cost to the goal, by repeated relaxation.
    distances: Vec<Option<u32>>,
    noise: Rng,
}

impl Graph {
    fn new(seed: u64) -> Self {
        let mut noise = Rng::new("graph", seed);
        let size = 2 + noise.below(150);
        let mut edges = vec![Vec::new(); size];
        for out in &mut edges {
            // Now and then a vertex has more moves than FESS stores at once.
            let degree = if noise.below(40) == 0 { 90 } else { noise.below(3) };
            out.extend((0..degree).map(|_| (noise.below(size), 1 + noise.below(5) as u32)));
        }
        let mut distances = vec![None; size];
        distances[0] = Some(0);
        for vertex in (0..size).flat_map(|_| 1..size) {
            let through = |&(next, cost): &(usize, u32)| distances[next].map(|rest| rest + cost);
            distances[vertex] = edges[vertex].iter().filter_map(through).min();
        }
        Self { edges, distances, noise }
    }

    /// What a path from vertex 1 to the goal costs.
    fn replay(&self, path: &[(usize, usize)]) -> u32 {
        let (end, cost) = path.iter().fold((1, 0), |(at, cost), &(from, edge)| {
            assert_eq!(at, from);
            (self.edges[from][edge].0, cost + self.edges[from][edge].1)
        });
        assert_eq!(end, 0);
        cost
    }
}

impl FeatureSpace for Graph {
    type State = usize;
    type Action = usize;
    type Features = usize;

    fn appraise(&mut self, &vertex: &usize) -> Appraisal<usize> {
        if vertex == 0 { Appraisal::Goal } else { Appraisal::Live(self.noise.below(6)) }
    }

    fn list_actions(&mut self, &vertex: &usize, moves: &mut Vec<Candidate<usize>>) {
        for edge in 0..self.edges[vertex].len() {
            let candidate = Candidate::new(edge, self.noise.next_u64());
            moves.push(if self.noise.below(4) == 0 { candidate.advised() } else { candidate });
        }
    }

    fn play(&mut self, &vertex: &usize, edge: usize) -> usize {
        self.edges[vertex][edge].0
    }
}

impl LazySpace for Graph {
    type State = usize;
    type Action = usize;

    fn examine(
        &mut self,
        &vertex: &usize,
        _: Cost,
        estimate: Cost,
        children: &mut Vec<Child<usize, usize>>,
        _: &mut Meter,
    ) -> Result<Finding, StopReason> {
        let mut guess = |vertex: usize| {
            Cost::new(self.noise.below(self.distances[vertex].unwrap_or(20) as usize + 1) as u64)
        };
        let closer = guess(vertex);
        if closer > estimate {
            return Ok(Finding::Deferred(closer));
        }
        for (edge, &(next, cost)) in self.edges[vertex].iter().enumerate() {
            children
                .push(Child::new(next, edge, cost.into(), guess(next)).with_tie(next as u32 % 3));
        }
        Ok(if vertex == 0 { Finding::Goal } else { Finding::Expanded })
    }
}

fn finish<T>(mut turn: impl FnMut() -> Result<Turn<T>, StopReason>) -> Option<T> {
    loop {
        match turn().unwrap() {
            Turn::Found(found) => return Some(found),
            Turn::Exhausted => return None,
            Turn::Paused => {}
        }
    }
}

#[test]
fn fess_finds_a_path_exactly_when_there_is_one() {
    let mut solved = 0;
    for seed in 0..400 {
        let (mut graph, mut meter) = (Graph::new(seed), Budget::unlimited().start());
        let mut search = Fess::new([1]);
        let end = finish(|| search.advance(&mut graph, 3, &mut meter));
        assert_eq!(end.is_some(), graph.distances[1].is_some(), "seed {seed}");
        if let Some(end) = end {
            graph.replay(&search.path_to(&end).unwrap());
            solved += 1;
        }
    }
    assert!((50..350).contains(&solved));
}

#[test]
fn lazy_a_star_is_optimal_with_inconsistent_estimates() {
    for seed in 0..400 {
        let (mut graph, mut meter) = (Graph::new(seed), Budget::unlimited().start());
        let mut search = LazyAStar::new([1]);
        let end = finish(|| search.advance(&mut graph, 3, &mut meter));
        let cost = end.map(|end| graph.replay(&search.path_to(&end).unwrap()));
        assert_eq!(cost, graph.distances[1], "seed {seed}");
        assert!(cost.is_none_or(|cost| search.lower_bound() == cost.into()));
    }
}

/// An endless binary tree, in which the advice is always to go right.
struct Endless;

impl FeatureSpace for Endless {
    type State = u64;
    type Action = u64;
    type Features = ();

    fn appraise(&mut self, &node: &u64) -> Appraisal<()> {
        if node == (1 << 40) - 1 { Appraisal::Goal } else { Appraisal::Live(()) }
    }

    fn list_actions(&mut self, _: &u64, moves: &mut Vec<Candidate<u64>>) {
        moves.extend([Candidate::new(0, 0), Candidate::new(1, 1).advised()]);
    }

    fn play(&mut self, &node: &u64, side: u64) -> u64 {
        (node % (1 << 60)) * 2 + side
    }
}

#[test]
fn fess_follows_advice_before_rank() {
    let mut meter = Budget::unlimited().with_nodes(40).start();
    assert_eq!(
        Fess::new([1]).advance(&mut Endless, 99, &mut meter),
        Ok(Turn::Found((1 << 40) - 1))
    );
}

#[test]
fn fess_keeps_to_its_limits() {
    let stop =
        |budget: Budget| Fess::new([1 << 41]).advance(&mut Endless, u64::MAX, &mut budget.start());
    assert_eq!(stop(Budget::unlimited().with_nodes(30)), Err(StopReason::NodeLimit));
    assert_eq!(stop(Budget::unlimited().with_memory(2_000)), Err(StopReason::MemoryLimit));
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

/// Counts nodes until it is stopped, unless its lane holds the winning ticket.
fn run_race(threads: Threads, winner: u32, budget: &Budget) -> puzzlekit_search::Report<u32> {
    race(threads, 2, budget, |lane, budget| {
        let mut meter = budget.start();
        meter.raise_lower_bound(Cost::ONE);
        let result = match lane.share(0..2).find(|&ticket| ticket == winner) {
            Some(ticket) => Ok(Outcome::Solved(Solution::new(vec![ticket], Cost::ONE, Cost::ZERO))),
            None => Err(std::iter::repeat_with(|| meter.expand().err()).flatten().next().unwrap()),
        };
        meter.report(result)
    })
}

#[test]
fn a_race_ends_with_its_first_answer_and_shares_its_nodes() {
    for threads in [Threads::ONE, Threads::ALL] {
        let report = run_race(threads, 0, &Budget::unlimited());
        assert_eq!(report.solution().unwrap().actions, [0]);

        let report = run_race(threads, 7, &Budget::unlimited().with_nodes(1_000));
        assert!(
            matches!(report.outcome, Outcome::Stopped(stop) if stop.reason == StopReason::NodeLimit)
        );
        assert_eq!((report.stats.expanded, report.lower_bound()), (1_000, Cost::ONE));
    }
}
