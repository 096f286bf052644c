//! The preview of a pixmap font: which character each box is, and where it sits on the line.

use super::result::{Preview, PreviewResult, required_art};
use crate::base::language::tr;
use crate::base::words::grouped;
use crate::cegui::Definition;
use crate::cegui::font::FontSettings;
use crate::document::ImageId;
use crate::session::edit::Snapshot;
use crate::session::export::FontOrigin;

#[derive(Clone, Debug, PartialEq)]
pub struct FontDraft {
    pub settings: FontSettings<ImageId>,
    /// The text that is shown in the font.
    pub sample: String,
    /// Where the settings were read from.
    pub definition: Option<Definition>,
    /// Whether the user opened that file, and so needn't be asked where to save.
    pub is_opened: bool,
}

impl FontDraft {
    pub(super) fn origin(self) -> Option<FontOrigin> {
        let mappings = self.settings.saved?.glyphs.iter().map(|it| it.mapping.clone()).collect();
        Some(FontOrigin { definition: self.definition?, mappings, is_opened: self.is_opened })
    }

    pub(super) fn preview(&self, now: &Snapshot) -> PreviewResult {
        let (edit, font) = self.settings.apply_to(&now.content, required_art(now)?)?;
        let characters = grouped(edit.changes.len());
        let summary = tr!(
            "{characters} of {n} box has a character"
                | "{characters} of {n} boxes have a character" % self.settings.boxes(),
            characters
        );
        Ok(Preview { font: Some(font), ..Preview::new(summary, edit) })
    }
}
