//! Automatic fixes for the problems that the check finds.

use super::format::Format;
use super::model::{Header, Image};
use super::utf8::in_utf8;
use crate::base::language::{t, tr};
use crate::xml::{Tag, syntax};

/// A safe remedy for a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    Set {
        key: &'static str,
        value: String,
    },
    Respell {
        from: String,
        to: &'static str,
    },
    Remove {
        key: String,
    },
    /// Fixes what breaks XML's rules, in an image's tag or in the rest of the file.
    Syntax,
    Utf8,
}

impl Fix {
    pub fn on_header(&self, header: &Header) -> Header {
        let header = header.reread(self.on_tag(header.current_tag()), header.format);
        match self {
            Self::Syntax => header.with_text(syntax::fixed(&header.layout.text)),
            Self::Utf8 => in_utf8(&header),
            _ => header,
        }
    }

    pub fn on_image(&self, image: &Image, format: Format) -> Image {
        image.reread(self.on_tag(image.current_tag(format)), format)
    }

    fn on_tag(&self, mut tag: Tag) -> Tag {
        match self {
            Self::Set { key, value } => tag.set(key, value),
            Self::Respell { from, to } if tag.get(to).is_none() => tag.rename(from, to),
            Self::Respell { from: key, .. } | Self::Remove { key } => tag.remove(key),
            Self::Syntax => tag = Tag::new(&syntax::fixed(tag.text())),
            Self::Utf8 => {}
        }
        tag
    }
}

impl std::fmt::Display for Fix {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Set { key, value } => f.write_str(&tr!("Write {key}=\"{value}\"", key, value)),
            Self::Respell { to, .. } => f.write_str(&tr!("Spell it {to}", to)),
            Self::Remove { key } => f.write_str(&tr!("Remove {key}", key)),
            Self::Syntax => f.write_str(t("Write it as XML allows")),
            Self::Utf8 => {
                f.write_str(t("Save it as UTF-8, and likewise the files that refer to it"))
            }
        }
    }
}
