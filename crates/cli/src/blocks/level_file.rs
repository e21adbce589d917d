//! A file of levels as an output. The solutions that it holds stay in it.

use std::fmt::Display;
use std::path::Path;

use puzzlekit::blocks::{Collection, Format, ReadErrorKind, ReadOptions, Written};
use puzzlekit::grid::text::{self, Encoding};

use crate::common::{Context, Failure};
use crate::output::{FileType, Output, choose_format};

impl FileType for Format {
    const EXTENSIONS: &[(&str, Self)] =
        &[("sok", Self::Sok), ("xsb", Self::Xsb), ("slc", Self::Slc), ("xml", Self::Slc)];
}

#[derive(Debug, clap::Args)]
pub(crate) struct OverwriteArgs {
    /// Start the output file afresh, and drop the levels and solutions that it holds
    #[arg(long, requires = "output")]
    pub(super) overwrite: bool,
}

/// What an output held before.
pub(super) enum Saved {
    Nothing,
    Levels(Collection),
    /// Text that is no file of levels.
    Foreign,
    /// Why it cannot be read. It may have been a file of levels.
    Unreadable(String),
}

pub(crate) struct LevelFile<'a> {
    pub(crate) output: Output<'a>,
    /// The format that a flag or the name asks for, or else SLC if that is what the file has.
    pub(super) format: Option<Format>,
    pub(super) overwrite: bool,
    is_input: bool,
    /// That of `--encoding`, if this is the input.
    encoding: Option<Encoding>,
}

impl<'a> LevelFile<'a> {
    /// The file `path`, or else standard output, for a command that reads `input`.
    pub(crate) fn open(
        path: Option<&'a Path>,
        asked: Option<Format>,
        &OverwriteArgs { overwrite }: &OverwriteArgs,
        input: &Path,
        context: &'a Context,
    ) -> Result<Self, Failure> {
        let (format, output) = (choose_format(path, asked)?, Output::of_option(path, context)?);
        let is_input = output.is_input(input);
        let encoding = context.encoding().filter(|_| is_input);
        let mut file = Self { output, format, overwrite, is_input, encoding };
        if is_input || format.is_none() && !overwrite {
            let text = file.decode(&file.output.contents()?);
            if is_json(&text) {
                file.output.refuse_input(input)?;
            }
            file.format = format.or(text.contains("<SokobanLevels").then_some(Format::Slc));
        }
        Ok(file)
    }

    /// Once we have written to the input, it is UTF-8 whatever it was before.
    fn decode(&self, bytes: &[u8]) -> String {
        let is_ours = || str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
        let named = self.encoding.filter(|_| !is_ours()).and_then(|named| named.decode(bytes));
        named.unwrap_or_else(|| text::decode(bytes)).into_owned()
    }

    pub(super) fn parse(&self, bytes: &[u8]) -> Saved {
        let text = self.decode(bytes);
        if text.trim().is_empty() {
            return Saved::Nothing;
        } else if is_json(&text) {
            return Saved::Foreign;
        }
        match text.parse() {
            Ok(collection) => Saved::Levels(collection),
            Err(error) if error.kind == ReadErrorKind::NoLevel => Saved::Foreign,
            Err(error) => Saved::Unreadable(error.to_string()),
        }
    }

    /// Writes `collection`, as XSB by default, with the solutions that the file has for the same
    /// levels. Other levels are replaced only if they have no solution, or `may_drop` allows it.
    pub(crate) fn replace(
        &self,
        mut collection: Collection,
        may_drop: impl FnOnce(&Collection) -> bool,
    ) -> Result<Written, Failure> {
        let mut written = None;
        self.output.update(|saved| {
            match if self.overwrite { Saved::Nothing } else { self.parse(saved) } {
                Saved::Nothing | Saved::Foreign => {}
                Saved::Unreadable(cause) => return Err(self.refusal(cause)),
                Saved::Levels(old) => {
                    let differ = collection.merge_saved_games(&old, ReadOptions::new()).is_err();
                    let is_solved = old.entries().iter().any(|old| !old.saved_games().is_empty());
                    if differ && self.is_input {
                        return Err(self.refusal("it is the input, and levels of it would be lost"));
                    } else if differ && is_solved && !may_drop(&old) {
                        return Err(self.refusal("it holds solutions of other levels"));
                    }
                }
            }
            let new = written.insert(collection.write(self.format.unwrap_or(Format::Xsb)));
            Ok(new.text.clone().into_bytes())
        })?;
        Ok(written.expect("an update that succeeds has called for the text"))
    }

    pub(super) fn refusal(&self, cause: impl Display) -> Failure {
        Failure::new(format!(
            "will not write to {}: {cause}; name another file, or give --overwrite",
            self.output
        ))
    }
}

fn is_json(text: &str) -> bool {
    text::json_records(text).is_some()
        || text::json_lists(text).is_some_and(|mut lists| lists.all(|list| list.is_ok()))
}
