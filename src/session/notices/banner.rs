//! Banners: the notices above the canvas, which need no answer now.

use crate::base::FileError;
use crate::project::Renames;
use std::path::PathBuf;

#[derive(Clone)]
pub enum Banner {
    Notice(String),
    /// Why the encoding may be the wrong one.
    Encoding(FileError),
    ImagesetBeside(PathBuf),
    NoTexture,
    /// Why the file of the texture on show can no longer be read.
    LostTexture(FileError),
    /// What `imagefile` would have to say to lead to the texture that the user located.
    OtherPath(String),
    /// The set was opened from a BMFont.
    Font,
    /// This many images are rotated on the texture.
    Turned(usize),
    /// The texture has premultiplied alpha or packed channels.
    Misdrawn,
    /// The last edit added these dropped files, which may have been meant as tabs.
    Dropped(Vec<PathBuf>),
    /// A paint program has saved the texture while its pixels here are unsaved.
    RepaintHeld,
    /// Images that were cut from this imageset while in use have been pasted under these names.
    PastedCut(PathBuf, Renames),
    /// Why the set does not match its linked pictures.
    LinkFailed(FileError),
    /// This many linked pictures have changes that are for other pages.
    OtherPages(usize),
}

impl Banner {
    pub fn is_about_texture(&self) -> bool {
        matches!(
            self,
            Self::NoTexture | Self::LostTexture(_) | Self::OtherPath(_) | Self::RepaintHeld
        )
    }
}
