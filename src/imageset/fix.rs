use super::format::Format;
use super::model::{Header, Image};
use super::tag::Tag;

/// A safe remedy for a finding: one change to one attribute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    Set { key: &'static str, value: String },
    Respell { from: String, to: &'static str },
    Remove { key: String },
}

impl Fix {
    pub fn on_header(&self, header: &Header) -> Header {
        Header::read(self.on_tag(header.current_tag()), header.format)
    }

    pub fn on_image(&self, image: &Image, format: Format) -> Image {
        image.reread(self.on_tag(image.current_tag(format)), format)
    }

    fn on_tag(&self, mut tag: Tag) -> Tag {
        match self {
            Self::Set { key, value } => tag.set(key, value),
            Self::Respell { from, to } if tag.get(to).is_none() => tag.rename(from, to),
            Self::Respell { from: key, .. } | Self::Remove { key } => tag.remove(key),
        }
        tag
    }
}

impl std::fmt::Display for Fix {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Set { key, value } => write!(f, "Write {key}=\"{value}\""),
            Self::Respell { to, .. } => write!(f, "Spell it {to}"),
            Self::Remove { key } => write!(f, "Remove {key}"),
        }
    }
}
