//! Tries at shortening a solution, in windows that are drawn at random. The kinds that pay get more of the nodes.

use std::ops::Range;

use puzzlekit_blocks::Metric;
use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{BestFirst, Cost, CyclicOpenList, Meter, Rng, StopReason, Turn};

use crate::domain::Mode;
use crate::improve::{PushSequence, Window, WindowBound};

// These, and the kinds of window, were tuned on XSokoban.

/// What making a window costs, in nodes.
const SET_UP_NODES: u64 = 30;
/// What a kind of window is let off for a shorter solution, and how many times over it pays for a search that it does not finish.
const REWARD_NODES: u64 = 5_000;
const UNFINISHED_FACTOR: u64 = 3;

/// Which boxes are free, and for what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Freedom {
    /// All that move in the window.
    Exact,
    /// So many, to go anywhere.
    Rearranging(usize),
    /// So many, to make their own pushes at other times.
    Reordering(usize),
}
/// A kind of window, and how it has fared.
#[derive(Clone, Copy, Debug)]
struct Kind {
    freedom: Freedom,
    /// The most pushes.
    length: usize,
    /// The nodes that it is charged with. The kind with the least comes next.
    charge: u64,
}

/// The searches of one improver.
pub(super) struct Windows {
    metric: Metric,
    kinds: Vec<Kind>,
    rng: Rng,
}

fn kinds(metric: Metric) -> Vec<Kind> {
    use Freedom::*;
    let kinds: &[(Freedom, &[usize])] = match metric {
        Metric::Pushes => &[
            (Exact, &[25, 50]),
            (Rearranging(1), &[300, 1000]),
            (Rearranging(2), &[100, 200, 500]),
            (Rearranging(3), &[60, 120, 250]),
            (Rearranging(4), &[60, 120]),
            (Rearranging(6), &[50, 100]),
        ],
        _ => &[
            (Exact, &[8, 15, 30]),
            (Rearranging(1), &[60, 200, 1000]),
            (Rearranging(2), &[30, 100]),
            (Rearranging(3), &[30, 60]),
            (Reordering(1), &[1000]),
            (Reordering(2), &[100, 300]),
            (Reordering(4), &[60, 200]),
            (Reordering(usize::MAX), &[30, 100]),
        ],
    };
    kinds
        .iter()
        .flat_map(|&(freedom, lengths)| {
            lengths.iter().map(move |&length| Kind { freedom, length, charge: 0 })
        })
        .collect()
}

/// A push, the likelier the more that it and the walk to it waste.
fn draw_centre<const W: usize>(
    sequence: &PushSequence<'_, W>,
    metric: Metric,
    rng: &mut Rng,
) -> usize {
    let potentials = sequence.knowledge.tables(Mode::Push).potentials();
    let waste = |index: usize| {
        let pushes =
            potentials.map_or(0, |potentials| potentials.costs.of(sequence.pushes[index]).min(2));
        let walk = if metric == Metric::Pushes { 0 } else { sequence.walks[index].min(16) };
        1 + 12 * pushes as usize + usize::from(walk)
    };
    let mut left = rng.below((0..sequence.pushes.len()).map(waste).sum());
    (0..sequence.pushes.len())
        .find(|&index| left.checked_sub(waste(index)).map(|rest| left = rest).is_none())
        .unwrap_or(0)
}

/// The box that push `centre` moves, and others up to `count` that stand near it then or move at about that time; each where it stands
/// at the start of `range`.
fn draw_boxes<const W: usize>(
    sequence: &PushSequence<'_, W>,
    range: &Range<usize>,
    centre: usize,
    count: usize,
    rng: &mut Rng,
) -> Bitboard<W> {
    let (grid, boxes, own) = (
        sequence.knowledge.floor(),
        sequence.positions[centre].boxes,
        sequence.pushes[centre].from,
    );
    let nearby = Vec::from_iter(grid.layers(own, grid.squares()).flat_map(|layer| layer & boxes));
    // The first push from a square is that of the box which stands there now, and the last onto it that of the box before.
    let later = Vec::from_iter(
        sequence.pushes[centre..range.end]
            .iter()
            .map(|push| push.from)
            .filter(|&at| boxes.contains(at)),
    );
    let earlier = Vec::from_iter(
        sequence.pushes[range.start..centre]
            .iter()
            .rev()
            .map(|push| grid.step(push.from, push.direction))
            .filter(|&at| boxes.contains(at)),
    );
    let mut sources = [nearby, later, earlier].map(Vec::into_iter);
    let mut chosen = Bitboard::of(own);
    while chosen.len() < count && sources.iter().any(|source| source.len() > 0) {
        let next = sources[rng.below(4) % 3].find(|&square| !chosen.contains(square));
        chosen = next.filter(|_| rng.below(4) > 0).map_or(chosen, |square| chosen.with(square));
    }
    for push in sequence.pushes[range.start..centre].iter().rev() {
        let to = grid.step(push.from, push.direction);
        if chosen.contains(to) {
            chosen = chosen.without(to).with(push.from);
        }
    }
    chosen
}

impl Windows {
    pub(super) fn new(metric: Metric, seed: u64) -> Self {
        Self { metric, kinds: kinds(metric), rng: Rng::new("windows", seed) }
    }

    /// The best solution that up to `nodes` find in one window of `sequence`, if that is no worse.
    pub(super) fn search<'k, const W: usize>(
        &mut self,
        sequence: &PushSequence<'k, W>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Option<PushSequence<'k, W>>, StopReason> {
        let (metric, rng, before) = (self.metric, &mut self.rng, meter.stats().expanded);
        let Some(kind) = self.kinds.iter_mut().min_by_key(|kind| kind.charge) else {
            return Ok(None);
        };
        (0..SET_UP_NODES).try_for_each(|_| meter.expand())?;
        let (Kind { freedom, length, .. }, centre) = (*kind, draw_centre(sequence, metric, rng));
        let first = centre
            .saturating_sub(rng.below(length))
            .min(sequence.pushes.len().saturating_sub(length));
        let range = first..sequence.pushes.len().min(first + length);
        let free = match freedom {
            Freedom::Exact => sequence.moved_in(range.clone()).unwrap_or(Bitboard::EMPTY),
            Freedom::Rearranging(count) | Freedom::Reordering(count) => {
                draw_boxes(sequence, &range, centre, count, rng)
            }
        };
        let Some(mut window) = Window::new(sequence, range, free, metric) else { return Ok(None) };
        if let Freedom::Reordering(_) = freedom {
            window = window.reordering();
        }
        let (mut search, mut bound, mut best) =
            (BestFirst::new(CyclicOpenList::new(), [window.start()]), WindowBound::default(), None);
        // A solution that is no shorter, but different, may open the way for a later try.
        search.open_list_mut().prune_at(window.own_cost() + Cost::ONE);
        let end = meter.stats().expanded + nodes;
        let ending = loop {
            match search.advance(
                &window,
                &mut bound,
                end.saturating_sub(meter.stats().expanded),
                meter,
            ) {
                Ok(Turn::Found(goal)) => {
                    let found = search.tree().path_to(&window, goal);
                    search.open_list_mut().prune_at(found.cost);
                    best = Some(found);
                }
                other => break other,
            }
        };
        search.release(meter);
        let spent = meter.stats().expanded - before;
        kind.charge = match &best {
            Some(found) if found.cost < window.own_cost() => {
                kind.charge.saturating_sub(REWARD_NODES)
            }
            _ if ending == Ok(Turn::Paused) => kind.charge + UNFINISHED_FACTOR * spent,
            _ => kind.charge + spent,
        };
        ending?;
        Ok(best.and_then(|found| window.spliced(&found.actions)))
    }
}
