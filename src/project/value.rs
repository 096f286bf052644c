//! The references in a property's value or a script's string.

use super::mention::{Mention, Named, Sureness, Word};
use super::quoting::Quoting;

/// Text as it is written, escapes and all, and where it starts in its file.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub written: &'a str,
    pub start: usize,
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

impl Holds {
    pub fn of_property(name: &str) -> Self {
        let ends_with = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        match () {
            () if ends_with(&["Image", "Cursor", "Brush"]) => Self::Image,
            () if name == "Name" => Self::Other,
            () if ends_with(&["Font"]) => Self::Font,
            () if ends_with(&["Type", "LookNFeel", "Text", "Tooltip", "Renderer"]) => Self::Other,
            () => Self::Unknown,
        }
    }
}

impl<'a> Value<'a> {
    pub fn word(self) -> Word {
        let span = self.start..self.start + self.written.len();
        Word { text: self.quoting.read(self.written).into(), span, quoting: self.quoting }
    }

    /// `part` is a slice of what is written.
    pub fn part(self, part: &'a str) -> Self {
        let offset = part.as_ptr() as usize - self.written.as_ptr() as usize;
        Self { written: part, start: self.start + offset, ..self }
    }

    /// The reference that all of it is. `unsure` is for an `S/I` that may be anything.
    pub fn whole(self, holds: Holds, unsure: Sureness) -> Option<Mention> {
        let joined = || Mention::certain(Named::Joined(self.word()));
        match (self.spaced(), holds) {
            (_, Holds::Other) => None,
            (Some(spaced), _) => Some(Mention::certain(spaced)),
            _ if self.written.trim().is_empty()
                || self.written.trim_ascii().starts_with("set:") =>
            {
                None
            }
            (None, Holds::Font) => Some(Mention::certain(Named::Font(self.word()))),
            (None, Holds::Image) => Some(joined()),
            (None, Holds::Unknown) => {
                self.written.contains('/').then(|| Mention { sureness: unsure, ..joined() })
            }
        }
    }

    fn spaced(self) -> Option<Named> {
        let is_space = |character: char| character.is_ascii_whitespace();
        let rest = self.written.trim_ascii().strip_prefix("set:")?.trim_ascii_start();
        let (set, rest) = rest.split_once(is_space)?;
        let image = rest.trim_ascii_start().strip_prefix("image:")?.trim_ascii_start();
        (!image.is_empty() && !image.contains(is_space))
            .then(|| Named::Spaced { set: self.part(set).word(), image: self.part(image).word() })
    }

    /// The images and fonts in its formatting tags.
    pub fn tags(self) -> impl Iterator<Item = Mention> {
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
            let inside = rest[..rest.find(']')?].trim_ascii_end();
            let quotes = ["\\'", "'", "&apos;", "&#39;", "&#x27;"];
            let inside = quotes.iter().find_map(|quote| inside.strip_prefix(quote))?;
            let inside = quotes.iter().find_map(|quote| inside.strip_suffix(quote))?;
            let mention = self.part(inside).whole(holds, Sureness::Certain)?;
            (backslashes / doubling % 2 == 0).then_some(Mention { is_in_tag: true, ..mention })
        })
    }
}
