//! The tablebase and the environment, against plain searches and games.

use std::collections::BTreeSet;

use puzzlekit_blocks::{Action, Environment, Game, Level, Metric, Puzzle, StepSpace, Tablebase};
use puzzlekit_search::{Budget, Distances, Rng, StopReason};

use crate::support::seeded_levels;

#[test]
fn the_tablebase_has_the_distance_of_every_position() {
    let (budget, mut live, mut lost) = (&Budget::unlimited(), 0, 0);
    for level in seeded_levels("tablebase", 180) {
        let (table, puzzle) = (Tablebase::new(&level, budget).unwrap(), Puzzle::new(&level));
        let [moves, pushes] = [Metric::Moves, Metric::Pushes]
            .map(|metric| Distances::to_goals(&StepSpace::new(&puzzle, metric), budget).unwrap());
        let reachable = Distances::from_starts(
            &StepSpace::new(&puzzle, Metric::Moves),
            &[puzzle.start()],
            budget,
        )
        .unwrap();
        for (position, _) in reachable.iter().chain(moves.iter()) {
            assert_eq!(
                (table.moves(position), table.pushes(position)),
                (moves.get(position), pushes.get(position)),
                "{level}"
            );
            *if moves.get(position).is_finite() { &mut live } else { &mut lost } += 1;
        }
        if let Some(too_few) = (moves.iter().len() as u64).checked_sub(1) {
            assert_eq!(
                Tablebase::new(&level, &budget.clone().with_nodes(too_few)).err(),
                Some(StopReason::NodeLimit)
            );
        }
    }
    assert!(live > 1000 && lost > 1000, "{live} and {lost}");
}

#[test]
fn an_environment_plays_every_step_of_a_game_and_shows_its_position() {
    let (rng, mut shifts) = (&mut Rng::new("environment", 0), 0);
    for level in seeded_levels("environment", 2000) {
        let Ok(mut environment) = Environment::new(&level) else { continue };
        let (mut game, count) =
            (Game::new(&level), Action::count(level.rules(), level.boxes().len()));
        for _ in 0..40 {
            let playable = (0..count as u32)
                .filter_map(|number| environment.clone().act(Action::from_number(number)));
            assert_eq!(BTreeSet::from_iter(playable), game.legal_steps().collect(), "{level}");

            let action = Action::from_number(rng.below(count) as u32);
            let step = environment.act(action);
            assert_eq!(step, action.step_among(game.legal_steps()));
            step.into_iter().for_each(|step| game.play(step).unwrap());
            shifts += usize::from(step.is_some_and(|step| step.moves_boxes()));

            let position = game.to_level();
            assert_eq!(environment.codes(), position.codes().unwrap());
            assert_eq!(
                level.with_codes(environment.codes(), level.shape().width() as usize).as_ref(),
                Some(&position)
            );
            assert_eq!(
                level.with_position_of(&position.to_string().parse::<Level>().unwrap()),
                Some(position)
            );
        }
    }
    assert!(shifts > 100, "{shifts}");
}
