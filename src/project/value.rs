//! The references in a property's value or a script's string.

use super::file_text::FileText;
use super::mention::{Mention, Named, Sureness, Word};
use super::quoting::Quoting;

/// In bytes, as it is written. It keeps the search of a very long line linear.
pub const LONGEST_NAME: usize = 1024;

/// Text as it is written, escapes and all.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub file: &'a FileText,
    /// A slice of the file's text.
    pub written: &'a str,
    pub quoting: Quoting,
}

/// What a property holds, or a function takes, as far as its name tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Image,
    Font,
    /// A widget's type, a look, or words.
    Other,
    Unknown,
}

/// How the names of properties end that hold no image, though their values may look like one.
pub const OTHER_PROPERTIES: [&str; 6] =
    ["Type", "LookNFeel", "Text", "Tooltip", "Renderer", "Animation"];

impl Holds {
    pub fn of_property(name: &str) -> Self {
        let ends_with = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        match () {
            () if ends_with(&["Image", "Cursor", "Brush"]) => Self::Image,
            () if name == "Name" => Self::Other,
            () if ends_with(&["Font"]) => Self::Font,
            () if ends_with(&OTHER_PROPERTIES) => Self::Other,
            () => Self::Unknown,
        }
    }
}

impl<'a> Value<'a> {
    pub fn word(self) -> Word {
        let start = self.written.as_ptr() as usize - self.file.text.as_ptr() as usize;
        let text = self.file.read(&self.quoting.read(self.written)).into();
        Word { text, span: start..start + self.written.len(), quoting: self.quoting }
    }

    /// `part` is a slice of what is written.
    pub fn part(self, part: &'a str) -> Self {
        Self { written: part, ..self }
    }

    /// The `S/I` or the font that all of it is. `unsure` is for an `S/I` that may be anything.
    pub fn whole(self, holds: Holds, unsure: Sureness) -> Option<Mention> {
        let trimmed = self.written.trim();
        let joined = |sureness| Mention::new(Named::Joined(self.word()), sureness);
        // A property such as `ShowImage` holds a switch.
        let is_switch = || {
            ["true", "false"].iter().any(|it| trimmed.eq_ignore_ascii_case(it))
                || trimmed.parse::<f64>().is_ok()
        };
        match holds {
            _ if trimmed.is_empty() || trimmed.starts_with("set:") => None,
            Holds::Other => None,
            Holds::Font => Some(Mention::certain(Named::Font(self.word()))),
            Holds::Image => (!is_switch()).then(|| joined(Sureness::Certain)),
            Holds::Unknown => {
                let is_name = trimmed.contains('/') && trimmed.len() <= LONGEST_NAME;
                is_name.then(|| joined(unsure))
            }
        }
    }

    /// Each `S/I` that stands in quotes of its own, as in a script inside XML or the reverse.
    pub fn quoted(self) -> Vec<Mention> {
        if !self.written.contains('/') {
            return Vec::new();
        }
        let pieces = self.written.split(['"', '\'']).flat_map(|it| it.split("&quot;"));
        let pieces = Vec::from_iter(pieces);
        let Some([_, inner @ .., _]) =
            Some(&pieces[..]).filter(|_| !self.written.contains("[image"))
        else {
            return Vec::new();
        };
        let inner = inner.iter().map(|piece| self.part(piece.trim_end_matches('\\')));
        inner.filter_map(|piece| piece.whole(Holds::Unknown, Sureness::Possible)).collect()
    }

    /// What its formatting tags hold, and whether that is an image or a font.
    pub fn tags(self) -> impl Iterator<Item = (Self, Holds)> {
        // A script writes each backslash twice.
        let doubling = if matches!(self.quoting, Quoting::Literal(_)) { 2 } else { 1 };
        self.written.match_indices('[').filter_map(move |(at, _)| {
            let backslashes =
                self.written[..at].bytes().rev().take_while(|&it| it == b'\\').count();
            let rest = self.written[at + 1..].trim_ascii_start();
            let (holds, rest) = match rest.strip_prefix("image") {
                Some(rest) => (Holds::Image, rest),
                None => (Holds::Font, rest.strip_prefix("font")?),
            };
            let rest = rest.trim_ascii_start().strip_prefix('=')?.trim_ascii_start();
            let rest = &rest[..rest.floor_char_boundary(LONGEST_NAME)];
            let inside = rest[..rest.find(']')?].trim_ascii_end();
            let quotes = ["\\'", "'", "&apos;", "&#39;", "&#x27;"];
            let inside = quotes.iter().find_map(|quote| inside.strip_prefix(quote))?;
            let inside = quotes.iter().find_map(|quote| inside.strip_suffix(quote))?;
            (backslashes / doubling % 2 == 0).then_some((self.part(inside), holds))
        })
    }
}
