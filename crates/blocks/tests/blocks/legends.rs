//! Boards in the symbols of other programs.

use puzzlekit_blocks::{
    CanonicalForm, Collection, Entry, Legend, Level, ParseOptions, ReadError, Rules,
};

use crate::support::seeded_levels;

const LEVEL: &str = "######\n#+$ *#\n# $. #\n######\n";
/// That level as each program gives it.
const DRAWN: [(&str, &str); 12] = [
    ("ragen", "######\n#SX_√#\n#_XO_#\n######"),
    (
        "ragen",
        r##"{"level": [["#","#","#","#","#","#"],["#","S","X","_","√","#"],["#","_","X","O","_","#"],["#","#","#","#","#","#"]]}"##,
    ),
    ("ragen", r#######"["######", "#SX_√#", "#_XO_#", "######"]"#######),
    (
        "reasoning-gym",
        "* - The player\n+ - A wall\n\nHere it is:\n+ + + + + +  \n+ % @ - $ +  \n+ - @ X - +  \n+ + + + + +  \n\n\nSolution:\n",
    ),
    ("gym-sokoban", "[[0,0,0,0,0,0],[0,5,4,1,3,0],[0,1,4,2,1,0],[0,0,0,0,0,0]]"),
    ("gym-sokoban", "[[0 0 0 0 0 0]\n [0 6 4 1 3 0]\n [0 1 4 2 1 0]\n [0 0 0 0 0 0]]"),
    ("gym-sokoban", "000000\r\n054130\r\n014210\r\n000000\r\n"),
    ("gym-sokoban", "0,0,0,0,0,0\n0,5,4,1,3,0\n0,1,4,2,1,0\n0,0,0,0,0,0"),
    (
        "gym-sokoban",
        r#"{"level": 7, "board": [[0.0,0,0,0,0,0],[0,5.0,4,1,3,0],[0,1,4,2,1,0],[0,0,0,0,0,0]]}"#,
    ),
    ("jumanji", "[[1,1,1,1,1,1],[1,5,4,0,6,1],[1,0,4,2,0,1],[1,1,1,1,1,1]]"),
    (
        "jumanji",
        "[[[1,1,1,1,1,1],[1,2,0,0,2,1],[1,0,0,2,0,1],[1,1,1,1,1,1]],\n [[0,0,0,0,0,0],[0,3,4,0,4,0],[0,0,4,0,0,0],[0,0,0,0,0,0]]]",
    ),
    (
        "jumanji",
        "[[[0,1],[0,1],[0,1],[0,1],[0,1],[0,1]],[[0,1],[3,2],[4,0],[0,0],[4,2],[0,1]],[[0,1],[0,0],[4,0],[0,2],[0,0],[0,1]],[[0,1],[0,1],[0,1],[0,1],[0,1],[0,1]]]",
    ),
];

fn read(legend: Option<&str>, text: &str) -> Vec<Result<Level, ReadError>> {
    let options = legend
        .into_iter()
        .fold(ParseOptions::new(), |options, name| options.with_legend(name.parse().unwrap()));
    match Collection::parse_with(text, &options) {
        Ok(collection) => collection.entries().iter().map(Entry::level).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn fault(legend: Option<&str>, text: &str) -> String {
    read(legend, text).remove(0).unwrap_err().to_string()
}

#[test]
fn each_preset_reads_its_programs_boards() {
    for (legend, text) in DRAWN {
        assert_eq!(read(Some(legend), text), [LEVEL.parse()], "{text}");
        assert_eq!(
            read(Some(legend), &format!("{text}\n\n{text}\n")),
            [LEVEL.parse(), LEVEL.parse()],
            "{text}"
        );
    }
    let list = format!("[{0},\n{0}]", DRAWN[9].1);
    assert_eq!(read(Some("jumanji"), &list), [LEVEL.parse(), LEVEL.parse()]);
}

#[test]
fn no_legend_is_guessed_and_the_refusal_names_the_one_that_fits() {
    for (legend, text) in DRAWN {
        let wrong = Legend::PRESETS.iter().map(Legend::name).filter(|&name| name != Some(legend));
        for given in wrong.chain([None]) {
            let message = fault(given, text);
            assert!(
                message.contains(&format!("fits the legend `{legend}`")),
                "{given:?} {text}: {message}"
            );
        }
    }
}

#[test]
fn symbols_of_ones_own_are_read() {
    for (legend, text) in [
        ("O SB*R+", "OOOOOO\nO+B *O\nO BS O\nOOOOOO"),
        ("w,f,t,b,bt,r,rt", "w w w w w w\nw rt b f bt w\nw f b t f w\nw w w w w w"),
        (
            "🧱⬜\u{fe0f}🎯📦✅🤖🤖",
            "🧱🧱🧱🧱🧱🧱\n🧱🤖📦⬜\u{fe0f}✅🧱\n🧱⬜📦🎯⬜🧱\n🧱🧱🧱🧱🧱🧱",
        ),
    ] {
        assert_eq!(read(Some(legend), text), [LEVEL.parse()], "{text}");
    }
    // A space that is no symbol is outside the walls, and still takes up a cell.
    let ragged = "  ###\n###_#\n#PXO#\n#####";
    assert_eq!(read(Some("ragen"), ragged), ["  ###\n### #\n#@$.#\n#####".parse()]);
    for wrong in ["", "gym", "#_OX", "#_OX√PS!", "##OX√PS"] {
        assert!(wrong.parse::<Legend>().is_err(), "{wrong}");
    }
}

#[test]
fn titles_rules_and_solutions_stay_with_their_boards() {
    let text = "; Level 10\n00000\n05420\n00000\nRules: push-2\nSolution: R";
    let options = ParseOptions::new().with_legend(Legend::GYM_SOKOBAN);
    let entry = Collection::parse_with(text, &options).unwrap().into_entries().remove(0);
    assert_eq!((entry.title(), entry.rules()), (Some("Level 10"), Ok("push-2".parse().unwrap())));
    assert!(entry.saved_games()[0].verify(&entry.level().unwrap()).is_ok());
}

#[test]
fn a_fault_has_its_place() {
    for (legend, text, message) in [
        ("ragen", "#####\n#P?O#\n#####", "line 2, column 3: '?' is not in the legend `ragen`"),
        ("ragen", "#####\n#@$.#\n#####", "line 2, column 2: '@' is not in the legend"),
        (
            "reasoning-gym",
            "+ + + + + +\n+ * @ X * +\n+ + + + + +",
            "line 2, column 9: a second robot",
        ),
        (
            "gym-sokoban",
            "[[0, 0, 0, 0, 0],\n [0, 5, 9, 2, 0],\n [0, 0, 0, 0, 0]]",
            "line 2, column 9: '9' is not",
        ),
        (
            "gym-sokoban",
            "[[0, 0, 0],\n [0, null, 0],\n [0, 0, 0]]",
            "line 2, column 6: expected a board",
        ),
        ("gym-sokoban", "[[[[[[[[0]]]]]]]]", "expected a board"),
        ("jumanji", "nothing here", "no board in the legend `jumanji`"),
    ] {
        let found = fault(Some(legend), text);
        assert!(found.contains(message), "{text}: {found}");
    }
    let broken = format!("{0}\n[[0,0,\n{0}", DRAWN[4].1);
    assert_eq!(
        Vec::from_iter(read(Some("gym-sokoban"), &broken).iter().map(Result::is_ok)),
        [true, false, true]
    );
}

#[test]
fn what_is_written_in_a_legend_reads_back() {
    let mut drawn = 0;
    for level in seeded_levels("legends", 400) {
        let collection = Collection::from_iter([Entry::new(&level).with_title("a \"title\"")]);
        assert_eq!(read(None, &collection.write_json_lines(None).unwrap()), [Ok(level.clone())]);
        for name in
            ["gym-sokoban", "ragen", "jumanji", "reasoning-gym", "# .$*@+", "10,11,12,13,14,15,15"]
        {
            let Ok(lines) = collection.write_json_lines(Some(&name.parse().unwrap())) else {
                assert!(
                    !level.clone().with_rules(Rules::SOKOBAN).is_plain_sokoban()
                        || level.to_string().contains("Handles")
                );
                continue;
            };
            let back = read(Some(name), &lines).remove(0).unwrap();
            assert_eq!(
                (back.robot(), back.rules(), CanonicalForm::of(&back)),
                (level.robot(), level.rules(), CanonicalForm::of(&level)),
                "{lines}"
            );
            drawn += 1;
        }
    }
    assert!(drawn > 150, "{drawn}");
}
