use crate::base::FileError;
use std::path::PathBuf;

/// Something to know that needs no answer now.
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
    /// It was opened from a BMFont.
    Font,
    /// This many images lie turned on the texture.
    Turned(usize),
    /// The texture has premultiplied alpha or packed channels.
    Misdrawn,
    /// These were dropped and added, which led to this revision. They may have been meant as tabs.
    Dropped(Vec<PathBuf>, u64),
    /// A paint program has saved the texture while its pixels here are unsaved.
    RepaintHeld,
}

impl Banner {
    pub(super) fn is_about_texture(&self) -> bool {
        matches!(
            self,
            Self::NoTexture | Self::LostTexture(_) | Self::OtherPath(_) | Self::RepaintHeld
        )
    }
}
