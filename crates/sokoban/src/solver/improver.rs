//! Shortening the solution in hand: windows for as long as they help, and then ever wider vicinities.

use std::sync::Arc;

use puzzlekit_blocks::Metric;
use puzzlekit_search::portfolio::{Strategy, luby};
use puzzlekit_search::{
    BestFirst, Cost, EagerOpenList, Meter, Pruned, StopReason, Turn, Weight, Zero,
};

use super::shares::{Allowance, Method, Shares};
use super::standing::{Contender, End, Standing, Track};
use super::windows::Windows;
use crate::domain::Walks;
use crate::improve::{PushSequence, Vicinity};

use crate::technique::Technique;

// These were tuned on XSokoban.

/// The vicinities, in the order of their cost. Each lets some boxes stand elsewhere: the first
/// on one of so many nearest squares, the second on one of so many, and so on.
const VICINITIES: &[&[usize]] =
    &[&[4], &[24], &[4, 2], &[usize::MAX], &[10, 4], &[4, 2, 2], &[24, 10], &[10, 4, 2]];
/// The nodes for each push of the solution that windows may spend in vain before the first vicinity. Each adds as many.
const PATIENCE: u64 = 300;
/// The nodes of the shortest search of a window.
const WINDOW_NODES: u64 = 2_000;
/// The searches in a row that get the same nodes.
const TRIES_PER_SIZE: u32 = 64;

type Nearby<'k, const W: usize> = Pruned<Walks<'k, W>, Vicinity>;

struct VicinityRun<'k, const W: usize> {
    domain: Nearby<'k, W>,
    search: BestFirst<Nearby<'k, W>, EagerOpenList<Nearby<'k, W>, Zero>>,
    /// Those of the vicinity itself.
    bytes: usize,
}

/// Which solution an improver takes up, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    /// That of its own track, whenever another search has bettered it.
    OwnTrack,
    /// The newest with the fewest pushes, whenever its windows have run dry.
    FewestPushes,
}

struct Improver<'k, const W: usize> {
    shares: Shares,
    allowance: Allowance,
    track: Track,
    source: Source,
    /// The first of those on a track searches the vicinities, and ends a run that is only for improving.
    number: u64,
    windows: Windows,
    /// What it has taken up, and what it has made of that.
    taken: Option<Arc<PushSequence<'k, W>>>,
    current: Option<PushSequence<'k, W>>,
    /// Since that last became shorter: the windows, the nodes of those since the last vicinity, and the vicinities.
    tries: u32,
    idle_nodes: u64,
    vicinities: usize,
    run: Option<VicinityRun<'k, W>>,
}

impl<'k, const W: usize> Improver<'k, W> {
    fn new(
        standing: &Standing<'k, W>,
        shares: Shares,
        track: Track,
        source: Source,
        number: u64,
    ) -> Self {
        let windows =
            Windows::new(standing.metric(track), number << 2 | (track as u64) << 1 | source as u64);
        Self {
            shares,
            allowance: Allowance::default(),
            track,
            source,
            number,
            windows,
            taken: None,
            current: None,
            tries: 0,
            idle_nodes: 0,
            vicinities: 0,
            run: None,
        }
    }

    fn take_up(&mut self, standing: &Standing<'k, W>, meter: &mut Meter) {
        let metric = standing.metric(self.track);
        let is_wanted =
            |offered: &Arc<PushSequence<W>>| match (self.source, &self.current, &self.taken) {
                (Source::OwnTrack, Some(current), _) => offered.cost(metric) < current.cost(metric),
                (Source::FewestPushes, _, Some(taken)) => {
                    self.vicinities > 0 && offered.pushes.len() < taken.pushes.len()
                }
                _ => true,
            };
        let track = if self.source == Source::OwnTrack { self.track } else { Track::FewestPushes };
        if let Some(offered) = standing.solution(track).filter(is_wanted) {
            self.end_vicinity(meter);
            (self.current, self.taken) = (Some((*offered).clone()), Some(offered));
            (self.tries, self.idle_nodes, self.vicinities) = (0, 0, 0);
        }
    }

    /// Goes on with `found`, unless that is worse.
    fn accept(&mut self, standing: &Standing<'k, W>, found: PushSequence<'k, W>) {
        let metric = standing.metric(self.track);
        let (cost, before) = (
            found.cost(metric),
            self.current.as_ref().map_or(Cost::INFINITE, |current| current.cost(metric)),
        );
        if cost < before {
            (self.tries, self.idle_nodes, self.vicinities) = (0, 0, 0);
            standing.offer(found.clone());
        }
        if cost <= before {
            self.current = Some(found);
        }
    }

    fn end_vicinity(&mut self, meter: &mut Meter) {
        if let Some(VicinityRun { search, bytes, .. }) = self.run.take() {
            search.release(meter);
            meter.release_memory(bytes);
        }
    }

    /// Searches one window, or the vicinity for up to `nodes`.
    fn advance(
        &mut self,
        standing: &Standing<'k, W>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Option<PushSequence<'k, W>>, StopReason> {
        let (knowledge, metric, Some(current)) =
            (standing.knowledge, standing.metric(self.track), &self.current)
        else {
            return Ok(None);
        };
        if let Some(VicinityRun { domain, search, .. }) = &mut self.run {
            let Turn::Found(end) = search.advance(domain, &mut &Zero, nodes, meter)? else {
                return Ok(None);
            };
            let pushes = search.tree().path_to(domain, end).map(|action| action.push).actions;
            self.end_vicinity(meter);
            self.vicinities += 1;
            return Ok(PushSequence::of_moves(knowledge, &pushes));
        }
        let patience = PATIENCE * (current.pushes.len() * (1 + self.vicinities)) as u64;
        if knowledge.uses(Technique::Windows) && self.idle_nodes < patience {
            let (before, nodes) =
                (meter.stats().expanded, WINDOW_NODES * luby(self.tries / TRIES_PER_SIZE));

            let found = self.windows.search(current, nodes, meter)?;
            (self.tries, self.idle_nodes) =
                (self.tries + 1, self.idle_nodes + meter.stats().expanded - before);
            return Ok(found);
        }
        self.idle_nodes = 0;
        let (held, is_due) =
            (meter.held_memory(), self.number == 0 && knowledge.uses(Technique::Vicinities));
        match is_due
            .then(|| Vicinity::new(current, VICINITIES[self.vicinities], meter))
            .transpose()?
            .flatten()
        {
            Some(vicinity) => {
                let metric = if matches!(metric, Metric::Pushes | Metric::PushesThenMoves) {
                    Metric::PushesThenMoves
                } else {
                    Metric::MovesThenPushes
                };
                let search = BestFirst::new(
                    EagerOpenList::a_star(Zero, Weight::ONE),
                    [knowledge.exact_start()],
                );
                self.run = Some(VicinityRun {
                    domain: Pruned::new(Walks::new(knowledge, metric), vicinity),
                    search,
                    bytes: meter.held_memory() - held,
                });
            }
            None => self.vicinities += 1,
        }
        Ok(None)
    }
    fn work(
        &mut self,
        standing: &Standing<'k, W>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let end = meter.stats().expanded + nodes;
        while self.current.is_some()
            && self.vicinities < VICINITIES.len()
            && meter.stats().expanded < end
            && !standing.is_settled(self.track)
        {
            match self.advance(standing, end - meter.stats().expanded, meter) {
                Ok(found) => found.into_iter().for_each(|found| self.accept(standing, found)),
                // A narrower search may yet fit, once the solution has changed.
                Err(StopReason::MemoryLimit) => {
                    self.end_vicinity(meter);
                    self.vicinities += 1;
                }
                Err(limit) => return Err(limit),
            }
        }
        Ok(())
    }
}

impl<'k, const W: usize> Strategy<&Standing<'k, W>, End> for Improver<'k, W> {
    fn take_turn(
        &mut self,
        standing: &mut &Standing<'k, W>,
        meter: &mut Meter,
    ) -> Result<Turn<End>, StopReason> {
        self.take_up(standing, meter);
        let (nodes, mut allowance) = (
            self.shares.nodes(standing, Method::Improving, self.track, Cost::ZERO),
            self.allowance,
        );
        allowance
            .spend(nodes, meter, |nodes, meter| self.work(standing, nodes, meter))
            .transpose()?;
        self.allowance = allowance;
        let is_foremost = (self.shares, self.track, self.source, self.number)
            == (Shares::Improving, Track::Best, Source::OwnTrack, 0);
        Ok(match standing.turn(self.track) {
            Turn::Paused if is_foremost && self.vicinities == VICINITIES.len() => {
                Turn::Found(End::Limit(StopReason::Incomplete))
            }
            turn => turn,
        })
    }
}

/// One for each of `threads`; where moves count, also two that go by way of the fewest pushes.
pub(super) fn improvers<'s, 'k, const W: usize>(
    standing: &'s Standing<'k, W>,
    shares: Shares,
    threads: u64,
) -> Vec<Contender<'s, 'k, W>> {
    let direct = (0..threads).map(|number| (Track::Best, Source::OwnTrack, number));
    let indirect =
        [(Track::FewestPushes, Source::OwnTrack, 1), (Track::Best, Source::FewestPushes, 1)];
    let all = direct
        .chain(indirect.into_iter().filter(|_| standing.metric(Track::Best) != Metric::Pushes));
    all.map(|(track, source, number)| {
        Box::new(Improver::new(standing, shares, track, source, number)) as Contender<W>
    })
    .collect()
}
