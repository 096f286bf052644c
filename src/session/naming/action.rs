//! The actions of typing a name, and of a naming run.

use super::typing::Field;
use crate::document::ImageId;

pub enum NamingAction {
    /// Opens the list's field for the image that was selected last.
    Rename,
    Open(Field),
    /// The field has the focus, and holds this text.
    Type(Field, String),
    /// Uses the text. If it has a fault, the field stays open.
    Confirm,
    /// Uses the text. If it has a fault, it is dropped.
    Finish,
    Cancel,
    /// Completes the text with the next name that the data folder asks for.
    Complete,
    DropSuggestion,
    /// Gives one name from each line to the next images.
    PasteNames(String),

    StartRun {
        only_unnamed: bool,
    },
    /// Confirms the text, and goes this many images on or back.
    Step(isize),
    /// Goes to the image at this index of the run.
    MoveTo(usize),
    /// Goes to the next image that is not among these, which have just been named.
    MovePast(Vec<ImageId>),
    /// Whether look-alikes are named as states, from now on in this run.
    TakeStates(bool),
    /// Leaves the current image's look-alikes out.
    DropStates,
    SetEndings(String),
    /// Ends the run, and brings back the selection that it started from.
    EndRun,
    /// Ends the run, and leaves the selection as it is shown.
    AbandonRun,
}

impl NamingAction {
    /// Whether it moves on from the open field, whose text must then be used first.
    pub(super) fn leaves(&self, open: Field) -> bool {
        match self {
            Self::Rename | Self::Open(_) | Self::StartRun { .. } | Self::MoveTo(_) => true,
            Self::Type(field, _) => *field != open,
            _ => false,
        }
    }
}
