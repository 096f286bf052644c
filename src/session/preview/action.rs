//! The actions that start, change, apply and close a preview.

use super::operation::Operation;
use crate::cegui::nine_slice::Suffixes;
use crate::document::edits::redetect::Scope;

pub enum PreviewAction {
    /// Shows this operation, or the same one with other settings.
    Show(Operation),
    /// Keeps the settings of a detection that is showing.
    Detect(Scope),
    Divide,
    /// `are_parts` says whether the selected boxes are one frame's parts, if the user has said.
    Slice {
        suffixes: Suffixes,
        are_parts: Option<bool>,
    },
    Animate,
    Font,
    RepeatExample,
    Repack,
    KeyOut,
    /// This many steps towards fewer boxes, or towards more if it is negative.
    Regroup(i32),
    Apply,
    /// Applies an animation's names and offsets, and copies its XML.
    CopyAnimation,
    Close,
    /// Closes a preview of fewer or more boxes, which was meant for another box.
    CloseRegrouping,
}
