use super::data_file::DataFile;
use super::mention::{FontSource, Mention, Named, Sureness};
use std::path::Path;
use std::sync::Arc;

/// A place in a file that names a set, or an image in it.
#[derive(Clone)]
pub struct Reference {
    pub(super) file: Arc<DataFile>,
    pub(super) mention: usize,
    /// Where the set's name ends in an `S/I`.
    pub(super) slash: usize,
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
            Named::Pair { image, .. } | Named::Spaced { image, .. } => {
                Some(&*image.text).filter(|&name| name != "full_image")
            }
            Named::Glyph { image, .. } => Some(&image.text),
            Named::Joined(word) => word.text.get(self.slash + 1..),
            Named::Set(_) | Named::FontName { .. } | Named::Font(_) | Named::Loaded { .. } => None,
        }
    }

    /// Whether it is meant for an image even if the set has none of that name.
    pub fn can_dangle(&self) -> bool {
        self.mention().sureness != Sureness::Possible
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
