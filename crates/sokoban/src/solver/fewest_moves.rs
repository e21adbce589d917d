//! The searches that prove a cost which counts moves.

use puzzlekit_blocks::Metric;
use puzzlekit_search::portfolio::Strategy;
use puzzlekit_search::{BestFirst, LazyOpenList, Meter, Pruned, StopReason, Then, Turn};

use super::both_ways::{Ends, Half};
use super::extensions::OwnTests;
use super::paths::pushes_to;
use super::shares::{HAS_ALL_METHODS, Method, Shares};
use super::standing::{End, Standing, Track};
use crate::bound::{ConflictBound, MatchingBound, MatchingFromStart, ReturnTripBound, WalkBound};
use crate::deadlock::{Corrals, Freezes, Patterns, Probes};
use crate::domain::{ExactPosition, Mode, WalkAndPush, Walks};
use crate::pruning::{Tunnels, WalkDominance};
use crate::storage::CompactPacking;
use crate::technique::Technique;

/// Conflicts are searched only after so many nodes, since small levels are done sooner without.
const NODES_WITHOUT_CONFLICTS: u64 = 10_000;

const TRACK: Track = Track::Best;

type Domain<'k, const W: usize> = Pruned<Walks<'k, W>, Option<Tunnels>>;

fn return_trips<const W: usize>(standing: &Standing<'_, W>) -> Option<ReturnTripBound> {
    (HAS_ALL_METHODS && standing.knowledge.uses(Technique::ReturnTrips))
        .then(|| ReturnTripBound::new(standing.knowledge))
}

fn with_walks<E, const W: usize>(
    pushes: E,
    trips: &Option<ReturnTripBound>,
) -> WalkBound<'_, E, W> {
    trips.iter().fold(WalkBound::new(pushes), WalkBound::with_return_trips)
}

/// Lazy A*, forwards.
pub(super) struct Walking<'k, const W: usize> {
    shares: Shares,
    search: BestFirst<Domain<'k, W>, LazyOpenList<WalkAndPush>, CompactPacking<'k, W>>,
    trips: Option<ReturnTripBound>,
    dominance: WalkDominance<W>,
    spent: u64,
}

impl<'k, const W: usize> Walking<'k, W> {
    pub(super) fn new(standing: &Standing<'k, W>, shares: Shares) -> Self {
        let knowledge = standing.knowledge;
        let search = BestFirst::with_packing(
            LazyOpenList::new(),
            [knowledge.exact_start()],
            CompactPacking::new(knowledge),
        );
        Self {
            shares,
            search,
            trips: return_trips(standing),
            dominance: WalkDominance::default(),
            spent: 0,
        }
    }
}

impl<'k, const W: usize> Strategy<&Standing<'k, W>, End> for Walking<'k, W> {
    fn take_turn(
        &mut self,
        standing: &mut &Standing<'k, W>,
        meter: &mut Meter,
    ) -> Result<Turn<End>, StopReason> {
        let (metric, search) = (standing.metric(TRACK), &mut self.search);
        let walks = Pruned::new(Walks::new(standing.knowledge, metric), Some(Tunnels));
        let tests = Then(
            Then(Freezes, Patterns),
            Then(OwnTests(standing.extensions), Corrals::NearLastMove),
        );
        let conflicts = (metric == Metric::PushesThenMoves && self.spent > NODES_WITHOUT_CONFLICTS)
            .then(ConflictBound::new);
        let mut bound = Then(
            &mut self.dominance,
            with_walks(Then(MatchingBound::new(), Then(tests, conflicts)), &self.trips),
        );
        let nodes = self.shares.nodes(standing, Method::Walking, TRACK, search.lower_bound());
        let turn = search.advance(&walks, &mut bound, nodes, meter);
        standing.raise(TRACK, search.lower_bound(), meter);
        match turn? {
            Turn::Found(end) => standing.offer_moves(Some(
                pushes_to(search.tree(), Mode::Push, end)
                    .into_iter()
                    .map(|(_, push)| push)
                    .collect(),
            ))?,
            Turn::Exhausted => {
                return search.confirm_exhausted().map(|()| Turn::Found(End::Unsolvable));
            }
            Turn::Paused => self.spent += nodes,
        }
        Ok(standing.turn(TRACK))
    }
}

/// The ends of a search from both.
pub(super) struct WalkEnds(Option<ReturnTripBound>);

impl WalkEnds {
    pub(super) fn new<const W: usize>(standing: &Standing<'_, W>) -> Self {
        // Return trips to one square tell mirror images apart.
        Self(return_trips(standing).filter(|_| !super::both_ways::packing(standing).folds()))
    }
}

impl<'k, const W: usize> Ends<'k, W> for WalkEnds {
    type State = ExactPosition<W>;
    type Domain = Domain<'k, W>;
    type Memory = (WalkDominance<W>, Probes);
    const METHOD: Method = Method::WalkingBothWays;
    const TRACK: Track = TRACK;

    fn starts(&self, standing: &Standing<'k, W>, mode: Mode) -> Vec<ExactPosition<W>> {
        Walks::in_mode(standing.knowledge, mode, standing.metric(TRACK)).starts()
    }

    fn advance(
        &self,
        half: &mut Half<'k, Self, W>,
        (dominance, probes): &mut Self::Memory,
        standing: &Standing<'k, W>,
        mode: Mode,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let domain =
            &Pruned::new(Walks::in_mode(standing.knowledge, mode, standing.metric(TRACK)), None);
        let tests = Then(Then(Freezes, probes), OwnTests(standing.extensions));
        let ahead =
            Then(dominance, with_walks(Then(MatchingBound::on_open_floor(), tests), &self.0));
        half.advance(
            &mut puzzlekit_search::End {
                domain,
                ahead,
                behind: with_walks(MatchingFromStart::default(), &self.0),
            },
            nodes,
            meter,
        )
    }
}
