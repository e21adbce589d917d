//! A sheet in each format.

use std::collections::BTreeSet;

use super::origin::with_typable_seed;
use super::{Sheet, html, typeset};
use crate::markup::printable;
use crate::{Picture, font, pdf, playback};

impl Sheet {
    /// The sheet as a PDF file.
    pub fn to_pdf(&self) -> Vec<u8> {
        pdf::write(&self.title, typeset::pages(self))
    }

    /// The characters that [`to_pdf`](Self::to_pdf) draws as empty boxes, since its typeface lacks
    /// them. They can still be searched for and copied, and HTML shows them.
    pub fn missing_glyphs(&self) -> Vec<char> {
        let captions = self.cards.iter().flat_map(|card| [&card.title, &card.note]);
        let note = with_typable_seed(&self.note).into_owned();
        let texts = captions.chain([&self.title, &note]);
        let characters: BTreeSet<char> = texts.flat_map(|text| printable(text)).collect();
        characters.into_iter().filter(|&character| font::glyph(character).0 == 0).collect()
    }

    /// The sheet as a self-contained HTML page to print. It has no script, and its style rules
    /// reach no further than its element of class `sheet`.
    pub fn to_html(&self) -> String {
        html::Html(self).to_string()
    }

    /// A self-contained HTML page that plays each solution back, by mouse and keyboard.
    pub fn to_playback_html(&self) -> String {
        playback::Page(self).to_string()
    }

    /// All the boards with their captions, in one picture.
    pub fn to_picture(&self) -> Picture {
        typeset::gallery(self)
    }
}
