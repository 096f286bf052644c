//! What was copied. The system's clipboard gets the text, and the workspace remembers the rest.

use crate::imageset::Image;
use crate::texture::Texture;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Copied {
    pub text: Arc<str>,
    pub(super) images: Arc<[Image]>,
    pub(super) texture: Option<Arc<Texture>>,
    pub(super) is_premultiplied: bool,
}

impl Copied {
    /// Whether the clipboard's `text` is still this one. Some systems change the line ends.
    pub fn has_text(&self, text: &str) -> bool {
        self.text.lines().eq(text.lines())
    }
}
