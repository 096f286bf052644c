//! The actions on the texture. All but the first two report the result of a job or an edit.

use super::prepared::PreparedTexture;
use super::review::Review;
use crate::detect::Settings;
use crate::document::Art;
use crate::imageset::TextureState;
use crate::imageset::locate::Located;
use crate::texture::{ArtRule, FileKind};
use std::path::PathBuf;

pub enum TextureAction {
    /// Asks where the texture is.
    Locate,
    /// Asks for the texture that the boxes were made on, and reviews what has changed since.
    CompareWithOlder,

    /// Shows the boxes on the texture at this path, and leaves `imagefile` as it is.
    Load(PathBuf),
    Loaded(Box<Loaded>),
    /// This `imagefile` leads to the file that is shown already.
    FoundAgain(String, Located),
    OlderLoaded(Art),
    /// The file has changed on disk. `is_from_other_tab` if that was a save in this window.
    Reloaded {
        texture: PreparedTexture,
        is_from_other_tab: bool,
    },
    /// An edit, an undo or a redo has changed the pixels.
    Painted(PreparedTexture),
    /// The pixels were saved to this file.
    Saved(Located, Option<FileKind>),
    /// A detection was applied with these settings, which give this background.
    UseSettings(Settings, ArtRule),
}

/// The result of looking for a texture.
pub struct Loaded {
    /// What the set's `imagefile` was then.
    pub imagefile: String,
    pub texture: Option<PreparedTexture>,
    pub state: TextureState,
    /// If it is a scaled copy of the texture that the boxes were made on.
    pub review: Option<Review>,
}
