//! The typeface of PDF files, and breaking text into lines that fit.

use std::sync::LazyLock;

use ttf_parser::GlyphId;

use crate::drawing::{Face, TextStyle};
use crate::markup::printable;

/// The width of every character of Courier, in sizes.
const MONO_ADVANCE: f64 = 0.6;

/// DejaVu Sans, which covers the Latin, Greek and Cyrillic alphabets among others, as `build.rs` leaves it.
pub(crate) static SANS: LazyLock<ttf_parser::Face<'static>> = LazyLock::new(|| {
    ttf_parser::Face::parse(include_bytes!(concat!(env!("OUT_DIR"), "/sans.ttf")), 0)
        .expect("the built-in font is valid")
});

/// The glyph of `character`, or the empty box.
pub(crate) fn glyph(character: char) -> GlyphId {
    SANS.glyph_index(character).unwrap_or_default()
}

/// The width of `character`, in sizes.
pub(crate) fn advance(character: char) -> f64 {
    match SANS.glyph_index(character) {
        Some(glyph) => {
            f64::from(SANS.glyph_hor_advance(glyph).unwrap_or(0)) / f64::from(SANS.units_per_em())
        }
        // Most are ideographs, which a browser draws square.
        None => 1.0,
    }
}

fn width_of(character: char, style: TextStyle) -> f64 {
    style.size * if style.face == Face::Mono { MONO_ADVANCE } else { advance(character) }
}

pub(crate) fn width(text: &str, style: TextStyle) -> f64 {
    printable(text).map(|character| width_of(character, style)).sum()
}

/// `text` in at most `most_lines` lines of `room`, broken at spaces where it has them. If that is
/// too few, the last ends in an ellipsis.
pub(crate) fn wrap(text: &str, style: TextStyle, room: f64, most_lines: usize) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
    for character in printable(text.trim()) {
        let step = width_of(character, style);
        if used + step > room && character != ' ' && !line.is_empty() {
            if lines.len() + 1 == most_lines {
                line.pop();
                line.push('…');
                break;
            }
            let rest = line.split_off(line.rfind(' ').map_or(line.len(), |space| space + 1));
            used = width(&rest, style);
            lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
        }
        line.push(character);
        used += step;
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::drawing::Color;

    #[test]
    fn lines_break_at_spaces_or_else_anywhere() {
        let style = TextStyle::new(10.0, Color::INK).with_face(Face::Mono);
        assert_eq!(wrap("ab cd efghijkl m", style, 31.0, 9), ["ab cd", "efghi", "jkl m"]);
        assert_eq!(wrap("ab cd efghijkl m", style, 31.0, 2), ["ab cd", "efgh…"]);
        assert_eq!(wrap(" ", style, 31.0, 2), [""; 0]);
    }
}
