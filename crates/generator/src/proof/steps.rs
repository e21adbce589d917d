//! The forward search for the fewest moves. The robot's cells at one depth go together, as a set.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use puzzlekit_blocks::Step;
use puzzlekit_grid::bitboard::{Bitboard, DIRECTIONS};
use puzzlekit_search::{Domain, Meter, StopReason};

use super::forward::ForwardRules;
use super::route::{Route, first_move};
use crate::moves::Position;

/// The positions at each depth, up to the first that holds a solved one, or else up to `most_moves`.
pub(super) fn layers<const W: usize>(
    rules: &ForwardRules<W>,
    most_moves: u32,
    meter: &mut Meter,
) -> Result<Vec<Vec<Position<W>>>, StopReason> {
    let mut known =
        HashMap::<_, _, FixedState>::from_iter([(rules.start.boxes, rules.start.robot)]);
    let mut layers = vec![vec![rules.start]];
    for moves_left in (0..most_moves).rev() {
        let (last, mut next) = (&layers[layers.len() - 1], Vec::new());
        if last.iter().any(|position| rules.is_goal(position)) {
            break;
        }
        for &now in last {
            meter.expand()?;
            let mut reach = |Position { boxes, robot }| {
                if rules.may_finish(boxes, moves_left) {
                    let cells = known.entry(boxes).or_insert(Bitboard::EMPTY);
                    next.extend(
                        Some(Position { boxes, robot: robot - *cells })
                            .filter(|new| !new.robot.is_empty()),
                    );
                    *cells |= robot;
                }
            };
            let robot = DIRECTIONS
                .into_iter()
                .fold(Bitboard::EMPTY, |all, way| all | rules.walk(now.boxes, now.robot, way));
            reach(Position { robot, ..now });
            rules.box_moves(now, |box_move| reach(box_move.after));
        }
        // For the layer and the table, each just grown.
        meter.claim_memory(4 * size_of_val(&next[..]))?;
        layers.push(next);
    }
    Ok(layers)
}

/// A way through `layers`, from the first solved position of the last one back to the start.
pub(super) fn route<const W: usize>(
    rules: &ForwardRules<W>,
    layers: &[Vec<Position<W>>],
) -> Option<Route> {
    let (last, earlier) = layers.split_last()?;
    let (mut now, mut steps, mut held) =
        (*last.iter().find(|position| rules.is_goal(position))?, Vec::new(), Vec::new());
    for layer in earlier.iter().rev() {
        let by_walking = |before: &Position<W>| {
            let way = DIRECTIONS.into_iter().find(|&way| {
                before.boxes == now.boxes
                    && rules.walk(now.boxes, before.robot, way).meets(now.robot)
            })?;
            Some((now.boxes, rules.grid.shift(now.robot, way.opposite()), Step::Walk(way), None))
        };
        let by_pushing = |before: &Position<W>| {
            let push = first_move(rules, *before, |after| after == now)?;
            Some((before.boxes, push.origin, push.step, Some(push.held)))
        };
        let (boxes, robot, step, moved) =
            layer.iter().find_map(by_walking).or_else(|| layer.iter().find_map(by_pushing))?;
        now = Position { boxes, robot };
        steps.push(step);
        held.extend(moved);
    }
    steps.reverse();
    held.reverse();
    Some(Route::new(steps, &held))
}
