use super::operation::Operation;
use crate::document::ImageId;
use std::sync::Arc;

/// What a session is in the middle of.
pub enum Mode {
    Editing,
    Previewing(Operation),
    Naming(NamingRun),
}

/// Naming one image after another, without the mouse.
pub struct NamingRun {
    /// A frame is in it by its lead. Fixed at the start, so that a list sorted by name doesn't reshuffle the run.
    pub order: Vec<ImageId>,
    pub at: usize,
    pub is_for_unnamed: bool,
    /// The look-alikes of the current image, which would be its other states.
    pub states: Vec<ImageId>,
    pub(super) takes_states: bool,
    /// The user has ticked the states for a name that would go to the current image alone.
    pub(super) insists_on_states: bool,
    /// What follows the last name, for the next image that has none.
    pub(super) suggestion: Option<String>,
    /// The run selects each image in turn, and then gives these back.
    pub(super) selected_before: Arc<Vec<ImageId>>,
}

impl NamingRun {
    pub fn current(&self) -> ImageId {
        self.order[self.at]
    }
}
