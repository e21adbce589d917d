//! Rules, games and notation.

use puzzlekit_blocks::{
    Game, Illegal, Level, Limit, Plan, PlanErrorKind, ReplayError, Rules, RunLengthError, Step,
};
use puzzlekit_grid::Point;
use puzzlekit_search::Rng;

use crate::support::invariants::check_game;
use crate::support::seeded_levels;

/// A path level with `row` as its only row of floor.
fn corridor(row: &str, keys: &str) -> Level {
    let wall = "#".repeat(row.len() + 2);
    format!("{wall}\n#{row}#\n{wall}\nExit: 1,1\n{keys}").parse().unwrap()
}

fn play(row: &str, keys: &str, plan: &str) -> Result<String, Illegal> {
    let mut game = Game::new(&corridor(row, keys));
    match game.replay(&plan.parse().unwrap()) {
        Ok(()) => Ok(game.to_level().to_string().lines().nth(1).unwrap().replace('#', "")),
        Err(ReplayError::IllegalStep { reason, .. }) => Err(reason),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn games_agree_with_the_plain_rules() {
    let mut rng = Rng::new("games", 0);
    for level in seeded_levels("games", 600) {
        check_game(&level, 25, &mut |bound| rng.below(bound));
    }
}

#[test]
fn each_family_moves_as_defined() {
    for (row, keys, plan, expected) in [
        ("@$$  ", "Rules: push-2", "R", Ok(" @$$ ")),
        ("@$$  ", "Rules: push-1", "R", Err(Illegal::TooManyBoxes(1))),
        ("@$$", "Rules: push-star", "R", Err(Illegal::RowBlocked)),
        ("@$$ ", "Rules: push-2\nThin-Walls: 2,1 r", "R", Err(Illegal::RowBlocked)),
        ("@$$   $ ", "Rules: pushpush-2", "R", Ok(" @  $$$ ")),
        ("$$$@  ", "Rules: pull-2", "R~~", Ok("$ $$@ ")),
        ("$$$@  ", "Rules: pull-2", "R~~~", Err(Illegal::TooManyBoxes(2))),
        (" $@ ", "Rules: pull-2", "R~~", Err(Illegal::NothingToPull)),
        ("$$@ ", "Rules: pull-2\nHandles: 1,1 l", "R~~", Err(Illegal::NoHandle)),
        ("$$@ ", "Rules: forced-pull-2", "R~", Err(Illegal::MustDrag(2))),
        ("$$@ ", "Rules: forced-pull-2\nHandles: 2,1 none", "r", Ok("$$ @")),
        ("$@   $", "Rules: pullpull-1", "R", Ok("   $@$")),
        ("$@   $", "Rules: pullpull-1", "r", Ok("$ @  $")),
        ("$@$ ", "Rules: pukoban", "R", Ok("$ @$")),
        ("$@$ ", "Rules: pukoban", "R~", Err(Illegal::BoxInTheWay)),
        ("@$ ", "Rules: pukoban", "r", Err(Illegal::BoxInTheWay)),
        ("$@ ", "Rules: pukoban", "R", Err(Illegal::NothingToPush)),
        ("$@ ", "", "R~", Err(Illegal::NoPulling)),
        ("@ $ ", "", "Rr", Ok("  @$")),
        ("@ ", "Thin-Walls: 2,1 l", "r", Err(Illegal::ThinWall)),
        ("@ ", "", "a", Err(Illegal::Wall)),
    ] {
        assert_eq!(play(row, keys, plan), expected.map(str::to_owned), "{row:?} {keys:?} {plan}");
    }
}

#[test]
fn verifying_names_the_first_fault() {
    let level: Level = "######\n#@$. #\n######\nExit: 1,1".parse().unwrap();
    let verify =
        |text: &str| level.verify(&text.parse().unwrap()).map_err(|error| error.to_string());
    assert_eq!(verify("rL").unwrap().to_string(), "Rl");
    assert_eq!(
        verify("Ru").unwrap_err(),
        "step 2 (u), with the robot on 2,1, is illegal: a wall is in the way"
    );
    assert!(verify("RR").unwrap_err().ends_with("targets without a box: 1"));
    assert!(verify("R").unwrap_err().ends_with("the robot ends on 2,1, not the exit"));
}

#[test]
fn a_walk_never_drags_a_box() {
    let level: Level = "######\n#$@  #\n#    #\n######\nExit: 4,1".parse().unwrap();
    let exit = level.exit().unwrap();
    let walk = |rules| Game::with_rules(&level, rules).walk_to(exit);
    assert_eq!(walk(Rules::Pull(Limit::ONE)), Some(2));
    assert_eq!(walk(Rules::ForcedPull(Limit::ONE)), Some(4));
    assert_eq!(Game::new(&level).path_to(level.shape().cell(Point::new(1, 1)).unwrap()), None);
    assert_eq!(Game::new(&level).path_to(level.robot()), Some(Vec::<Step>::new()));
}

#[test]
fn rule_names_are_read_in_every_spelling() {
    for (spelling, name) in [
        ("Sokoban", "push-1"),
        ("PUSH-*", "push-star"),
        ("PushPush-2-F", "pushpush-2"),
        ("Pull?-2", "pull-2"),
        ("Pull!-1FW", "forced-pull-1"),
        ("PullPull-3-W", "pullpull-3"),
        ("push-pull", "push-1-pull-1"),
        ("Push-* Pull?-12", "push-star-pull-12"),
    ] {
        assert_eq!(spelling.parse::<Rules>().unwrap().to_string(), name);
        assert_eq!(name.parse::<Rules>(), spelling.parse());
    }
    for (slip, meant) in [
        ("sokobna", "push-1"),
        ("pul-2", "pull-2"),
        ("psuh-2-pull-3", "push-2-pull-3"),
        ("pushpush", "pushpush-1"),
    ] {
        assert_eq!(slip.parse::<Rules>().unwrap_err().suggestion(), meant.parse().ok(), "{slip}");
    }
    for nonsense in ["", "push-0", "chess", "push-99999999999999999999"] {
        assert_eq!(nonsense.parse::<Rules>().unwrap_err().suggestion(), None, "{nonsense}");
    }
}

#[test]
fn plans_are_read_as_people_have_them() {
    let read = |text: &str| text.parse::<Plan>().map(|plan| plan.to_string());
    assert_eq!(read("2(3(dr)R)").unwrap(), "drdrdrRdrdrdrR");
    assert_eq!(read("u 1\r\n0R *2A~~").unwrap(), "uRRRRRRRRRRA~~A~~");
    assert_eq!(read("99999999999999999999()").unwrap(), "");
    let too_long = PlanErrorKind::RunLength(RunLengthError::TooLong(Plan::MAX_STEPS));
    let nested = format!("{}r{}", "(".repeat(5000), ")".repeat(5000));
    for (text, column, kind) in [
        ("rrx", 3, PlanErrorKind::UnknownCharacter('x')),
        ("r~", 2, PlanErrorKind::StrayTilde),
        ("[]U", 1, PlanErrorKind::ReverseMode),
        ("u{r}", 2, PlanErrorKind::Multiban),
        ("r12", 2, PlanErrorKind::RunLength(RunLengthError::DanglingCount)),
        ("0r", 1, PlanErrorKind::RunLength(RunLengthError::ZeroCount)),
        ("r(u", 2, PlanErrorKind::RunLength(RunLengthError::Unbalanced)),
        ("u1000000000000r", 2, too_long.clone()),
        ("9999(9999(9999r))", 6, too_long),
        (&nested, 101, PlanErrorKind::RunLength(RunLengthError::TooDeep)),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!((error.place.column, error.kind), (column, kind), "{text}");
    }
}

#[test]
fn a_carriage_return_alone_ends_a_line_of_a_plan() {
    assert_eq!("\r+\r".parse::<Plan>().unwrap_err().place.to_string(), "line 2, column 1");
}
