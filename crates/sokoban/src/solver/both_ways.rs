//! BAE* as two searches that take turns, so that each end can have a thread.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use puzzlekit_search::portfolio::Strategy;
use puzzlekit_search::{
    Cost, Domain, HalfSearch, Heuristic, Meter, Pruned, Rendezvous, StopReason, Then, Turn,
};

use super::extensions::OwnTests;
use super::paths::{Played, pushes_to};
use super::shares::{HAS_ALL_METHODS, Method, Shares};
use super::standing::{Contender, End, Standing, Track};
use crate::bound::{MatchingBound, MatchingFromStart};
use crate::deadlock::{Freezes, Probes};
use crate::domain::{BoxDomain, Mode, Position, SingleMoves};
use crate::pruning::PiCorrals;
use crate::storage::CompactPacking;

/// The ends are compared after each turn of the first few, and later after one in so many: a thread then waits for the other's turn to end.
const TURNS_PER_RENDEZVOUS: u32 = 8;

pub(super) type Half<'k, E, const W: usize> =
    HalfSearch<<E as Ends<'k, W>>::Domain, CompactPacking<'k, W>>;

/// The domains and bounds of one kind of search from both ends. Tunnels stay unfolded in them: the ends could pass each other inside one.
pub(super) trait Ends<'k, const W: usize>: Send + Sync + Sized {
    type State: Played<W>;
    type Domain: Domain<State = Self::State, Action = <Self::State as Played<W>>::Action>;
    /// What each end keeps between its turns.
    type Memory: Default + Send;
    const METHOD: Method;
    const TRACK: Track;

    fn starts(&self, standing: &Standing<'k, W>, mode: Mode) -> Vec<Self::State>;

    fn advance(
        &self,
        half: &mut Half<'k, Self, W>,
        memory: &mut Self::Memory,
        standing: &Standing<'k, W>,
        mode: Mode,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<(), StopReason>
    where
        CompactPacking<'k, W>: puzzlekit_search::Packing<Self::State>;
}

/// The packing for a search from both ends. A user's tests may tell mirror images apart.
pub(super) fn packing<'k, const W: usize>(standing: &Standing<'k, W>) -> CompactPacking<'k, W> {
    match HAS_ALL_METHODS && standing.extensions.tests.is_empty() {
        true => CompactPacking::up_to_symmetry(standing.knowledge),
        false => CompactPacking::new(standing.knowledge),
    }
}

struct Shared<E, H> {
    ends: E,
    /// By mode; `None` once one has failed.
    halves: [Mutex<Option<H>>; 2],
    /// By mode, the size of its frontier.
    frontiers: [AtomicUsize; 2],
    rendezvous: Mutex<Rendezvous>,
}

struct OneEnd<'k, E, H, M, const W: usize> {
    shared: Arc<Shared<E, H>>,
    packing: CompactPacking<'k, W>,
    shares: Shares,
    mode: Mode,
    memory: M,
    turns: u32,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn contenders<'s, 'k, E: Ends<'k, W> + 's, const W: usize>(
    ends: E,
    rendezvous: Rendezvous,
    standing: &'s Standing<'k, W>,
    shares: Shares,
) -> [Contender<'s, 'k, W>; 2]
where
    CompactPacking<'k, W>: puzzlekit_search::Packing<E::State>,
    Half<'k, E, W>: Send + 's,
    E::Memory: 's,
{
    let (packing, modes) = (packing(standing), [Mode::Push, Mode::Pull]);
    let halves = modes.map(|mode| {
        Mutex::new(Some(HalfSearch::new(ends.starts(standing, mode), packing.clone())))
    });
    let shared = Arc::new(Shared {
        ends,
        halves,
        frontiers: Default::default(),
        rendezvous: Mutex::new(rendezvous),
    });
    modes.map(|mode| {
        Box::new(OneEnd {
            shared: Arc::clone(&shared),
            packing: packing.clone(),
            shares,
            mode,
            memory: E::Memory::default(),
            turns: 0,
        }) as Contender<W>
    })
}

impl<'k, E: Ends<'k, W>, const W: usize> Strategy<&Standing<'k, W>, End>
    for OneEnd<'k, E, Half<'k, E, W>, E::Memory, W>
where
    CompactPacking<'k, W>: puzzlekit_search::Packing<E::State>,
{
    fn take_turn(
        &mut self,
        standing: &mut &Standing<'k, W>,
        meter: &mut Meter,
    ) -> Result<Turn<End>, StopReason> {
        let Shared { ends, halves, frontiers, rendezvous } = &*self.shared;
        let own_bound = if self.turns == 0 { Cost::ZERO } else { lock(rendezvous).lower_bound() };
        let nodes = self.shares.nodes(standing, E::METHOD, E::TRACK, own_bound);
        let [own, other] = [self.mode, self.mode.opposite()]
            .map(|mode| frontiers[mode as usize].load(Relaxed) as u64 + 1);
        let nodes = (2 * nodes * other / (own + other)).max(nodes.div_ceil(8));
        let mut own = lock(&halves[self.mode as usize]);
        let Some(mut half) = own.take().filter(|_| Arc::strong_count(&self.shared) == 2) else {
            return Ok(Turn::Exhausted);
        };
        ends.advance(&mut half, &mut self.memory, standing, self.mode, nodes, meter)?;
        frontiers[self.mode as usize].store(half.frontier_size(), Relaxed);
        *own = Some(half);
        drop(own);
        self.turns += 1;
        if self.mode == Mode::Push
            || (self.turns > TURNS_PER_RENDEZVOUS
                && !self.turns.is_multiple_of(TURNS_PER_RENDEZVOUS))
        {
            return Ok(standing.turn(E::TRACK));
        }

        let [mut forward, mut backward] = halves.each_ref().map(lock);
        let (Some(forward), Some(backward)) = (&mut *forward, &mut *backward) else {
            return Ok(Turn::Exhausted);
        };
        let mut rendezvous = lock(rendezvous);
        rendezvous.prune_at(standing.upper_bound(E::TRACK));
        if rendezvous.update(forward, backward)? == Turn::Exhausted
            && !rendezvous.lower_bound().is_finite()
        {
            return Ok(Turn::Found(End::Unsolvable));
        }
        if let Some(best) =
            rendezvous.best().filter(|best| best.cost < standing.upper_bound(E::TRACK))
        {
            let mut path = pushes_to(forward.tree(), Mode::Push, best.forward);
            path.extend(pushes_to(backward.tree(), Mode::Pull, best.backward));
            standing.offer_moves(self.packing.unfold(&path))?;
        }
        standing.raise(E::TRACK, rendezvous.lower_bound(), meter);
        Ok(standing.turn(E::TRACK))
    }
}

/// The ends of a search for the fewest pushes, with the matchings as their estimates.
pub(super) struct PushEnds;

impl PushEnds {
    pub(super) fn rendezvous<const W: usize>(standing: &Standing<'_, W>) -> Rendezvous {
        let (pushes, start) = (SingleMoves::pushes(standing.knowledge), standing.knowledge.start());
        Rendezvous::default().with_parity(MatchingBound::on_open_floor().estimate(&pushes, &start))
    }
}

impl<'k, const W: usize> Ends<'k, W> for PushEnds {
    type State = Position<W>;
    type Domain = Pruned<SingleMoves<'k, W>, PiCorrals>;
    type Memory = Probes;
    const METHOD: Method = Method::BothWays;
    const TRACK: Track = Track::FewestPushes;

    fn starts(&self, standing: &Standing<'k, W>, mode: Mode) -> Vec<Position<W>> {
        SingleMoves::new(standing.knowledge, mode).starts()
    }

    fn advance(
        &self,
        half: &mut Half<'k, Self, W>,
        probes: &mut Probes,
        standing: &Standing<'k, W>,
        mode: Mode,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let domain = &Pruned::new(SingleMoves::new(standing.knowledge, mode), PiCorrals);
        let tests = Then(Then(Freezes, probes), OwnTests(standing.extensions));
        let ahead = Then(MatchingBound::on_open_floor(), tests);
        half.advance(
            &mut puzzlekit_search::End { domain, ahead, behind: MatchingFromStart::default() },
            nodes,
            meter,
        )
    }
}
