//! Decoding, lines and places.

use puzzlekit_grid::text::{Place, decode, is_blank, lines};

#[test]
fn every_usual_encoding_gives_the_same_text() {
    let text = "Title: Éte\n1 2 3\n";
    let units = |mark: &str| format!("{mark}{text}").encode_utf16().collect::<Vec<_>>();
    let mut files = vec![text.chars().map(|latin| latin as u8).collect::<Vec<_>>()];
    for mark in ["", "\u{feff}"] {
        files.push(format!("{mark}{text}").into_bytes());
        files.push(units(mark).into_iter().flat_map(u16::to_le_bytes).collect());
        files.push(units(mark).into_iter().flat_map(u16::to_be_bytes).collect());
    }
    for file in files {
        assert_eq!(decode(&file), text, "{file:?}");
    }
}

#[test]
fn an_xml_declaration_names_a_legacy_encoding() {
    assert!(decode(b"<?xml encoding='windows-1251'?>\xff").ends_with('я'));
}

#[test]
fn padding_is_not_taken_for_utf_16() {
    assert!(decode(b"1 2 3 0\0\0\0\0\0\0\0\0").starts_with("1 2 3 0"));
}

#[test]
fn lines_are_numbered_alike_however_they_end() {
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text = ["a", "", "b"].join(end);
        let found: Vec<_> = lines(&text).map(|line| (line.line(), line.as_str())).collect();
        assert_eq!(found, [(1, "a"), (2, ""), (3, "b")], "{end:?}");
    }
}

#[test]
fn columns_count_characters() {
    let line = lines("\n\u{feff}é  ab c").last().unwrap();
    let word = line.split(is_blank).nth(1).unwrap();
    assert_eq!((word.as_str(), word.place()), ("ab", Place::new(2, 5)));
    assert_eq!((word.rest().as_str(), word.rest().place()), (" c", Place::new(2, 7)));
    assert_eq!(line.part(&String::from("elsewhere")).place(), Place::new(2, 1));
}
