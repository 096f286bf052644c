//! A cheap copy of a session's data, from which edits and jobs are computed on any thread.

use crate::detect::Settings;
use crate::document::edits::example::Example;
use crate::document::{Art, Content, ImageId};
use crate::geometry::Rect;
use std::sync::Arc;

/// From this many images, whatever goes through them all is done on another thread.
pub const LARGE_SET: usize = 10_000;

#[derive(Clone)]
pub struct Snapshot {
    pub content: Arc<Content>,
    pub selected: Arc<Vec<ImageId>>,
    pub art: Option<Art>,
    /// Where boxes may be moved to.
    pub room: Rect,
    /// Whether it was packed from pictures, and has not been saved yet.
    pub is_new: bool,
    pub settings: Settings,
    /// The last edit, if it could be repeated on other boxes.
    pub example: Option<Example>,
    /// The revision of the document.
    pub revision: u64,
    pub texture_revision: u64,
}

impl Snapshot {
    /// A cache key for what depends on both the document and the texture.
    pub fn revisions(&self) -> (u64, u64) {
        (self.revision, self.texture_revision)
    }
}
