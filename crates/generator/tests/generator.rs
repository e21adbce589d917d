//! What the generator promises: true counts, the settings kept, and the same boards for ever.

#[path = "generator/second_method.rs"]
mod second_method;
mod support;

use std::collections::HashSet;
use std::fmt::Write;

use puzzlekit_blocks::{Game, Level, LevelBuilder};
use puzzlekit_generator::{
    Batch, Distinct, GaveUp, GenerateError, Generated, Settings, SettingsError,
};
use puzzlekit_search::{Budget, CancelToken, StopReason};

fn settings(size: &str, boxes: u32) -> Settings {
    Settings::new(size.parse().unwrap(), boxes)
}

fn boards(settings: Settings, seed: &str, count: u64) -> Vec<Generated> {
    let generator = settings.build().unwrap();
    (1..=count).map(|i| generator.generate(seed, i, &Budget::unlimited()).unwrap()).collect()
}

#[test]
fn boards_agree_with_plain_search() {
    let settled = (0..200).filter(|&index| support::check_mixed_board(100_000 + index, 10_000));
    assert!(settled.count() >= 130);
}

/// Users keep seeds instead of boards. If this fails, the change belongs in a new, named version.
#[test]
fn seeds_give_the_same_boards_for_ever() {
    let plain = [
        settings("7", 4),
        settings("3", 1),
        settings("10x9", 3),
        settings("4x10", 6),
        settings("10", 6).with_effort(0),
        settings("6", 3).with_effort(5),
        settings("5", 2).with_min_pushes(16),
        settings("8", 4).with_max_pushes(12).with_targets_empty(),
    ];
    let variants = support::RULES.map(|name| settings("6x5", 3).with_rules(name.parse().unwrap()));
    let mut text = String::new();
    for settings in plain.into_iter().chain(variants) {
        let board = &boards(settings, "golden é", 2)[1];
        let (changes, positions) = (board.box_changes(), board.positions());
        writeln!(text, "{}{changes} {positions} {}\n", board.level(), board.solution()).unwrap();
    }
    assert_eq!(text, include_str!("golden.txt").replace("\r\n", "\n"));
}

#[test]
fn neighbouring_seeds_share_no_board() {
    let mut seen = Distinct::new();
    for seed in ["", "1", "2", "11", "1 "] {
        assert!(boards(settings("7", 2), seed, 12).iter().all(|board| seen.insert(board.level())));
    }
}

#[test]
fn the_limits_on_pushes_and_targets_are_kept() {
    let wanted = settings("6", 3).with_min_pushes(9).with_max_pushes(11).with_targets_empty();
    for effort in [0, 1] {
        for board in boards(wanted.with_effort(effort), "limits", 15) {
            let level = board.level();
            assert!((9..=11).contains(&board.pushes()));
            assert!(!level.boxes().iter().any(|&cell| level.is_target(cell)));
        }
    }
}

#[test]
fn effort_buys_pushes() {
    let [drawn, usual, high] = [0, 1, 6].map(|effort| {
        let boards = boards(settings("6", 3).with_effort(effort), "effort", 20);
        boards.iter().map(Generated::pushes).sum::<usize>()
    });
    assert!(drawn < usual && usual < high, "{drawn} {usual} {high}");
}

#[test]
fn impossible_requests_are_refused() {
    for size in ["2", "17x5", "5x", "", "7x7x7", "-4", "999999x999999", "99999999999999999999"] {
        assert_eq!(size.parse::<puzzlekit_generator::FloorSize>(), Err(SettingsError::Size));
    }
    let refusal = |settings: Settings| settings.build().unwrap_err().to_string();
    assert!(refusal(settings("7", 0)).contains("1 to 10 boxes"));
    assert!(refusal(settings("7", u32::MAX)).contains("1 to 10 boxes"));
    assert!(refusal(settings("3", 4)).contains("at most 3 boxes"));
    assert!(refusal(settings("7", 2).with_effort(u32::MAX)).contains("effort"));
    assert!(refusal(settings("7", 2).with_max_pushes(0)).contains("at least 1"));
    assert!(refusal(settings("7", 2).with_min_pushes(5).with_max_pushes(4)).contains("at least 5"));
    assert!(refusal(settings("7", 4).with_targets_empty().with_max_pushes(3)).contains("least 4"));
    assert!(refusal(settings("3", 1).with_min_pushes(1000)).contains("more than 81"));
}

#[test]
fn retries_are_bounded() {
    let generator = settings("3", 1).with_min_pushes(10).build().unwrap();
    let error = generator.generate("", 1, &Budget::unlimited()).unwrap_err();
    assert!(matches!(error, GenerateError::NotFound { deepest: 2, .. }), "{error}");
}

#[test]
fn a_budget_stops_the_work_or_changes_nothing() {
    let generator = settings("6", 3).build().unwrap();
    let generate = |budget: Budget| generator.generate("budget", 1, &budget);
    let (board, cancel) = (generate(Budget::unlimited()), CancelToken::new());
    cancel.cancel();
    assert_eq!(
        generate(Budget::unlimited().with_cancel(cancel)),
        Err(StopReason::Cancelled.into())
    );
    assert_eq!(generate(Budget::unlimited().with_memory(999)), Err(StopReason::MemoryLimit.into()));
    let results = (0..60).map(|step| generate(Budget::unlimited().with_nodes(step * 500)));
    let (made, stopped): (Vec<_>, Vec<_>) = results.partition(Result::is_ok);
    assert!(!made.is_empty() && made.iter().all(|result| *result == board));
    assert!(!stopped.is_empty());
    assert!(stopped.iter().all(|result| *result == Err(StopReason::NodeLimit.into())));
}

/// The text of `level` in every orientation, with the robot on every cell that it can walk to.
fn likenesses(level: &Level) -> HashSet<String> {
    let game = Game::new(level);
    let robots = level.interior().iter().filter(|&cell| game.path_to(cell).is_some());
    let pairs =
        robots.flat_map(|robot| level.shape().orientations().map(move |turn| (robot, turn)));
    let texts = pairs.map(|(robot, turn)| {
        let point = |cell| turn.image().point(turn.cell(cell));
        let mut builder = LevelBuilder::new(turn.image());
        for cell in level.interior().iter() {
            builder.floor(point(cell));
        }
        for (&start, &target) in level.boxes().iter().zip(level.targets()) {
            builder.add_box(point(start)).target(point(target));
        }
        builder.robot(point(robot)).build().unwrap().to_string()
    });
    texts.collect()
}

#[test]
fn distinct_drops_exactly_the_likenesses() {
    let (mut distinct, mut seen, mut dropped) = (Distinct::new(), HashSet::new(), 0);
    for size in ["4", "3x4", "4x3"] {
        for board in boards(settings(size, 2).with_effort(0), "likeness", 100) {
            let is_new = !seen.contains(&board.level().to_string());
            assert_eq!(distinct.insert(board.level()), is_new, "{}", board.level());
            seen.extend(likenesses(board.level()));
            dropped += usize::from(!is_new);
        }
    }
    assert!((30..270).contains(&dropped), "{dropped}");
}

#[test]
fn distinct_heeds_exits_thin_walls_and_handles() {
    let (left, right) = ("######\n#@$ .#\n######\n", "######\n#. $@#\n######\n");
    let mut seen = Distinct::new();
    for (keys, mirrored) in [
        ("", ""),
        ("Exit: 1,1", "Exit: 4,1"),
        ("Handles: 2,1 l", "Handles: 3,1 r"),
        ("Handles: 2,1 r", "Handles: 3,1 l"),
    ] {
        assert!(seen.insert(&format!("{left}{keys}").parse().unwrap()), "{keys}");
        assert!(!seen.insert(&format!("{right}{mirrored}").parse().unwrap()), "{keys}");
    }
    let room =
        |wall| format!("#####\n#   #\n#@$.#\n#   #\n#####\nThin-Walls: {wall}").parse().unwrap();
    assert_eq!(
        ["1,1 r", "2,1 r", "2,3 l"].map(|wall| seen.insert(&room(wall))),
        [true, true, false]
    );
}

#[test]
fn a_batch_gives_up_when_there_is_nothing_new_or_nothing_at_all() {
    let (tiny, budget) = (settings("3", 1), Budget::unlimited());
    let mut batch = Batch::new(500).with_distinct(Distinct::new());
    let made = batch.generate(&tiny.build().unwrap(), "", &budget).count() as u64;
    assert_eq!((made + batch.owed(), batch.gave_up()), (500, Some(GaveUp::Repeats)));

    let mut batch = Batch::new(500);
    let tried = batch.generate(&tiny.with_min_pushes(9).build().unwrap(), "", &budget).count();
    assert_eq!((tried, batch.gave_up()), (10, Some(GaveUp::Failures)));
}
