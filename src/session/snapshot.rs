use crate::detect::Settings;
use crate::document::{Art, Content, ImageId};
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
}
