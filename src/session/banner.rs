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
}

impl Banner {
    pub(super) fn is_about_texture(&self) -> bool {
        matches!(self, Self::NoTexture | Self::LostTexture(_) | Self::OtherPath(_))
    }
}
