//! The actions that start, change, apply and close a preview.

use super::operation::Operation;
use crate::cegui::animation_file::AnimationDefinition;
use crate::cegui::font_file::FontDefinition;
use crate::cegui::nine_slice::Suffixes;
use crate::document::edits::redetect::Scope;
use std::path::PathBuf;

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
    /// Each shows what has been read from a file.
    OpenAnimation(Box<AnimationDefinition>),
    OpenFont(Box<FontDefinition>),
    /// Shows the font or the animation of this name in this file instead.
    Choose(PathBuf, String),
    RepeatExample,
    Repack,
    KeyOut,
    /// This many steps towards fewer boxes, or towards more if it is negative.
    Regroup(i32),
    Apply,
    /// Applies an animation's names and offsets, and copies its XML.
    CopyAnimation,
    /// The same, but asks for a file to put it in.
    SaveAnimation,
    Close,
    /// Closes a preview of fewer or more boxes, which was meant for another box.
    CloseRegrouping,
}
