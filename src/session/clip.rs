use crate::imageset::Image;
use crate::texture::Texture;
use std::sync::Arc;

/// Copied images. The system's clipboard gets the text, and the workspace remembers the rest.
#[derive(Clone)]
pub struct Clip {
    pub(super) text: Arc<str>,
    pub(super) images: Arc<[Image]>,
    pub(super) texture: Option<Arc<Texture>>,
    pub(super) is_premultiplied: bool,
}

impl Clip {
    /// Some systems change the line ends.
    pub(super) fn is_behind(&self, text: &str) -> bool {
        self.text.lines().eq(text.lines())
    }
}
