//! A sheet as HTML.

use std::fmt::{self, Display, Formatter};

use super::{CARDS_ON_A_PAGE, Paper, Sheet};
use crate::html;
use crate::legend::Legend;

pub(super) struct Html<'a>(pub(super) &'a Sheet);

impl Display for Html<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(sheet) = self;
        html::head(f, &sheet.title, &style(sheet))?;
        writeln!(f, "<main class=\"sheet\">")?;
        for cards in sheet.card_pages() {
            writeln!(f, "<section class=\"page\">")?;
            html::heading(f, &sheet.title, &sheet.note)?;
            writeln!(f, "<div class=\"boards\">")?;
            for card in cards {
                writeln!(f, "<figure>")?;
                html::caption(f, card)?;
                writeln!(f, "{}</figure>", card.to_picture().to_svg())?;
            }
            writeln!(f, "</div>")?;
            html::legend(f, &Legend::of(cards))?;
            writeln!(f, "</section>")?;
        }
        if sheet.cards.iter().any(|card| card.has_solution()) {
            writeln!(f, "<section class=\"solutions\">")?;
            html::heading(f, &format!("Solutions: {}", sheet.title), &sheet.note)?;
            writeln!(f, "<p>{}</p>", Legend::of(&sheet.cards).notation.join(" "))?;
            for card in &sheet.cards {
                let Some(solution) = card.solution_text() else { continue };
                writeln!(f, "<figure>")?;
                html::caption(f, card)?;
                writeln!(f, "<code>{solution}</code></figure>")?;
            }
            writeln!(f, "</section>")?;
        }
        writeln!(f, "</main>\n</body>\n</html>")
    }
}

fn style(sheet: &Sheet) -> String {
    let (paper, margin, count) = (sheet.paper, Paper::MARGIN, sheet.cards.len());
    let name = match paper {
        Paper::A4 => "A4",
        Paper::Letter => "letter",
    };
    let height = (paper.size().1 - 2.0 * margin).floor();
    let (rows, span) =
        (count.clamp(1, CARDS_ON_A_PAGE).div_ceil(2), if count == 1 { 2 } else { 1 });
    format!(
        "@page {{ size: {name}; margin: {margin}pt; }}\n\
         .sheet {{ --page-height: {height}pt; --rows: {rows}; --lone-span: {span}; }}\n{}",
        include_str!("sheet.css"),
    )
}
