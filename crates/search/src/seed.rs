//! Seeds, in a form that can be read off a page and typed again.

use std::fmt;

use crate::Rng;

/// The text that a person gives as a seed. Each has a code in plain ASCII that stands for it.
///
/// It prints as it was given, unless a part of it cannot be seen: then as its code.
///
/// ```
/// use puzzlekit_search::Seed;
///
/// let seed = Seed::new("棋 club");
/// assert_eq!(seed.to_string(), "棋 club");
/// assert!(seed.for_paper().starts_with("%E6%A3%8B%20club~"));
/// assert_eq!(Seed::new(&seed.for_paper()), seed);
/// assert!(Seed::new("club ").to_string().starts_with("club%20~"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seed(String);

impl Seed {
    /// The seed `text`, or the one that it is the code of. A code ends in a checksum, so no other text passes for one.
    pub fn new(text: &str) -> Self {
        let decoded = decode(text).map(Self).filter(|seed| seed.code() == text);
        decoded.unwrap_or_else(|| Self(text.to_owned()))
    }

    /// Stream number `stream` of this seed.
    pub fn rng(&self, stream: u64) -> Rng {
        Rng::new(&self.0, stream)
    }

    /// As it prints, if that takes only ASCII and the letters of the Latin, Greek and Cyrillic alphabets; or else its code.
    pub fn for_paper(&self) -> String {
        let is_common = |c: char| {
            c.is_ascii() || c.is_alphabetic() && matches!(c, 'À'..='ɏ' | 'Ά'..='ώ' | 'Ѐ'..='џ')
        };
        if self.0.chars().all(is_common) { self.to_string() } else { self.code() }
    }

    /// Percent-encoded. Printed sheets hold these, so the form can never change.
    fn code(&self) -> String {
        let spelt = self.0.bytes().map(|byte| match byte.is_ascii_alphanumeric() {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        });
        format!("{}~{:08x}", spelt.collect::<String>(), self.rng(0).next_u64() >> 32)
    }
}

fn decode(code: &str) -> Option<String> {
    let mut parts = code.rsplit_once('~')?.0.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (byte, plain) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(byte, 16).ok()?);
        bytes.extend(plain.bytes());
    }
    String::from_utf8(bytes).ok()
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // What `Debug` writes as a number is a control, a format character, a special space or a mark that combines.
        let is_unseen = |c: char| c.is_control() || c.escape_debug().nth(1) == Some('u');
        let has_stray_space = !self.0.is_empty() && self.0.split(' ').any(str::is_empty);
        if has_stray_space || self.0.contains(is_unseen) {
            f.pad(&self.code())
        } else {
            f.pad(&self.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_seed_gives_it_back() {
        for text in [
            "",
            " ",
            "a  b",
            "\"it's\"\\",
            "50%~off",
            "%41~00000000",
            "é🎲",
            "tab\t",
            "a\u{a0}b",
            "\u{200b}",
        ] {
            let seed = Seed::new(text);
            assert_eq!(seed.0, text);
            assert_eq!(
                [seed.to_string(), seed.for_paper()].map(|form| Seed::new(&form).0),
                [text; 2]
            );
        }
        assert_eq!(Seed::new("\"it's\" é").for_paper(), "\"it's\" é");
        assert_eq!(Seed::new("中").for_paper(), "%E4%B8%AD~a7d975fb");
    }
}
