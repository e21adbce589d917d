//! Every format shows the board that it was given, and keeps users' text as text.

use puzzlekit_blocks::{Game, Level};
use puzzlekit_grid::Direction::{Down, Right};
use puzzlekit_render::{Card, Colors, Paper, Picture, Sheet, Stepper};
use roxmltree::Document;

const LAYERED: &str = "#######\n#@ $  #\n#  $  #\n#######\nLayer:\n#######\n###   #\n#######\n#######\n\
    Rules: push-1-pull-2\nExit: 5,1,1\nThin-Walls: 1,1,0 r; 4,1,0 d; 4,1,0 b\nHandles: 3,1,0 lr; 3,2,0 none";
const AWKWARD: &str = "</title></text><script>alert('&\"')</script>]]>\u{1b}[2J\0 Ωж (\\";

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

fn solved() -> Card {
    let level = level("##########\n#@$     .#\n##########");
    Card::from_solved_level(&level, &"6r".parse().unwrap()).unwrap()
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
    texts.filter(|text| !text.trim().is_empty()).map(str::to_owned).collect()
}

#[test]
fn every_feature_of_a_level_changes_its_picture() {
    let changes = [
        ("", ""),
        ("#@ $", "# @$"),
        ("#  $  #", "#  $$ #"),
        ("#  $  #", "#  $ ##"),
        ("Exit: 5,1,1", "Exit: 4,1,1"),
        ("1,1,0 r", "1,1,0 d"),
        ("4,1,0 d; ", ""),
        ("; 4,1,0 b", ""),
        (" lr", " l"),
        (" lr", " lra"),
        (" lr", " lrb"),
        ("; 3,2,0 none", ""),
    ];
    let svgs = changes
        .map(|(old, new)| Picture::from_level(&level(&LAYERED.replacen(old, new, 1))).to_svg());
    for (index, svg) in svgs.iter().enumerate() {
        assert!(!svgs[..index].contains(svg), "{:?}", changes[index]);
    }
    assert_eq!(texts(&svgs[0]), ["Layer 0", "Layer 1"]);
}

#[test]
fn pieces_stand_on_their_cells() {
    let svg = Picture::from_level(&level("#####\n#  .#\n#@$ #\n#####")).to_svg();
    let document = Document::parse(&svg).unwrap();
    let places: Vec<_> =
        document.descendants().filter_map(|node| node.attribute("transform")).collect();
    assert_eq!(places, ["translate(96 32)", "translate(64 64)", "translate(32 64)"]);
    assert_eq!(document.root_element().attribute("viewBox"), Some("0 0 160 128"));
}

#[test]
fn titles_stay_text() {
    let card = solved().with_title(AWKWARD).with_note(AWKWARD);
    let shown = AWKWARD.replace(char::is_control, " ");
    assert_eq!(texts(&card.to_picture().to_svg()), [shown.as_str()]);
    assert!(card.to_text(Colors::Off).starts_with(&format!("{shown}\n{shown}\n")));

    let sheet = Sheet::new([card]).with_title(AWKWARD).with_note(AWKWARD);
    assert!(texts(&sheet.to_picture().to_svg()).len() > 2);
    for (page, scripts) in [(sheet.to_html(), 0), (sheet.to_playback_html(), 1)] {
        assert_eq!(page.matches("<script").count(), scripts);
        assert!(page.contains("&lt;script&gt;alert(&#39;&amp;&quot;&#39;)"));
        assert!(!page.contains(['\0', '\u{1b}']));
    }
    assert_eq!(sheet.missing_glyphs(), []);
    assert_eq!(sheet.with_title("倉庫").missing_glyphs(), ['倉', '庫']);
}

#[test]
fn solutions_follow_the_boards_on_pages_of_their_own() {
    let pdf = |sheet: &Sheet| String::from_utf8_lossy(&sheet.to_pdf()).into_owned();
    let pages = |sheet: &Sheet| pdf(sheet).matches("/MediaBox").count();
    let unsolved = Card::from_level(&level(LAYERED));
    assert_eq!(pages(&Sheet::new([])), 1);
    assert_eq!(pages(&Sheet::new(vec![unsolved; 6])), 1);
    assert_eq!(pages(&Sheet::new(vec![solved(); 6])), 2);
    assert_eq!(pages(&Sheet::new(vec![solved(); 7])), 3);

    let endless = "3000(rl)rR".parse().unwrap();
    let long = Card::from_solved_level(&level("######\n#@ $.#\n######"), &endless).unwrap();
    assert_eq!(pages(&Sheet::new([long])), 4);

    let sheet = Sheet::new([solved()]);
    assert!(pdf(&sheet).contains("/MediaBox [0 0 595.28 841.89]"));
    assert!(sheet.to_html().split_once("class=\"solutions\"").unwrap().1.contains(">RRRRR R<"));
    let sheet = sheet.with_paper(Paper::Letter);
    assert!(pdf(&sheet).contains("/MediaBox [0 0 612 792]"));
    assert!(sheet.to_html().contains("size: letter"));
}

#[test]
fn the_terminal_shows_thin_walls_handles_and_layers() {
    let card = Card::from_level(&level(LAYERED));
    let expected = "\
####################  ####################
##                ##  ########          ##
## @ ┃   $↔       ##  ########        E ##
##          ━━◤   ##  ########          ##
##       $×       ##  ####################
##                ##  ####################
####################  ####################
";
    assert_eq!(card.to_text(Colors::Off), expected);
    let colored = card.to_text(Colors::Ansi);
    let bare: String =
        colored.split('\u{1b}').skip(1).map(|part| part.split_once('m').unwrap().1).collect();
    assert_eq!(bare, expected);
}

#[test]
fn a_player_shows_the_position_after_any_step_in_any_order() {
    let level = level("#######\n#$$ ..#\n#  @  #\n#######\nRules: push-2-pull-2");
    let plan = "uR~~R~~dllllurR".parse().unwrap();
    let card = Card::from_solved_level(&level, &plan).unwrap();
    let mut player = Stepper::new(&card);
    for step in [3, 9, 1, 99, 0, 4] {
        player.go_to(step);
        let mut game = Game::new(&level);
        plan.steps().iter().take(step).for_each(|&step| game.play(step).unwrap());
        let board = Card::from_level(&game.to_level()).to_text(Colors::Off);
        assert!(player.to_text(Colors::Off).starts_with(&board), "{step}");
    }

    let card = Card::from_solved_tiles(&"_ 1 / 3 2".parse().unwrap(), &[Right, Down]).unwrap();
    let mut player = Stepper::new(&card);
    player.go_to(2);
    assert_eq!(player.to_text(Colors::Off), " 1  2 \n 3  _ \nStep 2 of 2: R[D]\n");
    player.go_to(1);
    assert_eq!(player.to_text(Colors::Off), " 1  _ \n 3  2 \nStep 1 of 2: [R]D\n");
    assert!(Card::from_solved_tiles(&"1 2 / 3 _".parse().unwrap(), &[Right]).is_err());
}

#[test]
fn a_mass_of_boxes_is_drawn_as_one_but_for_those_that_can_move_or_do() {
    let solid = "#200$#\n".repeat(50);
    let level =
        level(&format!("202#\n{solid}#97$@---99$#\n{solid}202#\nRules: pull-1\nExit: 101,51"));
    let picture = Picture::from_level(&level).to_svg();
    let boxes = |document: &str| document.matches("#f0c674").count();
    assert_eq!(boxes(&picture), 2);
    assert!(picture.len() < 20_000 && Document::parse(&picture).is_ok());

    let sheet = Sheet::new([Card::from_solved_level(&level, &"R~R~r".parse().unwrap()).unwrap()]);
    assert_eq!(sheet.check_size(), Ok(()));
    assert!(sheet.to_playback_html().len() < 40_000);
}
