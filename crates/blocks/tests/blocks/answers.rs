//! Answers as people and models write them.

use puzzlekit_blocks::{AnswerReader, Collection, Game, History, Legend, Level, Plan};
use puzzlekit_grid::bitboard::DIRECTIONS;
use puzzlekit_search::Rng;

use crate::support::seeded_levels;

fn level() -> Level {
    "######\n#@  ##\n# $ .#\n######".parse().unwrap()
}

#[test]
fn a_lenient_reader_takes_words_arrows_and_lists() {
    let reader = AnswerReader::new().lenient();
    for text in [
        "dRR",
        "d2r",
        "down, Right, RIGHT.",
        "↓→→",
        "⬇️ ➡️ ➡️",
        "v>>",
        r#"["down", "R", "r"]"#,
        "['d', 'r', 'r']",
        "Down || Right || Right",
        "down → right → right",
        "d -> r -> r",
        "up, left, down, down, right, right, right",
        "I go up.\n<answer>DRR</answer> Done?",
    ] {
        assert_eq!(
            reader.play(&level(), text).unwrap().solution().unwrap().to_string(),
            "dRR",
            "{text}"
        );
    }
    for (text, fault) in [
        ("down and right", "column 6: \"and\""),
        ("[2, 4, 4]", "column 2: 2 is not an action"),
        ("1. d 2. r", "column 1: 1 is not"),
    ] {
        assert!(reader.play(&level(), text).unwrap_err().to_string().contains(fault), "{text}");
    }
    assert!(AnswerReader::new().play(&level(), "down").is_err());
}

#[test]
fn numbers_are_the_actions_of_the_legend() {
    let played = |legend: Legend, text| {
        let attempt = AnswerReader::new().lenient().with_actions_of(&legend).play(&level(), text);
        attempt.map(|attempt| Plan::from(attempt.legal_steps().to_vec()).to_string()).ok()
    };
    assert_eq!(played(Legend::GYM_SOKOBAN, "[0, 6, 8, 4, 4]").as_deref(), Some("dRR"));
    assert_eq!(played(Legend::RAGEN, "2 4 4").as_deref(), Some("dRR"));
    assert_eq!(played(Legend::JUMANJI, "[2,1,1]").as_deref(), Some("dRR"));
    assert_eq!([played(Legend::RAGEN, "[0]"), played(Legend::JUMANJI, "[4]")], [None, None]);
}

#[test]
fn an_answer_in_a_file_has_its_faults_placed_there() {
    let collection: Collection = "{\"level\": \"6#|#@$ .#|6#\", \"solution\": \"right, then right\"}\n{\"level\": \"6#|#@$ .#|6#\", \"solution\": [4, 4]}".parse().unwrap();
    let ([words, numbers], reader) =
        (collection.entries().first_chunk().unwrap(), AnswerReader::new().lenient());
    let level = words.level().unwrap();
    assert_eq!(
        reader.play_saved(&level, &words.answer_in_words().unwrap()).unwrap_err().place.to_string(),
        "line 1, column 47"
    );
    assert_eq!(
        reader.play_saved(&level, &numbers.saved_games()[0]).unwrap_err().place.to_string(),
        "line 2, column 40"
    );
}

#[test]
fn an_attempt_is_what_a_game_makes_of_its_steps() {
    for (index, level) in seeded_levels("attempts", 200).enumerate() {
        let (rng, mut game, mut first_illegal) =
            (&mut Rng::new("keys", index as u64), Game::new(&level), None);
        let ways = Vec::from_iter((0..12).map(|_| DIRECTIONS[rng.below(4)]));
        for (index, &way) in ways.iter().enumerate() {
            first_illegal = first_illegal.or(game.go(way).is_err().then_some(index));
        }
        let words = Vec::from_iter(ways.iter().map(ToString::to_string)).join(", ");
        let attempt = AnswerReader::new().lenient().play(&level, &words).unwrap();
        assert_eq!((attempt.legal_steps(), attempt.end()), (game.steps(), game.to_level()));
        assert_eq!(
            attempt.first_illegal().and_then(|illegal| illegal.illegal_step()),
            first_illegal
        );

        let written: Plan =
            words.split(", ").map(|word| &word[..1]).collect::<String>().parse().unwrap();
        assert_eq!(
            AnswerReader::new().play(&level, &written.to_string()).unwrap().solution(),
            level.verify(&written)
        );
    }
}

#[test]
fn a_history_undoes_and_redoes_whatever_was_done() {
    for (index, level) in seeded_levels("history", 60).enumerate() {
        let (rng, mut history) =
            (&mut Rng::new("history", index as u64), History::new(Game::new(&level)));
        let (mut plans, mut now) = (vec![Plan::default()], 0);
        for _ in 0..80 {
            match rng.below(7) {
                0 => now -= usize::from(history.undo()),
                1 => now += usize::from(history.redo()),
                choice => {
                    if choice == 2 {
                        history.go_back_to(rng.below(4))
                    } else {
                        _ = history.go(DIRECTIONS[rng.below(4)], None)
                    }
                    if history.game().plan() != plans[now] {
                        now += 1;
                        plans.splice(now.., [history.game().plan()]);
                    }
                }
            }
            assert_eq!(history.game().plan(), plans[now]);
        }
        assert_eq!((0..).take_while(|_| history.undo()).count(), now);
    }
}
