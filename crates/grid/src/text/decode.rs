//! From bytes to text, whatever the encoding.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of a file's start is examined for its encoding.
const SAMPLE: usize = 1024;

/// The text of a file in UTF-8 or UTF-16, with or without a byte order mark; else in the encoding
/// that its XML declaration names; else in Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let encoding = match (Encoding::for_bom(bytes), unmarked_utf16(sample)) {
        (Some((encoding, _)), _) | (None, Some(encoding)) => encoding,
        (None, None) if str::from_utf8(bytes).is_ok() => UTF_8,
        // Windows-1252 is Latin-1 with printable characters for the unused control codes.
        (None, None) => declared(sample).unwrap_or(WINDOWS_1252),
    };
    encoding.decode_with_bom_removal(bytes).0
}

/// Boards are ASCII, so in UTF-16 every other byte of them is zero.
fn unmarked_utf16(sample: &[u8]) -> Option<&'static Encoding> {
    let zeros = |start| sample.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    // Zeros that pad a file stand in even and odd places alike.
    (even.abs_diff(odd) > sample.len() / 8).then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// The legacy encoding that an XML declaration names.
fn declared(sample: &[u8]) -> Option<&'static Encoding> {
    let text = String::from_utf8_lossy(sample);
    let (declaration, _) = text.trim_start().strip_prefix("<?xml")?.split_once("?>")?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|known| known.output_encoding() != UTF_8)
}
