//! A texture that is ready to be shown: its background is known, and its reduced copies are made.

use crate::detect::{Settings, art_on};
use crate::document::{Art, Edit};
use crate::texture::{Reduced, Texture};
use std::sync::Arc;

pub struct PreparedTexture {
    pub art: Art,
    /// The largest first.
    pub overviews: Arc<[Reduced]>,
}

impl PreparedTexture {
    pub fn of(texture: Arc<Texture>, settings: &Settings) -> Self {
        Self::of_art(art_on(texture, settings))
    }

    pub fn of_art(art: Art) -> Self {
        Self { overviews: Reduced::overviews(&art.texture).into(), art }
    }

    /// The texture that `edit` gives, if it changes pixels.
    pub fn after(edit: &Edit, settings: &Settings) -> Option<Self> {
        Some(Self::of(edit.repaint.as_ref()?.to.clone(), settings))
    }
}
