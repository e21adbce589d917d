//! Pictures as SVG.

use std::fmt::{self, Display, Formatter};

use crate::drawing::{Align, Color, Coordinates, Face, Mark, Paint, Path, Picture, Segment};
use crate::markup::Escaped;

impl Picture {
    /// The picture as an SVG document, which can also be pasted into HTML. A cell is 32 pixels, or less in a mass of boxes.
    pub fn to_svg(&self) -> String {
        Svg { picture: self, extra: "" }.to_string()
    }
}

/// A picture, with `extra` markup on top.
pub(crate) struct Svg<'a> {
    pub(crate) picture: &'a Picture,
    pub(crate) extra: &'a str,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { picture, extra } = self;
        let (width, height) = (Number(picture.width), Number(picture.height));
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#)?;
        write!(f, r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#)?;
        writeln!(f, r#"font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round">"#)?;
        if !picture.title.is_empty() {
            writeln!(f, "<title>{}</title>", Escaped(&picture.title))?;
        }
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        writeln!(f, "{}{extra}</svg>", Marks(picture))
    }
}

/// The elements of a picture, without the document around them.
pub(crate) struct Marks<'a>(pub(crate) &'a Picture);

impl Display for Marks<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.marks.iter().try_for_each(|mark| match mark {
            Mark::Path(path, paint) => writeln!(f, r#"<path d="{path}"{paint}/>"#),
            Mark::Circle { center, radius, paint } => {
                let [x, y, radius] = [center.0, center.1, *radius].map(Number);
                writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}"{paint}/>"#)
            }
            Mark::Text { baseline, text, style } => {
                let [x, y, size] = [baseline.0, baseline.1, style.size].map(Number);
                write!(f, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{}""#, style.color)?;
                f.write_str(match style.face {
                    Face::Regular => "",
                    Face::Bold => r#" font-weight="bold""#,
                    Face::Mono => r#" font-family="monospace""#,
                })?;
                if style.align == Align::Middle {
                    f.write_str(r#" text-anchor="middle""#)?;
                }
                writeln!(f, ">{}</text>", Escaped(text))
            }
            Mark::Inset { corner, scale, picture } => {
                write!(f, r#"<g transform="translate({})"#, Pair(*corner))?;
                if *scale != 1.0 {
                    write!(f, " scale({scale:.6})")?;
                }
                writeln!(f, "\">\n{}</g>", Marks(picture))
            }
        })
    }
}

/// Prints with at most two decimals.
struct Number(f64);

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(f)
    }
}

struct Pair(Coordinates);

impl Display for Pair {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Number(self.0.0), Number(self.0.1))
    }
}

impl Display for Color {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl Display for Paint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.fill {
            Some(color) => write!(f, r#" fill="{color}""#)?,
            None => f.write_str(r#" fill="none""#)?,
        }
        let Some((color, width)) = self.stroke else { return Ok(()) };
        write!(f, r#" stroke="{color}" stroke-width="{}""#, Number(width))
    }
}

impl Display for Path {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&segment| match segment {
            Segment::Move(to) => write!(f, "M{}", Pair(to)),
            Segment::Line(to) => write!(f, "L{}", Pair(to)),
            Segment::Rectangle(corner, (width, height)) => {
                let (width, height) = (Number(width), Number(height));
                write!(f, "M{}h{width}v{height}h-{width}z", Pair(corner))
            }
            Segment::Close => f.write_str("z"),
        })
    }
}
