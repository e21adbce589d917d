//! Setting a sheet as pictures: one for each page, or one for all the boards.

use super::origin::with_typable_seed;
use super::{CARDS_ON_A_PAGE, Paper, Sheet};
use crate::drawing::{Align, CELL, Color, Coordinates, Face, Picture, TextStyle};
use crate::legend::{Legend, highlight_symbols};
use crate::{Card, font};

const HEADING: TextStyle = TextStyle::new(16.0, Color::INK).with_face(Face::Bold);
const TITLE: TextStyle = TextStyle::new(10.5, Color::INK).with_face(Face::Bold);
const SMALL: TextStyle = TextStyle::new(8.0, Color::FAINT);
const LETTERS: TextStyle = TextStyle::new(11.0, Color::INK).with_face(Face::Mono);
/// The distance between lines, in sizes.
const LEADING: f64 = 1.35;
const GAP: f64 = 12.0;
const SYMBOL: f64 = 15.0;
/// No cell is printed larger than a centimetre.
const LARGEST_SCALE: f64 = 28.0 / CELL;

/// A picture that grows downwards as things are added.
struct Column(Picture);

impl Column {
    fn new(width: f64) -> Self {
        Self(Picture::new(width, 0.0))
    }

    fn skip(&mut self, height: f64) {
        self.0.height += height;
    }

    fn line(&mut self, text: &str, style: TextStyle) {
        self.0.text((0.0, self.0.height + style.size), text, style);
        self.skip(style.size * LEADING);
    }

    fn paragraph(&mut self, text: &str, style: TextStyle, most_lines: usize) {
        for line in font::wrap(text, style, self.0.width, most_lines) {
            self.line(&line, style);
        }
    }

    fn add(&mut self, picture: Picture, scale: f64) {
        let height = picture.height * scale;
        self.0.inset((0.0, self.0.height), scale, picture);
        self.skip(height);
    }
}

pub(super) fn pages(sheet: &Sheet) -> impl Iterator<Item = Picture> {
    let (width, height) = sheet.paper.size();
    let room = (width - 2.0 * Paper::MARGIN, height - 2.0 * Paper::MARGIN);
    let boards = sheet.card_pages().map(move |cards| board_page(sheet, cards, room));
    (1..).zip(boards.chain(solution_pages(sheet, room))).map(move |(number, body): (u32, _)| {
        let mut page = Picture::new(width, height);
        page.inset((Paper::MARGIN, Paper::MARGIN), 1.0, body.0);
        let foot = (width / 2.0, height - 0.6 * Paper::MARGIN);
        page.text(foot, &number.to_string(), TextStyle { align: Align::Middle, ..SMALL });
        page
    })
}

fn headed(title: &str, note: &str, width: f64) -> Column {
    let mut column = Column::new(width);
    column.paragraph(title, HEADING, 2);
    column.paragraph(&with_typable_seed(note), SMALL, 10);
    column.skip(GAP);
    column
}

fn board_page(sheet: &Sheet, cards: &[Card], (width, height): Coordinates) -> Column {
    let (mut page, legend) = (headed(&sheet.title, &sheet.note, width), legend(cards, width));
    // With few boards, each may be taller.
    let rows = sheet.cards.len().clamp(1, CARDS_ON_A_PAGE).div_ceil(2);
    let slot_width = if sheet.cards.len() == 1 { width } else { (width - GAP) / 2.0 };
    let slot = (slot_width, (height - page.0.height - legend.height) / rows as f64 - GAP);
    for row in cards.chunks(2) {
        let figures: Vec<_> = row.iter().map(|card| figure(card, slot)).collect();
        let tallest = figures.iter().map(|figure| figure.height).fold(0.0, f64::max);
        for (left, figure) in [0.0, slot.0 + GAP].into_iter().zip(figures) {
            page.0.inset((left, page.0.height), 1.0, figure);
        }
        page.skip(GAP + slot.1.min(tallest + GAP));
    }
    page.add(legend, 1.0);
    page
}

/// A card's caption, and under it the board as large as fits.
fn figure(card: &Card, (width, height): Coordinates) -> Picture {
    let (mut column, picture) = (caption(card, width), card.to_picture());
    let fit = (width / picture.width).min((height - column.0.height) / picture.height);
    column.add(picture, fit.min(LARGEST_SCALE));
    column.0
}

fn caption(card: &Card, width: f64) -> Column {
    let mut column = Column::new(width);
    column.paragraph(&card.title, TITLE, 2);
    column.paragraph(&card.note, SMALL, if card.highlights.is_empty() { 2 } else { 8 });
    column.skip(4.0);
    column
}

fn legend(cards: &[Card], width: f64) -> Picture {
    let legend = Legend::of(cards);
    let mut column = key(legend.symbols, width);
    column.paragraph(&legend.tasks.join(" "), SMALL, usize::MAX);
    column.0
}

/// Each of `symbols` with its name, in rows.
fn key(symbols: impl IntoIterator<Item = (Picture, &'static str)>, width: f64) -> Column {
    let (mut column, mut left) = (Column::new(width), 0.0);
    for (symbol, name) in symbols {
        let length = SYMBOL + 4.0 + font::width(name, SMALL);
        if left + length > width {
            left = 0.0;
        }
        if left == 0.0 {
            column.skip(SYMBOL + 3.0);
        }
        let top = column.0.height - SYMBOL - 3.0;
        column.0.inset((left, top), SYMBOL / CELL, symbol);
        column.0.text((left + SYMBOL + 4.0, top + 0.7 * SYMBOL), name, SMALL);
        left += length + GAP;
    }
    column
}

fn solution_pages(sheet: &Sheet, (width, height): Coordinates) -> Vec<Column> {
    let notation = Legend::of(&sheet.cards).notation.join(" ");
    let new_page = || {
        let mut page = headed(&format!("Solutions: {}", sheet.title), &sheet.note, width);
        page.paragraph(&notation, SMALL, usize::MAX);
        page
    };
    let (mut pages, line_height) = (Vec::<Column>::new(), LETTERS.size * LEADING);
    for card in &sheet.cards {
        let Some(solution) = card.solution_text() else { continue };
        let (caption, lines) =
            (caption(card, width).0, font::wrap(&solution, LETTERS, width, usize::MAX));
        // A short solution is not parted from its caption, nor split.
        let needed = GAP + caption.height + line_height * lines.len().min(8) as f64;
        let mut page = match pages.pop_if(|page| page.0.height + needed <= height) {
            Some(page) => page,
            None => new_page(),
        };
        page.skip(GAP);
        page.add(caption, 1.0);
        for line in lines {
            if page.0.height + line_height > height {
                pages.push(std::mem::replace(&mut page, new_page()));
                page.skip(GAP);
                page.paragraph(&format!("{} (continued)", card.title), TITLE, 2);
            }
            page.line(&line, LETTERS);
        }
        pages.push(page);
    }
    pages
}

/// The cards in rows, in a picture that is about square.
pub(super) fn gallery(sheet: &Sheet) -> Picture {
    /// Captions are sized for print, and enlarged to suit boards at their full size.
    const ZOOM: f64 = 1.4;
    const NARROWEST: f64 = 200.0;
    let figures = sheet.cards.iter().map(|card| {
        let picture = card.to_picture();
        let mut column = Column::new(picture.width.max(NARROWEST));
        // A browser's bold face is wider than the one that is measured.
        column.add(caption(card, column.0.width / ZOOM / 1.1).0, ZOOM);
        column.add(picture, 1.0);
        let marks =
            highlight_symbols(card).into_iter().map(|(symbol, name)| (symbol.picture(), name));
        let key = key(marks, column.0.width / ZOOM).0;
        if key.height > 0.0 {
            column.skip(GAP / 2.0);
            column.add(key, ZOOM);
        }
        column.0
    });
    let (figures, gap): (Vec<_>, _) = (figures.collect(), 2.0 * GAP);
    let area: f64 = figures.iter().map(|figure| (figure.width + gap) * (figure.height + gap)).sum();
    let (mut all, mut corner) = (Picture::new(gap, gap).with_title(&sheet.title), (gap, gap));
    for figure in figures {
        if corner.0 > area.sqrt().max(3.0 * NARROWEST) {
            corner = (gap, all.height);
        }
        let right = corner.0 + figure.width + gap;
        (all.width, all.height) =
            (all.width.max(right), all.height.max(corner.1 + figure.height + gap));
        all.inset(corner, 1.0, figure);
        corner.0 = right;
    }
    all
}
