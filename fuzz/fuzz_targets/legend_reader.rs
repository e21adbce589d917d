//! Boards in a legend, and answers that are read leniently. The first byte picks the legend.
#![no_main]

use puzzlekit_blocks::{AnswerReader, Collection, Entry, Legend, ParseOptions};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((choice, text)) =
        input.split_at_checked(1).filter(|_| !puzzlekit_fuzz::may_be_huge(input))
    else {
        return;
    };
    let own = text.lines().next().and_then(|first| first.parse().ok());
    let Some(legend) = Legend::PRESETS.get(usize::from(choice.as_bytes()[0]) % 5).cloned().or(own)
    else {
        return;
    };
    let options = ParseOptions::new().with_legend(legend.clone());
    let Ok(collection) = Collection::parse_with(text, &options) else { return };
    for entry in collection.entries() {
        let Ok(level) = entry.level() else { continue };
        assert_eq!(level.to_string().parse().as_ref(), Ok(&level));
        for game in entry.saved_games().iter().chain(&entry.answer_in_words()) {
            let attempt =
                AnswerReader::new().lenient().with_actions_of(&legend).play_saved(&level, game);
            assert!(
                attempt
                    .iter()
                    .flat_map(|attempt| attempt.solution())
                    .all(|plan| level.verify(&plan).is_ok())
            );
        }
        if let Ok(line) = Collection::from_iter([Entry::new(&level)])
            .write_json_lines(legend.name().and(Some(&legend)))
        {
            let options =
                if legend.name().is_some() { options.clone() } else { ParseOptions::new() };
            assert_eq!(
                Collection::parse_with(&line, &options).unwrap().entries()[0]
                    .level()
                    .unwrap()
                    .robot(),
                level.robot()
            );
        }
    }
});
