//! References: the places in a data folder that name a set or an image.

use super::data_file::DataFile;
use super::mention::{Built, FontSource, Mention, Named, Sureness};
use super::spaced::name_ends;
use std::path::Path;
use std::sync::Arc;

/// A place in a file that names a set, or an image in it.
#[derive(Clone)]
pub struct Reference {
    pub(super) file: Arc<DataFile>,
    pub(super) mention: usize,
    /// Where the set's name ends in an `S/I`, or the image's in the word after `image:`.
    pub(super) split: usize,
    /// A script makes an image of this name.
    pub(super) is_made: bool,
}

impl Reference {
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn line(&self) -> usize {
        self.file.lines[self.mention].0
    }

    /// Of a long line, only the part round the reference.
    pub fn line_text(&self) -> &str {
        &self.file.lines[self.mention].1
    }

    /// The widget, look, font or animation that it is in.
    pub fn owner(&self) -> Option<&str> {
        self.mention().owner.as_deref()
    }

    /// `None` if it names the set alone, or in 0.7 its whole texture.
    pub fn image(&self) -> Option<&str> {
        match &self.mention().named {
            Named::Pair { .. } | Named::Spaced { .. } if self.is_whole_texture() => None,
            Named::Pair { image, .. } | Named::Glyph { image, .. } => Some(&image.text),
            Named::Spaced { image, .. } => Some(&image.text[..self.split]),
            Named::Joined(word) => word.text.get(self.split + 1..),
            _ => None,
        }
    }

    /// The image's name, with whatever may follow it in a longer value.
    pub(super) fn word_of_image(&self) -> Option<&str> {
        match &self.mention().named {
            Named::Spaced { image, .. } => Some(&image.text),
            _ => self.image(),
        }
    }

    /// Whether it is a character of a pixmap font.
    pub fn is_glyph(&self) -> bool {
        matches!(self.mention().named, Named::Glyph { .. })
    }

    /// Whether it is 0.7's `full_image`.
    pub fn is_whole_texture(&self) -> bool {
        match &self.mention().named {
            Named::Pair { image, .. } => &*image.text == "full_image",
            Named::Spaced { image, .. } => &image.text[..self.split] == "full_image",
            _ => false,
        }
    }

    /// Whether it is meant for an image even if the set has none of that name.
    pub fn can_break(&self) -> bool {
        self.mention().sureness != Sureness::Possible && !self.is_made
    }

    /// If it is a name that is built at run time, the images that it may be: `Item*`, `*` or `Gem`.
    pub fn pattern(&self) -> Option<String> {
        let (known, is_start) = self.known_part()?;
        Some(if is_start { format!("{known}*") } else { known.into() })
    }

    /// Whether it is a name that is built at run time, and may come out as this image's.
    pub fn may_become(&self, image: &str) -> bool {
        self.known_part().is_some_and(|(known, is_start)| match is_start {
            true => image.starts_with(known),
            false => image == known,
        })
    }

    /// What a built name says of the image's, and whether that is only its start.
    pub(super) fn known_part(&self) -> Option<(&str, bool)> {
        let Named::Built(built) = &self.mention().named else { return None };
        Some(match built {
            Built::InSet { start, .. } => (start, true),
            Built::Start(word) => (word.text.get(self.split + 1..)?, true),
            Built::End(word) => (&word.text[..name_ends(&word.text).next()?], false),
        })
    }

    /// The imageset's file, if that is what it knows the set by.
    pub fn file_named(&self) -> Option<&str> {
        match &self.mention().named {
            Named::Glyph { from, .. } if let FontSource::File(file) = &**from => Some(file),
            Named::FontName { file, .. } => Some(file),
            Named::Loaded { file, .. } => Some(&file.text),
            _ => None,
        }
    }

    pub(super) fn mention(&self) -> &Mention {
        &self.file.contents.mentions[self.mention]
    }
}
