//! From a path to a document with its texture.

use super::Document;
use crate::base::files::{file_name, file_stem, folder_of};
use crate::base::{FileError, Progress};
use crate::detect::{DetectError, Settings, detect_watched};
use crate::imageset::locate::{Located, Spelling, find_imageset, imagefile_from, load_texture};
use crate::imageset::store::{self, Loaded};
use crate::imageset::{Imageset, OpenError, TextureState, is_imageset, names};
use crate::texture::{FileKind, Texture};
use crate::xml::Encoding;
use std::path::{Path, PathBuf};

pub struct Opening {
    pub document: Document,
    pub texture: Option<Texture>,
    pub texture_state: TextureState,
    pub notices: Vec<String>,
    /// Says so if the encoding may be the wrong one.
    pub encoding_notice: Option<FileError>,
    /// An imageset that uses the texture which was opened bare.
    pub imageset_beside: Option<PathBuf>,
}

/// Opens an imageset, or boxes a texture. `encoding` is the user's word on an imageset's.
pub fn open(
    path: &Path,
    encoding: Option<Encoding>,
    settings: &Settings,
    progress: &Progress,
) -> Result<Opening, OpenError> {
    let path = &std::path::absolute(path).map_err(|error| FileError::reading(path, &error))?;
    if !is_imageset(path) {
        return Ok(box_texture(path, settings, progress)?);
    }
    let Loaded { set, stamps, notices, encoding_notice } = store::load(path, encoding)?;
    let document = Document::new(set, path.clone(), Some(stamps));
    Ok(Opening { notices, encoding_notice, ..Opening::of(document, progress) })
}

impl Opening {
    /// Finds and decodes the document's texture.
    pub fn of(document: Document, progress: &Progress) -> Self {
        let (texture, texture_state) = load_texture(document.header(), document.folder(), progress);
        Self {
            document,
            texture,
            texture_state,
            notices: Vec::new(),
            encoding_notice: None,
            imageset_beside: None,
        }
    }
}

fn box_texture(
    path: &Path,
    settings: &Settings,
    progress: &Progress,
) -> Result<Opening, FileError> {
    let located = Located::new(path.to_owned(), Spelling::Exact);
    let texture = Texture::open_watched(path, progress)?;
    let mut set = Imageset::new(&file_stem(path), &file_name(path));
    let mut notices = Vec::new();
    if let Err(error) = imagefile_from(folder_of(path), path, &set.header.imagefile) {
        notices.push(error.to_string());
    }
    match detect_watched(&texture, settings, progress) {
        Ok(boxes) => set.images = names::for_detected(&boxes),
        Err(cause @ DetectError::Cancelled) => return Err(FileError::new(path, cause)),
        // The settings that mend this are in the editor, so the texture still opens.
        Err(cause) => notices.push(FileError::new(Path::new(&file_name(path)), cause).to_string()),
    }
    let destination = folder_of(path).join(format!("{}.imageset", file_stem(path)));
    Ok(Opening {
        document: Document::new(set, destination, None),
        texture_state: TextureState {
            located: Some(located),
            bounds: Some(texture.bounds()),
            kind: FileKind::of(path),
            failure: None,
        },
        texture: Some(texture),
        notices,
        encoding_notice: None,
        imageset_beside: find_imageset(path),
    })
}
