//! Makes the typeface of PDF files compress better, since a web page has to download it. What a PDF does
//! not need is overwritten with zeros, so that no offset changes.

use std::ops::Range;
use std::path::Path;

use ttf_parser::{RawFace, Tag};

/// The tables for shaping and kerning, which is not done here.
const UNUSED: [&[u8; 4]; 5] = [b"GDEF", b"GPOS", b"GSUB", b"MATH", b"kern"];
/// The header of `post`, and its version without names for the glyphs.
const POST_HEADER: usize = 32;
const POST_WITHOUT_NAMES: [u8; 4] = [0, 3, 0, 0];
/// The number of contours and the bounding box.
const GLYPH_HEADER: usize = 10;

fn main() -> std::io::Result<()> {
    let whole = dejavu::sans::regular();
    let (records, mut font) =
        (RawFace::parse(whole, 0).expect("the font is valid").table_records, whole.to_vec());
    let table = |name: &[u8; 4]| -> Range<usize> {
        let record = records
            .into_iter()
            .find(|record| record.tag == Tag::from_bytes(name))
            .expect("the font has this table");
        record.offset as usize..(record.offset + record.length) as usize
    };
    UNUSED.into_iter().for_each(|name| font[table(name)].fill(0));
    font[table(b"post")][POST_HEADER..].fill(0);
    font[table(b"post")][..4].copy_from_slice(&POST_WITHOUT_NAMES);

    let starts = Vec::from_iter(
        whole[table(b"loca")].as_chunks().0.iter().map(|&bytes| u32::from_be_bytes(bytes) as usize),
    );
    starts.windows(2).for_each(|ends| blank_hints(&mut font[table(b"glyf")][ends[0]..ends[1]]));

    println!("cargo::rerun-if-changed=build.rs");
    std::fs::write(
        Path::new(&std::env::var_os("OUT_DIR").expect("cargo sets this")).join("sans.ttf"),
        font,
    )
}

/// Zero is an instruction that moves no point.
fn blank_hints(glyph: &mut [u8]) {
    let number_at = |at: usize| Some(i16::from_be_bytes(*glyph.get(at..)?.first_chunk()?));
    // A glyph that is made of others has a negative number of contours.
    let Some(Ok(contours)) = number_at(0).map(usize::try_from) else { return };
    let at = GLYPH_HEADER + 2 * contours;
    let length = number_at(at).unwrap_or(0) as usize;
    glyph[at + 2..][..length].fill(0);
}
