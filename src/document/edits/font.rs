//! The edit that turns images into the glyphs of a pixmap font.

use crate::cegui::font::{BuiltFont, FontSettings, PixmapFont};
use crate::document::{Art, Content, Edit, EditKind, ImageId};

impl FontSettings<ImageId> {
    /// The font, and the edit that it needs. The error says what is wrong with the characters.
    pub fn apply_to(&self, content: &Content, art: &Art) -> Result<(Edit, PixmapFont), String> {
        let BuiltFont { font, changed, added } = self.build(content, art)?;
        let changes = changed.into_iter().map(|(id, image)| (id, Some(image))).collect();
        let added = Vec::from_iter(added);
        Ok((Edit { changes, added, selects_added: false, ..Edit::new(EditKind::Font) }, font))
    }
}
