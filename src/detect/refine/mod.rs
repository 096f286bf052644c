//! Detection that starts from the boxes that a sheet already has, and corrects or adds to them.

pub mod by_example;
mod coverage;
pub mod grid_cells;
pub mod regroup;
pub mod uncovered;

pub(crate) use coverage::Coverage;

use crate::geometry::Rect;

/// A box that is on the sheet already. `Id` is how the caller knows it.
#[derive(Clone, Copy)]
pub struct ExistingBox<Id> {
    pub id: Id,
    pub rect: Rect,
    /// Whether the user drew or reshaped it.
    pub is_hand_made: bool,
    /// Whether it has no name or setting that the user chose.
    pub is_plain: bool,
}

/// New boxes that take the place of existing ones.
pub struct Replacement<Id> {
    pub old: Vec<Id>,
    pub new: Vec<Rect>,
}
