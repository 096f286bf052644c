//! From a path to a document with its texture.

use super::painting::gather::{self, Gathering};
use super::{Document, Pixels};
use crate::base::files::{file_name, file_stem, folder_of};
use crate::base::words::first_few;
use crate::base::{FileError, Progress};
use crate::detect::{DetectError, Detector, Settings};
use crate::formats::{self, Page};
use crate::imageset::locate::{Located, Spelling, find_imageset, imagefile_from, load_texture};
use crate::imageset::store::{self, Loaded};
use crate::imageset::{Format, Imageset, OpenError, TextureState, is_imageset, names};
use crate::pack::Packing;
use crate::texture::{ArtRule, FileKind, Texture};
use crate::xml::Encoding;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Opening {
    pub document: Document,
    pub texture: Option<Arc<Texture>>,
    /// Known if the texture was boxed, since that has told its art from its background.
    pub rule: Option<ArtRule>,
    pub texture_state: TextureState,
    pub notices: Vec<String>,
    /// Says so if the encoding may be the wrong one.
    pub encoding_notice: Option<FileError>,
    /// An imageset that uses the texture which was opened bare.
    pub imageset_beside: Option<PathBuf>,
    /// The pictures and folders that a new set was packed from.
    pub sources: Vec<PathBuf>,
}

/// Opens an imageset or each page of another engine's atlas, or boxes a texture. `encoding` is the
/// user's word on the file's.
pub fn open(
    path: &Path,
    encoding: Option<Encoding>,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Opening>, OpenError> {
    let path = &std::path::absolute(path).map_err(|error| FileError::reading(path, &error))?;
    if let Some(pages) = formats::open(path, encoding)? {
        return pages.into_iter().map(|page| Ok(import(page.usable()?, path, progress))).collect();
    } else if !is_imageset(path) {
        return Ok(vec![box_texture(path, settings, progress)?]);
    }
    let Loaded { set, stamps, notices, encoding_notice } = store::load(path, encoding)?;
    let document = Document::new(set, path.clone(), Some(stamps));
    Ok(vec![Opening { notices, encoding_notice, ..Opening::of(document, progress) }])
}

fn import(page: Page, atlas: &Path, progress: &Progress) -> Opening {
    let Page { set, mut notes, .. } = page;
    notes.extend(formats::notes_for_cegui(&set));
    let destination = atlas.with_file_name(format!("{}.imageset", set.header.name));
    let document =
        Document { source: Some(atlas.to_owned()), ..Document::new(set, destination, None) };
    let notice =
        (!notes.is_empty()).then(|| format!("{}: {}.", file_name(atlas), notes.join("; ")));
    Opening { notices: Vec::from_iter(notice), ..Opening::of(document, progress) }
}

/// A new set on a new texture, named after the folder of the first of `sources`. It is meant to
/// go beside that folder, where it can't become a source itself.
pub fn pack_pictures(sources: &[PathBuf], progress: &Progress) -> Result<Opening, OpenError> {
    let first = sources.first().map_or(Path::new("."), PathBuf::as_path);
    let first = std::path::absolute(first).map_err(|error| FileError::reading(first, &error))?;
    let folder = if first.is_dir() { &first } else { folder_of(&first) };
    let gathering = Gathering { format: Format::V08, encoding: None, skipped: None, trim: None };
    let gathered = gathering.run(sources, progress)?;
    let packed = gathered.art.pack(Packing::default(), [0; 4], progress);
    let (texture, images) = packed.map_err(|cause| FileError::new(folder, cause))?;
    let name = folder.file_name().map_or("Pictures".into(), |name| name.to_string_lossy());
    let mut set = Imageset::new(&name, &format!("{name}.png"));
    set.images = images;
    let destination = folder.parent().unwrap_or(folder).join(format!("{name}.imageset"));
    let document = Document {
        pixels: Some(Pixels::new(texture, None)),
        ..Document::new(set, destination, None)
    };
    let notes = Vec::from_iter(gathered.notes.iter().map(FileError::brief));
    let notices = Vec::from_iter((!notes.is_empty()).then(|| first_few(&notes, "; ")));
    Ok(Opening {
        notices,
        sources: gather::whole_folders(sources),
        ..Opening::of(document, progress)
    })
}

impl Opening {
    /// Finds and decodes the document's texture, unless the document has its own pixels.
    pub fn of(document: Document, progress: &Progress) -> Self {
        let (texture, mut texture_state) = match document.pixels() {
            Some(pixels) if !pixels.has_file() => {
                (None, TextureState { is_unwritten: true, ..Default::default() })
            }
            _ => load_texture(document.header(), document.folder(), progress),
        };
        let texture =
            document.pixels().map(|pixels| pixels.texture.clone()).or(texture.map(Arc::new));
        texture_state.bounds = texture.as_deref().map(Texture::bounds);
        Self {
            document,
            texture,
            rule: None,
            texture_state,
            notices: Vec::new(),
            encoding_notice: None,
            imageset_beside: None,

            sources: Vec::new(),
        }
    }
}

fn box_texture(
    path: &Path,
    settings: &Settings,
    progress: &Progress,
) -> Result<Opening, FileError> {
    let located = Located::new(path.to_owned(), Spelling::Exact);
    progress.begin_stage(0.0..0.5);
    let texture = Texture::open_watched(path, progress)?;
    progress.begin_stage(0.5..1.0);
    let mut set = Imageset::new(&file_stem(path), &file_name(path));
    let mut notices = Vec::new();
    if let Err(error) = imagefile_from(folder_of(path), path, &set.header.imagefile) {
        notices.push(error.to_string());
    }
    let detector = Detector::new(&texture, settings);
    match detector.run(settings.area, progress) {
        Ok((boxes, _)) => set.images = names::for_detected(&boxes),
        Err(cause @ DetectError::Cancelled) => return Err(FileError::new(path, cause)),
        // The settings that fix this are in the editor, so the texture still opens.
        Err(cause) => notices.push(FileError::new(Path::new(&file_name(path)), cause).to_string()),
    }
    let destination = folder_of(path).join(format!("{}.imageset", file_stem(path)));
    Ok(Opening {
        document: Document::new(set, destination, None),
        texture_state: TextureState {
            located: Some(located),
            bounds: Some(texture.bounds()),
            kind: FileKind::of(path),
            ..TextureState::default()
        },
        rule: Some(detector.art_rule()),
        texture: Some(texture.into()),
        notices,
        encoding_notice: None,
        imageset_beside: find_imageset(path),

        sources: Vec::new(),
    })
}
