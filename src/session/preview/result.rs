//! The result of a preview: the edit that an operation would make, and what to show of it.

use crate::base::language::t;
use crate::cegui::font::PixmapFont;
use crate::detect::Grid;
use crate::document::{Art, Edit, ImageId, Selection};
use crate::session::edit::Snapshot;
use crate::session::texture::PreparedTexture;
use crate::texture::ArtRule;

/// The error says why the operation can't be applied.
pub type PreviewResult = Result<Preview, String>;

pub struct Preview {
    pub edit: Edit,
    /// As flags, because drawing asks about every image in every frame.
    pub(super) replaced: Selection,
    pub summary: String,
    /// Which pixels are background under a detection's settings.
    pub rule: Option<ArtRule>,
    /// The grid that a detection used.
    pub grid: Option<Grid>,
    /// How many steps coarser it got, or finer if it is negative.
    pub steps: i32,
    /// The texture that it would give.
    pub texture: Option<PreparedTexture>,
    /// The number of sprites with no box, which it would leave out.
    pub lost_sprites: usize,
    pub font: Option<PixmapFont>,
}

impl Preview {
    pub(super) fn new(summary: String, edit: Edit) -> Self {
        let mut replaced = Selection::default();
        replaced.add(edit.changes.iter().map(|(id, _)| *id));
        Self {
            edit,
            replaced,
            summary,
            rule: None,
            grid: None,
            steps: 0,
            texture: None,
            lost_sprites: 0,
            font: None,
        }
    }

    pub fn replaces(&self, id: ImageId) -> bool {
        self.replaced.contains(id)
    }
}

/// For the operations that read pixels.
pub(super) fn required_art(now: &Snapshot) -> Result<&Art, String> {
    now.art.as_ref().ok_or_else(|| t("There is no texture.").into())
}
