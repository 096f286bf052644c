//! The actions that change the document or go through its history.

use super::locks::Lock;
use super::request::EditRequest;
use super::snapshot::Snapshot;
use crate::base::Progress;
use crate::base::language::t;
use crate::document::{Art, Direction, Edit, ImageId, Saved};
use crate::imageset::Format;
use crate::session::effect::Effect;
use crate::texture::Texture;
use std::sync::Arc;

pub enum EditAction {
    /// Computes an edit and applies it. See [`Self::make`] and [`Self::make_from_pixels`].
    Make(Effect),
    Apply(Box<EditRequest>),
    /// Asks first if anything would be lost.
    Convert(Format),
    Undo,
    Redo,
    /// Undoes or redoes until this many steps are in force.
    GoToStep(usize),
    /// Undoes or redoes one step that changes pixels, which a job has computed.
    StepWithPixels(Direction, Arc<Texture>),
    /// Ends a run of edits that make one undo step, such as a held key or a dragged number.
    EndUndoStep,
    CancelUndoStep,
    /// Locks or hides the selection, or releases it.
    ToggleLock(Lock),
    ReleaseAll,
    /// Those that the user had when the set was last open.
    RestoreLocks {
        locked: Vec<ImageId>,
        hidden: Vec<ImageId>,
    },
    MarkSaved(Box<Saved>),
    /// The texture was replaced from outside, so edits of its pixels can't be undone any more.
    ForgetPixels,
}

impl EditAction {
    /// An edit that is made at once, unless the set is large.
    pub fn make(make: impl FnOnce(&Snapshot) -> Edit + Send + 'static) -> Self {
        Self::Make(Effect::compute(|now| EditRequest::new(now, make(now)).into()))
    }

    /// An edit that reads the pixels, and so is always a job.
    pub fn make_from_pixels(
        make: impl FnOnce(&Snapshot, &Art, &Progress) -> Edit + Send + 'static,
    ) -> Self {
        Self::Make(Effect::document_job(t("Working"), |now, progress| {
            let Some(art) = &now.art else { return Effect::None };
            EditRequest::new(now, make(now, art, progress)).expecting_change().into()
        }))
    }
}

impl From<EditRequest> for Effect {
    fn from(request: EditRequest) -> Self {
        EditAction::Apply(request.into()).into()
    }
}
