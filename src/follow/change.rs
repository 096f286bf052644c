//! The result of following: one change for each thing that happened to the art.

use crate::geometry::{Rect, Turn};

/// What kind of change it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Moved,
    /// The art grew or shrank, and may have moved too.
    Resized,
    Turned(Turn),
    /// The box stays, but its art is unlike what it was.
    Repainted,
    /// Art with no box.
    New,
    Gone,
    /// The whole texture, by this factor.
    Scaled(f64),
}

/// One thing that happened to the art. `Id` identifies an image: here, by its index among the boxes.
#[derive(Clone, Debug, PartialEq)]
pub struct Change<Id = usize> {
    pub kind: Kind,
    pub is_doubtful: bool,
    /// Round its boxes before; empty for new art.
    pub before: Rect,
    /// Round its boxes after; the same as `before` for art that is gone.
    pub after: Rect,
    /// Each image that it concerns, with its new box.
    pub images: Vec<(Id, Rect)>,
    /// How far the pixels went.
    pub shift: [i32; 2],
}

impl Change {
    pub(super) fn new(kind: Kind, before: Rect, after: Rect) -> Self {
        Self { kind, is_doubtful: false, before, after, images: Vec::new(), shift: [0; 2] }
    }

    /// The same change, with the caller's ids in place of the indices.
    pub fn with_ids<Id: Copy>(self, ids: &[Id]) -> Change<Id> {
        let Self { kind, is_doubtful, before, after, images, shift } = self;
        let images = images.into_iter().map(|(index, rect)| (ids[index], rect)).collect();
        Change { kind, is_doubtful, before, after, images, shift }
    }
}

impl<Id> Change<Id> {
    /// Whether the user should check it before accepting it.
    pub fn needs_a_look(&self) -> bool {
        self.is_doubtful || matches!(self.kind, Kind::Gone | Kind::Turned(_))
    }
}
