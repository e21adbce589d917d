//! From a seed and a number to a proved board.

use std::num::NonZeroU64;

use puzzlekit_blocks::LevelBuilder;
use puzzlekit_grid::Shape;
use puzzlekit_search::{Budget, Meter, Rng, Seed};

use crate::backward::{Retreat, merit, retreat};
use crate::hill_climbing::best_candidates;
use crate::moves::{Moves, Position};
use crate::origin::{Method, origin};
use crate::proof::{Proved, Prover};
use crate::quota::Quota;
use crate::rectangle::MOST_WORDS;
use crate::room::{Room, RoomSampler};
use crate::{Figure, GenerateError, Generated, Settings, SettingsError, Style, room};

/// With more boxes than the first on more cells than the second, breadth-first search ends within a few pushes.
const TOO_LARGE_TO_CLIMB: (u32, u32) = (6, 64);

/// Makes boards of one kind. Get one from [`Settings::build`]; the [crate](crate) has an example.
///
/// It holds no state, so threads and machines can share out the numbers of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generator {
    pub(crate) settings: Settings,
    pub(crate) moves: Moves,
    /// The boards of a ramp.
    pub(crate) ramp: Option<NonZeroU64>,
}

impl Settings {
    /// The generator of such boards.
    ///
    /// # Errors
    /// A value is out of range, or it is plain without a search that there is no such board.
    pub fn build(self) -> Result<Generator, SettingsError> {
        let moves = Moves::of(&self).ok_or(SettingsError::Rules(self.rules))?;
        let (generator, most) =
            (Generator { settings: self, moves, ramp: None }, (self.size.area() - 2) / 2);
        let (least, counts_pushes) =
            (generator.least_possible().max(*self.bounds().start()), self.figure == Figure::Pushes);
        if !Self::BOXES.contains(&self.boxes) {
            Err(SettingsError::Boxes)
        } else if self.boxes > most {
            Err(SettingsError::Crowded {
                width: self.size.width(),
                height: self.size.height(),
                most,
            })
        } else if !Self::EFFORTS.contains(&self.effort) {
            Err(SettingsError::Effort)
        } else if [self.pushes(), self.min_moves..=self.max_moves][usize::from(counts_pushes)]
            != (1..=u32::MAX)
        {
            Err(SettingsError::MixedBounds)
        } else if least > *self.bounds().end() {
            Err(if counts_pushes {
                SettingsError::TooFewPushes
            } else {
                SettingsError::TooFewMoves
            }(least))
        } else if u64::from(least) > self.most_positions() {
            Err(if counts_pushes {
                SettingsError::TooManyPushes
            } else {
                SettingsError::TooManyMoves
            }(self.most_positions()))
        } else {
            Ok(generator)
        }
    }

    /// A shortest solution passes no position twice, and the search of a room has seen them all.
    fn most_positions(self) -> u64 {
        let cells = u64::from(self.size.area());
        let placements = (0..u64::from(self.boxes)).fold(1, |ways, i| ways * (cells - i) / (i + 1));
        let searched = Quota::attempts(&self).map(|quota| quota.room_positions);
        placements.saturating_mul(cells).min(searched.fold(0, u64::max))
    }
}

impl Generator {
    /// Board number `index` of `seed`, as the command line counts them from 1.
    ///
    /// The board depends on nothing else but the settings. `budget` can only stop the work.
    ///
    /// # Errors
    /// The budget ran out, or a bounded number of attempts found no board that meets the settings.
    pub fn generate(
        &self,
        seed: &str,
        index: u64,
        budget: &Budget,
    ) -> Result<Generated, GenerateError> {
        self.redraw(seed, index, 0, budget)
    }

    /// The same board, or for `redraws` above zero another in its place.
    pub(crate) fn redraw(
        &self,
        seed: &str,
        index: u64,
        redraws: u64,
        budget: &Budget,
    ) -> Result<Generated, GenerateError> {
        let (rng, meter) =
            (&mut Seed::new(seed).rng(index ^ redraws.reverse_bits()), &mut budget.start());
        let own = Self { settings: self.settings_of(index), ..*self };
        let proved = match self.settings.size.words() {
            // Each width is a copy of the searches, and a web page has room for only two.
            1 if cfg!(not(target_family = "wasm")) => own.search::<1>(rng, meter),
            ..=2 => own.search::<2>(rng, meter),
            _ => own.search::<MOST_WORDS>(rng, meter),
        }?;
        Ok(Generated { proved, figure: self.settings.figure, index, origin: self.origin(seed) })
    }

    /// What kind of board it makes.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The method that makes these boards.
    pub fn method(&self) -> Method {
        Method::of(&self.settings, self.ramp)
    }

    /// One line with all that it takes to make the boards of `seed` again.
    ///
    /// ```
    /// # let generator = puzzlekit_generator::Settings::new("7".parse()?, 4).build()?;
    /// assert_eq!(
    ///     generator.origin("club"),
    ///     "Seed \"club\", floor 7x7, boxes 4, push-1, effort 1, generator v1",
    /// );
    /// # Ok::<(), puzzlekit_generator::SettingsError>(())
    /// ```
    pub fn origin(&self, seed: &str) -> String {
        origin(&self.settings, self.ramp, seed)
    }

    /// The least figure of any board.
    pub(crate) fn least_possible(&self) -> u32 {
        let to_move = if self.settings.targets_empty { self.settings.boxes } else { 1 };
        to_move.div_ceil(self.moves.longest_row())
    }

    /// The settings of board `index`. Beyond the end of a ramp, it starts again.
    fn settings_of(&self, index: u64) -> Settings {
        let Some(count) = self.ramp else { return self.settings };
        let (least, most) = self.settings.bounds().into_inner();
        let (step, steps) =
            (u128::from(index.saturating_sub(1) % count), u128::from(count.get() - 1).max(1));
        let wanted = least + ((u128::from(most - least) * step + steps / 2) / steps) as u32;
        self.settings.with_bounds(wanted..=wanted)
    }

    fn search<const W: usize>(
        &self,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Proved, GenerateError> {
        let Settings { size, boxes, figure, style, unique, .. } = self.settings;
        let takes_a_bound = !self.settings.is_small()
            && figure == Figure::Pushes
            && style == Style::Open
            && !unique;
        let climbs =
            !takes_a_bound || boxes <= TOO_LARGE_TO_CLIMB.0 || size.area() <= TOO_LARGE_TO_CLIMB.1;
        let mut deepest = 0;
        for quota in Quota::attempts(&self.settings) {
            let exact =
                if climbs { self.by_climbing::<W>(quota, &mut deepest, rng, meter)? } else { None };
            let bounded = if takes_a_bound {
                self.by_beam::<W>(quota, &mut deepest, rng, meter)?
            } else {
                None
            };
            if let Some(best) = bounded
                .into_iter()
                .chain(exact)
                .max_by_key(|board| merit(board.lower_bound, board.solution.pushes()))
            {
                return Ok(best);
            }
        }
        Err(GenerateError::NotFound { figure, deepest })
    }

    /// A board whose optimum is proved. `deepest` rises to that of any candidate.
    fn by_climbing<const W: usize>(
        &self,
        quota: Quota,
        deepest: &mut u32,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Proved>, GenerateError> {
        let mut best: Option<Proved> = None;
        for candidate in best_candidates::<W>(&self.settings, self.moves, quota, rng, meter)? {
            *deepest = candidate.depth.max(*deepest);
            // Where proofs cost more than the rest, a tie is not worth breaking.
            let is_costly = best.as_ref().is_some_and(|b| {
                b.positions > quota.room_positions || self.settings.style == Style::Boxoban
            });
            if is_costly || !self.settings.bounds().contains(&candidate.depth) {
                break;
            }
            let prover = Prover::<W>::new(
                &self.settings,
                self.moves,
                &self.print(candidate.room, candidate.start, rng)?,
            )?;
            let proved = prover.prove(candidate.depth, quota.proof_positions(), meter)?;
            best = proved.into_iter().chain(best).max_by_key(|board| board.box_changes);
        }
        Ok(best)
    }

    /// The best board that a beam finds in some random rooms.
    fn by_beam<const W: usize>(
        &self,
        quota: Quota,
        deepest: &mut u32,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Proved>, GenerateError> {
        let (sampler, mut best) =
            (RoomSampler::<W>::new(&self.settings, self.settings.boxes), None);
        for _ in 0..quota.beam_rooms {
            let Some(room) = sampler.draw_with_goal_area(rng) else { continue };
            let found = retreat(&self.settings, self.moves, room, rng, meter)?;
            best = found.into_iter().chain(best).max_by_key(|found| {
                (
                    found.lower_bound.min(self.settings.min_pushes),
                    merit(found.lower_bound, found.path.len()),
                )
            });
        }
        let Some(Retreat { room, start, path, lower_bound }) = best else { return Ok(None) };
        *deepest = lower_bound.max(*deepest);
        let prover = Prover::<W>::new(&self.settings, self.moves, &self.print(room, start, rng)?)?;
        self.settings
            .bounds()
            .contains(&lower_bound)
            .then(|| prover.follow(&path, lower_bound))
            .transpose()
    }

    /// The level as XSB, with the robot on a random one of its cells.
    pub(crate) fn print<const W: usize>(
        &self,
        room: Room<W>,
        start: Position<W>,
        rng: &mut Rng,
    ) -> Result<String, GenerateError> {
        let size = self.settings.size;
        let shape = Shape::square(size.width() + 2, size.height() + 2);
        let mut builder = LevelBuilder::new(shape.expect("a floor is at most 16x16"));
        let points = |cells| size.points(cells);
        points(room.floor).for_each(|point| _ = builder.floor(point));
        points(room.targets).for_each(|point| _ = builder.target(point));
        points(start.boxes).for_each(|point| _ = builder.add_box(point));
        points(room::pick(start.robot, rng)).for_each(|point| _ = builder.robot(point));
        let level = builder.rules(self.settings.rules).build();
        level.map(|level| level.to_string()).map_err(|error| GenerateError::Disagreement {
            level: String::new(),
            cause: error.to_string(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_number_of_words_changes_no_board() {
        for rules in ["push-2", "pushpush-1", "forced-pull-2", "pullpull-2", "push-pull"] {
            let plain = Settings::new("7x8".parse().unwrap(), 2)
                .with_effort(0)
                .with_rules(rules.parse().unwrap());
            let crowded = Settings::new("5x4".parse().unwrap(), 7).with_max_pushes(5);
            for settings in [plain, plain.with_max_moves(20), plain.with_unique_solution(), crowded]
            {
                let (generator, rng, budget) =
                    (settings.build().unwrap(), Rng::new(rules, 1), Budget::unlimited());
                let narrow = generator.search::<1>(&mut rng.clone(), &mut budget.start()).unwrap();
                assert_eq!(
                    generator.search::<2>(&mut rng.clone(), &mut budget.start()),
                    Ok(narrow.clone())
                );
                assert_eq!(
                    generator.search::<MOST_WORDS>(&mut rng.clone(), &mut budget.start()),
                    Ok(narrow)
                );
            }
        }
    }
}
