//! An edit on its way to the document, with what is to follow if it gets there.

use super::snapshot::Snapshot;
use crate::base::language::t;
use crate::document::edits::example::Example;
use crate::document::{CheckedEdit, Edit};
use crate::session::effect::Effect;
use crate::session::texture::PreparedTexture;

/// It holds only for the revision that it was made from.
pub struct EditRequest {
    pub(super) edit: CheckedEdit,
    pub(super) example: Option<Example>,
    /// The new texture, if the edit changes pixels.
    pub(super) texture: Option<PreparedTexture>,
    /// The user has agreed to harm images that are in use.
    pub(super) is_confirmed: bool,
    pub(super) on_success: Effect,
    /// In the place of `on_success`, if the edit changes nothing.
    pub(super) on_unchanged: Option<Effect>,
}

impl EditRequest {
    /// Does the slow part of making the edit, so call it in a job if the edit changes pixels.
    pub fn new(now: &Snapshot, edit: Edit) -> Self {
        let texture = PreparedTexture::after(&edit, &now.settings);
        Self::with_texture(now, edit, texture)
    }

    /// For an edit whose new texture has been prepared already.
    pub fn with_texture(now: &Snapshot, edit: Edit, texture: Option<PreparedTexture>) -> Self {
        let last = now.example.as_ref().filter(|_| texture.is_none());
        Self {
            example: Example::after_edit(last, &now.content, &edit),
            edit: edit.checked_against(&now.content),
            texture,
            is_confirmed: false,
            on_success: Effect::None,
            on_unchanged: None,
        }
    }

    /// `effect` follows once the edit is applied or found needless, and never after a refusal.
    pub fn on_success(self, effect: impl Into<Effect>) -> Self {
        Self { on_success: effect.into(), ..self }
    }

    /// An edit that changes nothing says so, and is no success.
    pub fn expecting_change(self) -> Self {
        Self { on_unchanged: Some(Effect::tell(t("That changed nothing."))), ..self }
    }
}
