//! The actions that a session takes, sorted by the part that handles them.

use super::clipboard::ClipboardAction;
use super::data_folder::FolderAction;
use super::edit::EditAction;
use super::export::ExportAction;
use super::link::LinkAction;
use super::list::ListAction;
use super::naming::NamingAction;
use super::pictures::PictureAction;
use super::preview::PreviewAction;
use super::save::SaveAction;
use super::select::SelectAction;
use super::skin::SkinAction;
use super::texture::{ReviewAction, TextureAction};

pub enum Action {
    Clipboard(ClipboardAction),
    Edit(EditAction),
    Export(ExportAction),
    Folder(FolderAction),
    Link(LinkAction),
    List(ListAction),
    Naming(NamingAction),
    Picture(PictureAction),
    Preview(PreviewAction),
    Review(ReviewAction),
    Save(SaveAction),
    Select(SelectAction),
    Skin(SkinAction),
    Texture(TextureAction),
    ToggleUncovered,
    DismissBanner,
    /// Sets or clears the status line's message.
    Tell(Option<String>),
}

/// Lets a part's action be given wherever an [`Action`] is wanted.
macro_rules! from_part_actions {
    ($($variant:ident($action:ty)),*) => {$(
        impl From<$action> for Action {
            fn from(action: $action) -> Self {
                Self::$variant(action)
            }
        }
    )*};
}

from_part_actions! {
    Clipboard(ClipboardAction), Edit(EditAction), Export(ExportAction), Folder(FolderAction),
    Link(LinkAction), List(ListAction), Naming(NamingAction), Picture(PictureAction), Preview(PreviewAction),
    Review(ReviewAction), Save(SaveAction), Select(SelectAction), Skin(SkinAction),
    Texture(TextureAction)
}

impl Action {
    /// Whether it must wait for the rows of a large set, which are sorted in the background.
    pub(super) fn needs_current_rows(&self) -> bool {
        use NamingAction::{PasteNames, Rename, StartRun};
        matches!(
            self,
            Self::Clipboard(ClipboardAction::CopyAs(_))
                | Self::Naming(Rename | StartRun { .. } | PasteNames(_))
                | Self::Preview(PreviewAction::Slice { .. } | PreviewAction::Animate)
        )
    }
}
