use super::texture::PreparedTexture;
use crate::detect::Settings;
use crate::document::edits::example::Example;
use crate::document::{Art, CheckedEdit, Content, Edit, ImageId};
use crate::geometry::Rect;
use std::sync::Arc;

/// From this many images, whatever goes through them all is done on another thread.
pub const LARGE_SET: usize = 10_000;

/// What an edit is worked out from. It costs next to nothing, and can go to another thread.
#[derive(Clone)]
pub struct Snapshot {
    pub content: Arc<Content>,
    pub selected: Arc<Vec<ImageId>>,
    pub art: Option<Art>,
    /// Where boxes may be moved to.
    pub room: Rect,
    pub settings: Settings,
    pub(super) example: Option<Example>,
}

/// An edit with the slow part of making it done, and the example that it leaves.
pub struct PreparedEdit {
    pub edit: CheckedEdit,
    pub example: Option<Example>,
    /// If it changes pixels.
    pub decoded: Option<PreparedTexture>,
}

impl Snapshot {
    pub(super) fn prepare(&self, edit: Edit) -> PreparedEdit {
        let decoded = self.texture_after(&edit);
        self.prepare_with(edit, decoded)
    }

    pub(super) fn texture_after(&self, edit: &Edit) -> Option<PreparedTexture> {
        Some(PreparedTexture::of(edit.repaint.as_ref()?.to.clone(), &self.settings))
    }

    /// `decoded` is its [`Self::texture_after`].
    pub(super) fn prepare_with(
        &self,
        edit: Edit,
        decoded: Option<PreparedTexture>,
    ) -> PreparedEdit {
        let last = self.example.as_ref().filter(|_| decoded.is_none());
        let example = Example::after_edit(last, &self.content, &edit);
        PreparedEdit { edit: edit.checked_against(&self.content), example, decoded }
    }
}
