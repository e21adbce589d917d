//! Any bytes are read without a panic, and every board that comes out prints and reads as itself.
//! So do the moves that its title spells.

#![no_main]

use puzzlekit_tiles::{Board, Notation, Size, read_boards};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_last() else { return };
    let size = Size::new(usize::from(choice % 8), usize::from(choice / 8 % 8))
        .ok()
        .filter(|_| choice >= 128);
    for entry in read_boards(text, size) {
        match entry.board {
            Ok(board) => {
                assert!(size.is_none_or(|size| size == board.size()));
                assert_eq!(board.to_string().parse::<Board>().as_ref(), Ok(&board));
                assert_eq!(format!("{board:#}").parse::<Board>().as_ref(), Ok(&board));
                let notation =
                    [Notation::Blank, Notation::Tile, Notation::Numbers][usize::from(choice % 3)];
                if let Ok(moves) = notation.read(&board, entry.title.as_deref().unwrap_or_default())
                {
                    let written = notation.write(&board, &moves).unwrap();
                    assert_eq!(notation.read(&board, &written), Ok(moves));
                }
            }
            Err(error) => {
                assert!((1..=text.len() + 1).contains(&error.place.line) && error.place.column >= 1)
            }
        }
    }
});
