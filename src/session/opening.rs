//! The slow part of opening a file, which runs on another thread.

use super::id::SessionId;
use super::texture::Decoded;
use crate::base::files::{same_file, write_atomically};
use crate::base::{FileError, Progress};
use crate::detect::Settings;
use crate::document::{self, Opening};
use crate::imageset::OpenError;
use crate::xml::Encoding;
use std::path::{Path, PathBuf};

/// All that a session starts from.
pub struct Loaded {
    pub opening: Opening,
    pub decoded: Option<Decoded>,
    pub settings: Settings,
    /// The user's word on the encoding, which holds for a reload too.
    pub encoding: Option<Encoding>,
}

impl Loaded {
    pub fn of(mut opening: Opening, settings: Settings, encoding: Option<Encoding>) -> Self {
        let decoded = opening.texture.take().map(|texture| Decoded::of(texture.into(), &settings));
        Self { opening, decoded, settings, encoding }
    }
}

pub enum Source {
    File(PathBuf, Option<Encoding>),
    /// The folder to unpack it in.
    Sample(PathBuf),
}

pub enum Found {
    Loaded(Box<Loaded>),
    OpenAlready(SessionId),
}

/// `open` lists the files that have a tab.
pub fn load(
    source: Source,
    open: &[(SessionId, PathBuf)],
    settings: Settings,
    progress: &Progress,
) -> Result<Found, OpenError> {
    let (path, encoding) = match source {
        Source::File(path, encoding) => (path, encoding),
        Source::Sample(folder) => (unpack_sample(&folder)?, None),
    };
    if let Some((id, _)) = open.iter().find(|(_, file)| *file == path || same_file(file, &path)) {
        return Ok(Found::OpenAlready(*id));
    }
    let opening = document::open(&path, encoding, &settings, progress)?;
    Ok(Found::Loaded(Loaded::of(opening, settings, encoding).into()))
}

/// The sample is part of the program, but an imageset needs a texture on disk to refer to.
fn unpack_sample(folder: &Path) -> Result<PathBuf, FileError> {
    let path = folder.join("sample.png");
    if !path.exists() {
        std::fs::create_dir_all(folder).map_err(|error| FileError::writing(folder, &error))?;
        write_atomically(&path, include_bytes!("../../assets/sample.png"))?;
    }
    Ok(path)
}
