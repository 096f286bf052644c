//! The preview of a pixmap font: which character each box is, and where it sits on the line.

use super::result::{Preview, PreviewResult, required_art};
use crate::base::language::tr;
use crate::base::words::grouped;
use crate::cegui::font::{FontMetrics, FontSettings};
use crate::document::ImageId;
use crate::session::edit::Snapshot;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct FontDraft {
    pub settings: FontSettings<ImageId>,
    /// The text that is shown in the font.
    pub sample: String,
}

impl FontDraft {
    /// A font of the selected images, or with fewer than two, of all.
    pub(super) fn guess(now: &Snapshot, metrics: Option<Arc<FontMetrics>>) -> Option<Self> {
        let ids = if now.selected.len() > 1 {
            now.selected.to_vec()
        } else {
            now.content.ids().collect()
        };
        let settings = FontSettings::guess(&now.content, &ids, now.art.as_ref()?, metrics);
        Some(Self { settings, sample: String::new() })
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
