//! BAE* with estimates in both directions, paused after every node.

use puzzlekit_search::*;

use crate::graph::Graph;

#[test]
fn the_bound_of_bae_holds_at_every_pause() {
    let mut early_proofs = 0;
    for seed in 0..600 {
        let rng = &mut Rng::new("both ends", seed);
        let graph = Graph::large(rng, [&[1][..], &[0, 1, 2], &[1, 2, 3, 9]][seed as usize % 3]);
        let reversed: Vec<_> =
            graph.edges.iter().map(|edge| (edge.to, edge.from, edge.cost.get())).collect();
        let reversed = Graph::new(graph.size, &reversed, &[1]);
        let optimum = graph.distances(|edge| edge.cost)[1];

        // Distances under lower costs are consistent, and random parts of true ones admissible.
        let guarantee = if seed % 4 == 0 { Guarantee::Admissible } else { Guarantee::Consistent };
        let [to_goal, to_start] = [&graph, &reversed].map(|graph| {
            let relaxed = graph
                .distances(|edge| edge.cost.saturating_sub(Cost::new((edge.from % 3 / 2) as u64)));
            let blur = |cost| {
                if guarantee == Guarantee::Admissible && rng.below(2) == 0 {
                    Cost::ZERO
                } else {
                    cost
                }
            };
            let table: Vec<_> = relaxed.into_iter().map(blur).collect();
            FnHeuristic::new(guarantee, move |&at: &usize| table[at])
        });
        let forward = &mut End { domain: &graph, ahead: Eager::new(&to_goal), behind: &to_start };
        let backward =
            &mut End { domain: &reversed, ahead: Eager::new(&to_start), behind: &to_goal };
        let (mut search, meter) =
            (Bidirectional::new([1], [0], Unpacked), &mut Budget::unlimited().start());
        let cost = loop {
            let turn = search.advance(forward, backward, 1, meter).unwrap();
            assert!(search.lower_bound() <= optimum, "seed {seed}");
            match turn {
                Turn::Found(meeting) => break meeting.cost,
                Turn::Exhausted => break Cost::INFINITE,
                Turn::Paused => {}
            }
        };
        assert_eq!((cost, search.lower_bound()), (optimum, optimum), "seed {seed}");
        early_proofs +=
            usize::from(cost.is_finite() && meter.stats().expanded < graph.size as u64 / 2);

        // With a solution in hand, the ends may leave out whatever cannot beat it, in turns of any order.
        let (known, mut rendezvous) = (optimum + Cost::new(seed % 5), Rendezvous::default());
        let [mut ahead, mut behind] = [1, 0].map(|end| HalfSearch::new([end], Unpacked));
        rendezvous.prune_at(known);
        while rendezvous.update(&mut ahead, &mut behind).unwrap() == Turn::Paused
            && rendezvous.lower_bound() < known
        {
            assert!(rendezvous.lower_bound() <= optimum, "seed {seed}");
            ahead.advance(forward, rng.below(4) as u64, meter).unwrap();
            behind.advance(backward, rng.below(4) as u64, meter).unwrap();
        }
        assert_eq!(rendezvous.lower_bound(), optimum, "seed {seed}");
        assert_eq!(
            rendezvous.best().map_or(known, |best| best.cost.min(known)),
            optimum,
            "seed {seed}"
        );

        let report = BaeStar::new(&graph, &to_goal, |_| &to_start).solve(&1, &Budget::unlimited());
        assert_eq!(report.lower_bound(), optimum, "seed {seed}");
        report.solution().inspect(|solution| graph.assert_replays(&[1], solution));
    }
    assert!(early_proofs > 100, "{early_proofs}");
}
