//! From a file of any format that is read to imagesets.

use super::frame::{FontMetrics, StatedPage};
use super::reader::{Pages, Reader, parse_json};
use super::{bmfont, libgdx, plain_json, plist, starling, texture_packer, tiled};
use crate::base::files::{file_name, file_stem, folder_of, relative_path};
use crate::base::language::{t, tr};
use crate::base::words::{count, grouped};
use crate::base::{FileError, limits};
use crate::imageset::locate::{Spelling, as_imagefile, find_texture};
use crate::imageset::names::{DefaultNames, FreeNames};
use crate::imageset::{Image, Imageset, OpenError, read_limited};
use crate::texture;
use crate::xml::encoding::decode;
use crate::xml::{self, BYTE_ORDER_MARK, Element, Encoding};
use serde::de::IgnoredAny;
use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

static READERS: &[&[Reader]] = &[
    texture_packer::READERS,
    starling::READERS,
    plist::READERS,
    tiled::READERS,
    bmfont::READERS,
    plain_json::READERS,
    libgdx::READERS,
];

/// The content decides, so these only filter dialogs and searches.
pub const EXTENSIONS: [&str; 11] =
    ["json", "xml", "atlas", "pack", "txt", "plist", "tsx", "tmx", "tsj", "tmj", "fnt"];

/// Enough for the comments before a root element.
const HEAD: u64 = 64 << 10;

/// One texture of an atlas.
pub struct Page {
    /// Its `imagefile` starts from the atlas's folder.
    pub set: Imageset,
    /// What is lost or changed.
    pub notes: Vec<String>,
    /// If it is a font.
    pub metrics: Option<FontMetrics>,
}

/// `None` for what is no other engine's atlas, such as a texture or an imageset. There is at least
/// one page.
pub fn open(path: &Path, encoding: Option<Encoding>) -> Result<Option<Vec<Page>>, OpenError> {
    let Some(stated) = read(path, encoding)? else { return Ok(None) };
    let refuse = |cause: String| OpenError::Other(FileError::new(path, cause));
    let stated = stated.map_err(refuse)?;
    if stated.is_empty() {
        return Err(refuse(t("it names no texture").into()));
    } else if stated.iter().map(|page| page.frames.len()).sum::<usize>() > limits::IMAGES {
        return Err(refuse(tr!(
            "it has more than the limit of {} images",
            grouped(limits::IMAGES)
        )));
    }
    let is_alone = stated.len() == 1;
    Ok(Some(stated.iter().map(|page| Page::of(page, path, is_alone)).collect()))
}

fn read(path: &Path, encoding: Option<Encoding>) -> Result<Option<Pages>, OpenError> {
    let mut head = Vec::new();
    // A file that can't be read is reported by whatever opens it next. A pipe can be read only once.
    if path.is_file() {
        _ = std::fs::File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
    }
    let start = Encoding::shown_by(&head).unwrap_or(Encoding::UTF_8).decode_lossily(&head);
    let start = start.trim_start_matches(BYTE_ORDER_MARK).trim_start();
    let text = || -> Result<String, OpenError> {
        let decoded = decode(&read_limited(path)?, encoding);
        let decoded = decoded.map_err(|cause| OpenError::Encoding(FileError::new(path, cause)))?;
        Ok(decoded.text.trim_start_matches(BYTE_ORDER_MARK).to_owned())
    };
    let is_text = !start.contains('\0');
    if is_text && start.starts_with('{') {
        return Ok(Some(read_json(&text()?, path)));
    }
    let root = start.starts_with('<').then(|| xml::root_name(start)).flatten();
    for reader in READERS.iter().copied().flatten() {
        return Ok(Some(match *reader {
            Reader::Binary(magic, read) if head.starts_with(magic) => read(&read_limited(path)?),
            Reader::Xml(name, read) if root.as_deref() == Some(name) => {
                Element::root_of(&text()?).and_then(|root| read(&root, path))
            }
            Reader::Text(knows, read) if is_text && root.is_none() && knows(start) => {
                read(&text()?)
            }
            _ => continue,
        }));
    }
    Ok(None)
}

fn read_json(text: &str, path: &Path) -> Pages {
    let keys: HashMap<String, IgnoredAny> = parse_json(text)?;
    let pages = READERS.iter().copied().flatten().find_map(|reader| match *reader {
        Reader::Json(key, read) if keys.contains_key(key) => Some(read(text, path)),
        _ => None,
    });
    pages.unwrap_or(Err(
        t("this JSON is no atlas: it has no \"frames\", \"textures\" or tiles").into()
    ))
}

impl Page {
    fn of(stated: &StatedPage, atlas: &Path, is_alone: bool) -> Self {
        let mut notes = Vec::new();
        let images = images_of(stated, &mut notes);
        let imagefile = match imagefile_of(stated, atlas, is_alone) {
            Some(found) => found,
            None if stated.texture.is_empty() => file_stem(atlas) + ".png",
            None => stated.texture.clone(),
        };
        let [found, named] =
            [&imagefile, &stated.texture].map(|it| PathBuf::from(it.replace('\\', "/")));
        if !stated.texture.is_empty() && !file_name(&found).eq_ignore_ascii_case(&file_name(&named))
        {
            notes.push(tr!(
                "it names the texture \"{}\"; {imagefile} is used",
                stated.texture,
                imagefile
            ));
        }
        let mut set = Imageset::new(&file_stem(&found), &imagefile);
        set.images = images;
        Self { set, notes, metrics: stated.metrics.clone() }
    }

    /// Its texture's file name.
    pub fn name(&self) -> String {
        file_name(Path::new(&self.set.header.imagefile.replace('\\', "/")))
    }
}

fn images_of(stated: &StatedPage, notes: &mut Vec<String>) -> Vec<Image> {
    let mut images =
        Vec::from_iter(stated.frames.iter().map(|it| it.to_image(&xml::storable(&it.name))));
    // A repeat must not take the name of a later image.
    let (mut free, mut used) = (FreeNames::among(&images), std::collections::HashSet::new());
    let mut fresh = DefaultNames::after(&images, images.len());
    for image in &mut images {
        if image.name.is_empty() {
            image.name = fresh.take().into();
        } else if !used.insert(image.name.clone()) {
            image.name = free.take(&image.name).into();
        }
    }
    let renamed = Vec::from_iter(
        images.iter().zip(&stated.frames).filter(|(new, old)| *new.name != old.name),
    );
    if let Some((new, old)) = renamed.first() {
        let number = count(renamed.len(), "image");
        notes.push(tr!(
            "{number} had no usable name of its own: \"{}\" is now \"{}\"",
            old.name,
            new.name,
            number
        ));
    }
    let pivots = stated.frames.iter().filter(|frame| frame.has_pivot()).count();
    if pivots > 0 {
        notes.push(tr!(
            "{} became offsets, by which CEGUI shifts what it draws",
            count(pivots, "pivot")
        ));
    }
    if !stated.lost.is_empty() {
        notes.push(tr!("an imageset can't hold its {}", stated.lost.join(", ")));
    }
    images
}

/// Atlases are renamed and textures converted, with the name inside left as it was.
fn imagefile_of(stated: &StatedPage, atlas: &Path, is_alone: bool) -> Option<String> {
    let folder = folder_of(atlas);
    // Up to the first dot, for endings such as `.pvr.ccz` and `.atlas.txt`.
    let stems = |name: &str| {
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        [file_stem(Path::new(name)), name.split('.').next().unwrap_or(name).to_owned()]
    };
    let own = is_alone.then(|| stems(&file_name(atlas))).into_iter().flatten();
    let guesses = own.chain(stems(&stated.texture));
    let guesses =
        guesses.flat_map(|stem| texture::EXTENSIONS.map(|ending| format!("{stem}.{ending}")));
    let beside = guesses.filter(|name| folder.join(name).is_file());
    let mut found = [stated.texture.clone()].into_iter().chain(beside).filter_map(|name| {
        let located =
            find_texture(&name, folder).filter(|it| texture::FileKind::of(&it.path).is_some())?;
        let imagefile = match located.spelling {
            Spelling::Exact if Path::new(&name).is_relative() => name,
            _ => as_imagefile(&relative_path(&located.path, folder)).ok()?,
        };
        Some((located.path, imagefile))
    });
    let holds_all = |(path, _): &(PathBuf, String)| {
        let bounds = texture::bounds_of_file(path);
        bounds.is_none_or(|bounds| {
            stated.frames.iter().all(|it| bounds.encloses(it.to_image("").rect))
        })
    };
    let first = found.next()?;
    let (_, imagefile) =
        if holds_all(&first) { first } else { found.find(holds_all).unwrap_or(first) };
    Some(imagefile)
}
