//! From a path to a document with its texture.

use super::Document;
use crate::base::files::{file_name, file_stem, folder_of};
use crate::base::{FileError, Progress};
use crate::detect::{DetectError, Settings, detect_watched};
use crate::imageset::locate::{Located, Spelling, find_imageset, load_texture};
use crate::imageset::{Imageset, TextureState, is_imageset, store};
use crate::texture::Texture;
use std::path::{Path, PathBuf};

pub struct Opening {
    pub document: Document,
    pub texture: Option<Texture>,
    pub texture_state: TextureState,
    pub notices: Vec<String>,
    /// An imageset that uses the texture which was opened bare.
    pub imageset_beside: Option<PathBuf>,
}

/// Opens an imageset, or boxes a texture.
pub fn open(path: &Path, settings: &Settings, progress: &Progress) -> Result<Opening, FileError> {
    let path = &std::path::absolute(path).map_err(|error| FileError::reading(path, &error))?;
    if !is_imageset(path) {
        return box_texture(path, settings, progress);
    }
    let loaded = store::load(path)?;
    let document = Document::new(loaded.set, path.clone(), Some(loaded.stamps));
    Ok(Opening { notices: loaded.notices, ..Opening::of(document, progress) })
}

impl Opening {
    /// Finds and decodes the document's texture.
    pub fn of(document: Document, progress: &Progress) -> Self {
        let (texture, texture_state) = load_texture(document.header(), document.folder(), progress);
        Self { document, texture, texture_state, notices: Vec::new(), imageset_beside: None }
    }
}

fn box_texture(
    path: &Path,
    settings: &Settings,
    progress: &Progress,
) -> Result<Opening, FileError> {
    let texture = Texture::open_watched(path, progress)?;
    let mut set = Imageset::new(&file_stem(path), &file_name(path));
    let mut notices = Vec::new();
    match detect_watched(&texture, settings, progress) {
        Ok(boxes) => set.add_detected(&boxes),
        Err(cause @ DetectError::Cancelled) => return Err(FileError::new(path, cause)),
        // The settings that mend this are in the editor, so the texture still opens.
        Err(cause) => notices.push(FileError::new(Path::new(&file_name(path)), cause).to_string()),
    }
    let destination = folder_of(path).join(format!("{}.imageset", file_stem(path)));
    Ok(Opening {
        document: Document::new(set, destination, None),
        texture_state: TextureState {
            located: Some(Located { path: path.to_owned(), spelling: Spelling::Exact }),
            bounds: Some(texture.bounds()),
            failure: None,
        },
        texture: Some(texture),
        notices,
        imageset_beside: find_imageset(path),
    })
}
