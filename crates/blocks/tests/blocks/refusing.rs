//! Faulty levels and files.

use puzzlekit_blocks::{
    Collection, Entry, Level, LevelBuilder, LevelErrorKind, PlanErrorKind, ReadErrorKind,
    ReadOptions, Rules,
};
use puzzlekit_grid::{Point, Shape};

const BOARD: &str = "#####\n#@$.#\n#####\n";

#[test]
fn each_fault_is_named_with_its_place_and_spares_the_other_levels() {
    let keyed = |keys: &str| format!("{BOARD}{keys}");
    let nested = format!("{}#{}|#@$.#|5#", "(".repeat(5000), ")".repeat(5000));
    let hexagons = "  # # # #\n # @ $ . #\n  # # # #";
    for (text, (line, column), cause) in [
        ("#####\n# $.#\n#####", (1, 1), "no robot"),
        ("#####\n#   #\n#####", (1, 1), "no robot"),
        ("######\n#@$.@#\n######", (2, 5), "Multiban"),
        ("6#|#@$.+#|6#", (1, 8), "a second robot"),
        ("###\n#@#\n###", (1, 1), "no goal"),
        ("######\n#@$$.#\n######", (1, 1), "2 boxes but 1 target"),
        ("#######\n#@$.#$#\n#######", (2, 6), "unreachable"),
        ("  ## ##\n  #@$.#\n  #####", (1, 5), "not closed in"),
        ("#####\n#@$.\n#####", (2, 5), "not closed in"),
        ("@$.", (1, 1), "not closed in"),
        ("######\n#@$x.#\n######", (2, 4), "'x' is not in the XSB alphabet"),
        ("###x#\n#@$.#\n#####", (1, 4), "'x' is not"),
        ("#########\n#@$.word#\n#########", (2, 5), "'w' is not"),
        ("#####\n#Aox#\n#####", (2, 2), "'A' is not"),
        ("######\n#@$\t.#\n######", (2, 4), "a tab"),
        ("XXXXX\nX@$.X\nXXXXX", (1, 1), "foreign alphabet, with 'X'"),
        ("+++++\n+^@x+\n+++++", (1, 1), "foreign alphabet, with '+'"),
        (hexagons, (1, 3), "Hexoban"),
        (&keyed("Game: Trioban"), (4, 7), "Trioban"),
        ("5#|#@$.#|5(#", (1, 10), "no partner"),
        ("1000000000000#|#@$.#|5#", (1, 1), "larger than the limit"),
        ("999999(999999#|)#@$.#", (1, 1), "larger than the limit"),
        ("999999#|999999(#|)#@$.#", (1, 1), "larger than the limit"),
        (&nested, (1, 101), "nest more than 100"),
        (&keyed("Rules: pussh-2"), (4, 8), "did you mean push-2?"),
        (&keyed("Rules: push-1\nRules: push-2"), (5, 8), "given twice"),
        (&keyed("Exit: 5,1"), (4, 7), "5,1 is outside the board, whose last cell is 4,2"),
        (&keyed("Exit: 1,1,1"), (4, 7), "outside the board"),
        (&keyed("Exit: 99999999999999999999,1"), (4, 7), "outside the board"),
        (&keyed("Exit: 0,0"), (4, 7), "is a wall"),
        (&keyed("Exit: -1,1"), (4, 7), "expected one cell"),
        (&keyed("Thin-Walls: 1,1 r; 1,7 d"), (4, 20), "outside the board"),
        (&keyed("Thin-Walls: 1,1 x"), (4, 13), "expected a cell and a side"),
        (&keyed("Handles: 1,1 l"), (4, 10), "no box on 1,1"),
        (&keyed("Handles: 2,1 l; 2,1 r"), (4, 17), "given twice"),
        (&keyed("Layer:"), (4, 1), "between the rows of two layers"),
        (&keyed("Layer:\n#####\n#    \n#####"), (6, 2), "not closed in"),
    ] {
        let collection: Collection = format!("{text}\n\nNext\n\n{BOARD}").parse().unwrap();
        let [faulty, next] = collection.entries() else { panic!("{text}") };
        let message = faulty.level().unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("line {line}, column {column}: ")),
            "{text}\n{message}"
        );
        assert!(message.contains(cause), "{text}\n{message}");
        assert_eq!((next.title(), next.level()), (Some("Next"), BOARD.parse()));
    }
}

#[test]
fn unreadable_files_are_refused_whole() {
    let entities = "<!DOCTYPE SokobanLevels [<!ENTITY a \"aaaa\"><!ENTITY b \"&a;&a;&a;\">]>\n\
                    <SokobanLevels><Title>&b;</Title></SokobanLevels>";
    let deep = format!("<SokobanLevels>{}", "<a b='/>'>".repeat(100_000));
    let attributes: String = (0..65).map(|number| format!(" a{number}=''")).collect();
    let wide = format!("<SokobanLevels{attributes}/>");
    for (bytes, cause) in [
        (&b""[..], "no level was found"),
        (b"Dear reader,\n\nno boards here.", "no level was found"),
        (b"<SokobanLevels/>", "no level was found"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR and so on, for a good while longer", "not a text file"),
        (b"\n<SokobanLevels>\n<Level></L>", "line 3, column 8: the SLC file is not valid XML"),
        (entities.as_bytes(), "line 2, column 23: the SLC file is not valid XML: unknown entity"),
        (deep.as_bytes(), "nest more than 32"),
        (wide.as_bytes(), "more than 64 attributes"),
    ] {
        let message = Collection::from_bytes(bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let two = format!("{BOARD}\n{BOARD}").parse::<Level>().unwrap_err();
    assert_eq!((two.place.line, two.kind), (5, ReadErrorKind::SeveralLevels(2)));
}

#[test]
fn options_override_rules_and_drop_what_is_unreachable() {
    let entry: Entry = "#########\n#@$.#$.*#\n#########\nRules: misspelt".parse().unwrap();
    let options = ReadOptions::new().with_rules(Rules::PUKOBAN);
    let (whole, pruned) = (
        entry.level_with(options).unwrap(),
        entry.level_with(options.without_unreachable()).unwrap(),
    );
    assert_eq!((whole.boxes().len(), pruned.boxes().len(), pruned.stranded()), (3, 1, None));
    assert_eq!(
        entry.place_of(&whole, whole.stranded().unwrap()).unwrap().to_string(),
        "line 2, column 6"
    );
}

#[test]
fn ports_must_be_on_floor() {
    let message = |ports: &str| {
        let entry: Entry = format!("#####\n# $ #\n#####\nPorts: {ports}").parse().unwrap();
        entry.ports().unwrap_err().to_string()
    };
    assert!(message("A 1,1; B 0,1").starts_with("line 4, column 15: 0,1 is a wall"));
    assert!(message("A 9,1").contains("outside the board"));
    assert!(message("1,1").contains("expected a name and a cell"));
    assert!(message("A 1,1; A 3,1").contains("given twice"));
}

#[test]
fn the_builder_reports_its_first_fault() {
    let kind = |builder: &LevelBuilder| builder.build().unwrap_err().kind;
    let (shape, middle) = (Shape::square(3, 3).unwrap(), Point::new(1, 1));
    assert_eq!(
        kind(LevelBuilder::new(shape).robot(middle).add_box(middle)),
        LevelErrorKind::RobotOnBox
    );
    let outside = Point::new(3, 0);
    assert_eq!(
        kind(LevelBuilder::new(shape).floor(outside)),
        LevelErrorKind::OutsideBoard(outside, shape)
    );
    assert_eq!(
        kind(LevelBuilder::new(Shape::square(9000, 9000).unwrap()).robot(middle)),
        LevelErrorKind::TooLarge
    );
    assert!(matches!(
        kind(&LevelBuilder::new(Shape::triangular(3, 3).unwrap())),
        LevelErrorKind::Lattice
    ));
}

#[test]
fn a_small_file_cannot_stand_for_endless_work() {
    let solved = format!("{BOARD}Solution: 15000000(lr)\n\n").repeat(3);
    let padded = format!("{}\n#@$.#\n{}\n", "#".repeat(5000), "##\n".repeat(4998));
    let text = format!("{solved}5000#|#@$.4995-#|4997(#4998-#|)5000#\n\n{padded}{BOARD}");
    let collection: Collection = text.parse().unwrap();
    let [_, _, third, packed, padded, small] = collection.entries() else { panic!() };
    let error = third.saved_games()[0].plan().unwrap_err();
    assert_eq!((error.place.line, error.kind), (14, PlanErrorKind::FileTooLarge));
    for entry in [packed, padded] {
        assert_eq!(entry.level().unwrap_err().kind, ReadErrorKind::FileTooLarge);
    }
    assert!(third.level().is_ok() && small.level().is_ok());
}
