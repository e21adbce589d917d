//! Rule sets of other crates, sound and faulty.

use puzzlekit_blocks::{
    Effect, Game, Illegal, Level, Mobility, Puzzle, RuleFaultKind, RuleSet, Rules, Scene, Step,
    Walking, audit_rules,
};
use puzzlekit_grid::{Cell, Direction};
use puzzlekit_search::{Budget, StopReason};

use crate::support::seeded_levels;

/// Plays by the first rules, and makes the promises of the second.
struct Impostor(Rules, Rules);

impl RuleSet for Impostor {
    fn effect(&self, scene: &impl Scene, robot: Cell, step: Step) -> Result<Effect, Illegal> {
        self.0.effect(scene, robot, step)
    }

    fn walking(&self) -> Walking {
        self.1.walking()
    }

    fn mobility(&self) -> Option<Mobility> {
        self.1.mobility()
    }

    fn named(&self) -> Option<Rules> {
        Some(self.1)
    }
}

/// Pushes a box one cell, whatever is there.
struct Reckless;

impl RuleSet for Reckless {
    fn effect(&self, scene: &impl Scene, robot: Cell, step: Step) -> Result<Effect, Illegal> {
        let Step::Push(way) = step else { return Rules::SOKOBAN.effect(scene, robot, step) };
        let from = scene.row(robot, way).next().ok_or(Illegal::NothingToPush)?;
        Ok(Effect::new(from).with_box(from, scene.floor().step(from, way).ok_or(Illegal::Wall)?))
    }
}

#[test]
fn the_named_rules_keep_their_promises() {
    for level in seeded_levels("audits", 48) {
        assert_eq!(audit_rules(&level, &level.rules(), &Budget::unlimited()), Ok(None), "{level}");
    }
}

#[test]
fn an_audit_names_the_promise_that_is_broken() {
    let level: Level = "#########\n#@$$ .. #\n#       #\n#       #\n#########".parse().unwrap();
    for (played, promised, kind) in [
        ("forced-pull-1", "pull-1", RuleFaultKind::Walking),
        ("push-2", "push-1", RuleFaultKind::Mobility),
        ("pushpush-2", "push-2", RuleFaultKind::Mobility),
        ("pullpull-1", "pull-1", RuleFaultKind::Mobility),
        ("push-1", "push-2", RuleFaultKind::Named),
    ] {
        let rules = Impostor(played.parse().unwrap(), promised.parse().unwrap());
        let fault = audit_rules(&level, &rules, &Budget::unlimited()).unwrap();
        assert_eq!(fault.map(|fault| fault.kind), Some(kind), "{played}");
    }
    let short = Budget::unlimited().with_nodes(2);
    assert_eq!(audit_rules(&level, &Rules::PUKOBAN, &short), Err(StopReason::NodeLimit));
}

#[test]
fn an_impossible_effect_is_never_played() {
    let level: Level = "#######\n#@$$..#\n#######".parse().unwrap();
    let (mut game, push) = (Game::with_rules(&level, Reckless), Step::Push(Direction::Right));
    assert_eq!((game.play(push), game.to_level()), (Err(Illegal::FaultyRules), level.clone()));
    let fault = audit_rules(&level, &Reckless, &Budget::unlimited()).unwrap().unwrap();
    assert_eq!((fault.kind, fault.step, fault.level), (RuleFaultKind::Effect, push, level));
}

#[test]
fn rules_see_the_targets() {
    let level: Level = "######\n#@$ .#\n######".parse().unwrap();
    let (game, puzzle) = (Game::new(&level), Puzzle::new(&level));
    for cell in level.shape().cells() {
        let seen = [game.is_target(cell), puzzle.scene(&puzzle.start()).is_target(cell)];
        assert_eq!(seen, [level.is_target(cell); 2]);
    }
}
