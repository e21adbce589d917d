//! The searches that make a board: from the solved room, moves are taken back.

mod beam;
mod layers;
mod rules;

use puzzlekit_grid::bitboard::BitFloor;
use puzzlekit_search::{Meter, StopReason};

use crate::moves::{Moves, Position};
use crate::room::Room;
use crate::{Figure, Settings};
pub(crate) use beam::{Retreat, merit, retreat};
use layers::{Layers, Unit};
use rules::ReverseRules;

/// A room and a start in it. The solution needs `depth` pushes, or moves, from each of the robot's cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate<const W: usize> {
    pub(crate) room: Room<W>,
    pub(crate) start: Position<W>,
    pub(crate) depth: u32,
}

impl<const W: usize> Candidate<W> {
    /// The number of boxes that start on a target.
    pub(crate) fn in_place(self) -> usize {
        (self.start.boxes & self.room.targets).len()
    }
}

/// Searches one room after another in the same memory.
pub(crate) struct BackwardSearch<'a, const W: usize> {
    settings: &'a Settings,
    moves: Moves,
    grid: BitFloor<W>,
    /// Where the search of a room stops.
    positions: usize,
    by_pushes: Layers<W>,
    by_moves: Layers<W>,
}

impl<'a, const W: usize> BackwardSearch<'a, W> {
    pub(crate) fn new(settings: &'a Settings, moves: Moves, positions: u64) -> Self {
        let (grid, positions) = (settings.size.grid(), positions as usize);
        Self {
            settings,
            moves,
            grid,
            positions,
            by_pushes: Layers::default(),
            by_moves: Layers::default(),
        }
    }

    /// The most bytes that searches of `positions` take: a queue and its tables, each just grown.
    pub(crate) fn memory(settings: &Settings, positions: u64) -> usize {
        let lists = if settings.unique { 16 } else { 5 };
        (positions as usize).saturating_mul(lists * size_of::<Position<W>>())
    }

    /// Of the allowed starts that are farthest from the goal, one with the fewest boxes in place.
    pub(crate) fn farthest(
        &mut self,
        room: Room<W>,
        meter: &mut Meter,
    ) -> Result<Option<Candidate<W>>, StopReason> {
        let Self { settings, positions, by_pushes, by_moves, .. } = self;
        let (rules, solved) =
            (ReverseRules { grid: self.grid, floor: room.floor, moves: self.moves }, room.solved());
        if settings.figure == Figure::Pushes || settings.unique {
            let unit = if settings.unique { Unit::CountedPush } else { Unit::Push };
            by_pushes.search(&rules, solved, unit, (settings.max_pushes, *positions), meter)?;
        }
        if settings.figure == Figure::Moves {
            by_moves.search(&rules, solved, Unit::Move, (settings.max_moves, *positions), meter)?;
        }
        let allowed = |&start: &Position<W>| {
            let robot =
                if settings.unique { by_pushes.with_one_solution(start) } else { start.robot };
            room.allowed_start(Position { robot, ..start }, settings)
        };
        let layers = if settings.figure == Figure::Pushes { &*by_pushes } else { &*by_moves };
        Ok(layers.deepest_first().find_map(|(depth, layer)| {
            let candidates =
                layer.iter().filter_map(allowed).map(|start| Candidate { room, start, depth });
            candidates.min_by_key(|candidate| candidate.in_place())
        }))
    }
}

#[cfg(test)]
mod tests {
    use puzzlekit_blocks::{Level, Metric, PushSpace, Puzzle, Rules, StepSpace};
    use puzzlekit_search::{Backward, Bfs, Budget, Reversible, Rng, Search, UniformCost};

    use super::*;
    use crate::proof::Prover;
    use crate::room::RoomSampler;

    #[test]
    fn the_bound_of_a_beam_is_never_above_the_optimum() {
        let names = "push-1 push-2 pushpush-1 pull-1 pull-star forced-pull-1 forced-pull-2 pullpull-2 push-pull";
        let (rng, budget, mut exact, mut loose) =
            (&mut Rng::new("bounds", 0), Budget::unlimited(), 0, 0);
        for name in names.split(' ').cycle().take(180) {
            let settings = Settings::new("6x4".parse().unwrap(), 2 + rng.below(2) as u32)
                .with_rules(name.parse().unwrap());
            // A high minimum makes it take detours.
            let generator = settings.with_min_pushes(1 + 30 * rng.below(2) as u32).build().unwrap();
            let Some(room) =
                RoomSampler::<1>::new(&settings, settings.boxes).draw_with_goal_area(rng)
            else {
                continue;
            };
            let Some(found) =
                retreat(&generator.settings, generator.moves, room, rng, &mut budget.start())
                    .unwrap()
            else {
                continue;
            };

            let text = generator.print(room, found.start, rng).unwrap();
            let proved = Prover::new(&settings, generator.moves, &text)
                .unwrap()
                .follow(&found.path, found.lower_bound)
                .unwrap();
            let puzzle = Puzzle::new(&proved.level);
            let best = UniformCost::new(&StepSpace::new(&puzzle, Metric::Pushes))
                .solve(&puzzle.start(), &budget);
            assert!(u64::from(found.lower_bound) <= best.solution().unwrap().cost.get(), "{text}");
            *(if found.lower_bound as usize == found.path.len() {
                &mut exact
            } else {
                &mut loose
            }) += 1;
        }
        assert!(exact > 40 && loose > 20, "{exact} {loose}");
    }

    /// Forced pulls have no such space; the forward proofs and plain search check them.
    #[test]
    fn the_depth_of_a_room_is_that_of_the_general_rules() {
        let names = "push-1 push-2 pushpush-1 pushpush-3 pull-1 pull-2 pullpull-1 pullpull-2 \
                     push-pull push-2-pull-star";
        let (mut rng, budget, mut compared) = (Rng::new("depths", 0), Budget::unlimited(), 0);
        for name in names.split(' ').cycle().take(120) {
            let (size, rules) = ("5x4".parse().unwrap(), name.parse::<Rules>().unwrap());
            let generator = Settings::new(size, 3).with_rules(rules).build().unwrap();
            let Some(room) = RoomSampler::<1>::new(&generator.settings, 3).draw(&mut rng) else {
                continue;
            };
            let found = BackwardSearch::new(&generator.settings, generator.moves, 1 << 20)
                .farthest(room, &mut budget.start());
            let Some(candidate) = found.unwrap() else { continue };

            let level: Level =
                generator.print(room, candidate.start, &mut rng).unwrap().parse().unwrap();
            let puzzle = Puzzle::new(&level);
            let space = PushSpace::new(&puzzle).unwrap();
            let goals: Vec<_> = space.goal_states().collect();
            let depths = Bfs::new(&Backward::new(&space)).explore(&goals, &budget).depths;
            assert_eq!(candidate.depth as usize, depths.len() - 1, "{level}");
            compared += 1;
        }
        assert!(compared > 80);
    }
}
