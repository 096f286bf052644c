//! Opening another engine's atlas: recognising its format, and converting it to imagesets.

use super::found::{Found, joined};
use super::page::Page;
use super::reader::{Pages, Reader, parse_json, parse_xml};
use super::{bmfont, libgdx, plain_json, plist, starling, texture_packer, tiled};
use crate::base::files::read_limited;
use crate::base::language::{t, tr};
use crate::base::words::grouped;
use crate::base::{FileError, limits};
use crate::imageset::OpenError;
use crate::xml::encoding::decode;
use crate::xml::{self, BYTE_ORDER_MARK, Encoding};
use serde::de::IgnoredAny;
use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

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

/// `None` for what is no other engine's atlas, such as a texture or an imageset. There is at least
/// one page. Whoever takes its images asks [`Page::usable`] first.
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
    let found = stated.into_iter().map(|page| Found::of(page, path, is_alone));
    Ok(Some(joined(found).into_iter().map(Page::of).collect()))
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
                parse_xml(&text()?, |root| read(root, path))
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
