//! Writing one shortest solution down, by a rule that leaves nothing to the order of a search.

use puzzlekit_blocks::{Plan, Step};
use puzzlekit_grid::bitboard::{Bitboard, DIRECTIONS};
use puzzlekit_search::Domain;

use super::forward::{BoxMove, ForwardRules};
use crate::moves::Position;

pub(super) struct Route {
    pub(super) plan: Plan,
    pub(super) box_changes: usize,
}

impl Route {
    /// `held` has, for each push, where the box next to the robot starts and ends.
    pub(super) fn new<const W: usize>(
        steps: Vec<Step>,
        held: &[(Bitboard<W>, Bitboard<W>)],
    ) -> Self {
        Self {
            plan: steps.into(),
            box_changes: held.windows(2).filter(|pair| pair[0].1 != pair[1].0).count(),
        }
    }
}

/// The solution that always takes the nearest push that keeps the pushes fewest. `layers` are
/// the positions at each depth; there is none unless the last holds a solved one.
pub(super) fn route<const W: usize>(
    rules: &ForwardRules<W>,
    mut layers: Vec<Vec<Position<W>>>,
) -> Option<Route> {
    keep_shortest_paths(rules, &mut layers);
    follow(rules, layers.get(1..)?, |next, after| leads_into(rules, after, next))
}

/// The solution that goes through `path`, whose positions each have the cells from which the rest can be played.
pub(super) fn route_along<const W: usize>(
    rules: &ForwardRules<W>,
    path: &[Position<W>],
) -> Option<Route> {
    follow(rules, path, |next, after| after.boxes == next.boxes && after.robot.meets(next.robot))
}

/// Whether a single sequence of pushes leads through `layers` to the goal.
pub(super) fn is_only_route<const W: usize>(
    rules: &ForwardRules<W>,
    mut layers: Vec<Vec<Position<W>>>,
) -> bool {
    keep_shortest_paths(rules, &mut layers);
    layers.windows(2).all(|pair| {
        let mut ways = 0;
        for &now in &pair[0] {
            rules.box_moves(now, |box_move| {
                ways += u32::from(leads_into(rules, box_move.after, &pair[1]))
            });
        }
        ways == 1
    })
}

/// For each of `stages` in turn, takes the nearest push whose result `fits` it.
fn follow<const W: usize, S>(
    rules: &ForwardRules<W>,
    stages: &[S],
    fits: impl Fn(&S, Position<W>) -> bool,
) -> Option<Route> {
    let (mut steps, mut held, mut now) = (Vec::new(), Vec::new(), rules.start);
    for stage in stages {
        let rings = rings(rules, now);
        let (distance, box_move) = rings.iter().enumerate().find_map(|(distance, &robot)| {
            Some((
                distance,
                first_move(rules, Position { robot, ..now }, |after| fits(stage, after))?,
            ))
        })?;
        steps.extend(walk(rules, now.boxes, &rings[..distance], box_move.origin)?);
        steps.push(box_move.step);
        held.push(box_move.held);
        now = box_move.after;
    }
    rules.is_goal(&now).then(|| Route::new(steps, &held))
}

/// Thins each layer to the positions from which the later layers lead to the goal, and sorts it.
fn keep_shortest_paths<const W: usize>(rules: &ForwardRules<W>, layers: &mut [Vec<Position<W>>]) {
    let mut next: Option<&[Position<W>]> = None;
    for layer in layers.iter_mut().rev() {
        layer.retain(|now| match next {
            Some(next) => first_move(rules, *now, |after| leads_into(rules, after, next)).is_some(),
            None => rules.is_goal(now),
        });
        layer.sort_unstable();
        next = Some(layer);
    }
}

fn leads_into<const W: usize>(
    rules: &ForwardRules<W>,
    after: Position<W>,
    sorted: &[Position<W>],
) -> bool {
    // The boxes alone rule out most, without a flood fill.
    sorted.binary_search_by_key(&after.boxes, |known| known.boxes).is_ok()
        && sorted.binary_search(&rules.spread(after)).is_ok()
}

pub(super) fn first_move<const W: usize>(
    rules: &ForwardRules<W>,
    now: Position<W>,
    fits: impl Fn(Position<W>) -> bool,
) -> Option<BoxMove<W>> {
    let mut first = None;
    rules.box_moves(now, |box_move| {
        if first.is_none() && fits(box_move.after) {
            first = Some(box_move);
        }
    });
    first
}

/// The cells at each walking distance from the robot.
fn rings<const W: usize>(rules: &ForwardRules<W>, now: Position<W>) -> Vec<Bitboard<W>> {
    let mut reached = now.robot;
    let next = |&ring: &Bitboard<W>| {
        let around = DIRECTIONS
            .iter()
            .fold(Bitboard::EMPTY, |all, &way| all | rules.walk(now.boxes, ring, way));
        let fresh = around - reached;
        reached |= fresh;
        (!fresh.is_empty()).then_some(fresh)
    };
    std::iter::successors(Some(now.robot), next).collect()
}

/// The steps through `rings` to `cell`, which is in the ring after them.
fn walk<const W: usize>(
    rules: &ForwardRules<W>,
    boxes: Bitboard<W>,
    rings: &[Bitboard<W>],
    mut cell: Bitboard<W>,
) -> Option<Vec<Step>> {
    let mut steps = Vec::with_capacity(rings.len());
    for &ring in rings.iter().rev() {
        let way = DIRECTIONS.into_iter().find(|&way| rules.walk(boxes, ring, way).meets(cell))?;
        cell = rules.grid.shift(cell, way.opposite());
        steps.push(Step::Walk(way));
    }
    steps.reverse();
    Some(steps)
}
