//! Reading an imageset file: its size limit, its encoding, then its XML.

use super::model::Imageset;
use super::read::parse_as;
use crate::base::files::read_limited;
use crate::base::language::tr;
use crate::base::{FileError, files, lfs};
use crate::xml::encoding::decode;
use crate::xml::{BYTE_ORDER_MARK, Encoding, OpenError};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub struct Opened {
    pub set: Imageset,
    pub stamp: Stamp,
    /// Says so if the encoding may be the wrong one. It ends with "name its encoding".
    pub notice: Option<String>,
}

/// Tells whether a file still holds what it held. Times would not: checkouts and syncs change them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of(bytes: &[u8]) -> Self {
        Self(files::checksum(bytes))
    }

    /// `None` if there is no such file.
    pub fn of_file(path: &Path) -> Option<Self> {
        path.is_file().then(|| Self::of(&read_limited(path).unwrap_or_default()))
    }
}

/// Whether a file is meant as an imageset and not as a texture, by its name or its first bytes.
pub fn is_imageset(path: &Path) -> bool {
    let mut head = Vec::new();
    // A file that can't be read is reported by whatever opens it next.
    _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut head));
    let text = Encoding::shown_by(&head).unwrap_or(Encoding::UTF_8).decode_lossily(&head);
    let markup = text.trim_start_matches(BYTE_ORDER_MARK).trim_start().strip_prefix('<');
    // A TGA may start with the same byte, but goes on with a 0 or a 1.
    has_imageset_ending(path) || markup.is_some_and(|rest| !rest.starts_with(['\0', '\u{1}']))
}

pub(crate) fn has_imageset_ending(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    [".imageset", ".imageset.xml", ".is.xml"].iter().any(|ending| name.ends_with(ending))
}

pub fn open(path: &Path) -> Result<Opened, FileError> {
    Ok(open_as(path, None)?)
}

/// `named` is the user's word on the encoding. It outranks the declaration, but not a byte order mark.
pub fn open_as(path: &Path, named: Option<Encoding>) -> Result<Opened, OpenError> {
    let bytes = read_limited(path)?;
    lfs::refuse_pointer(path, &bytes)?;
    let other = |cause| OpenError::Other(FileError::new(path, cause));
    let about_encoding = |cause| match Encoding::shown_by(&bytes) {
        Some(_) => other(cause),
        None => OpenError::Encoding(FileError::new(path, cause)),
    };
    let decoded = decode(&bytes, named).map_err(about_encoding)?;
    let encoding = decoded.encoding;
    // UTF-16 and the others pass for each other, and only then make no sense as XML.
    let has_other_width = encoding.is_utf16() != bytes.iter().take(4).any(|&byte| byte == 0);
    let mut set = parse_as(decoded.text, encoding).map_err(|cause| match has_other_width {
        true if Encoding::shown_by(&bytes).is_none() => about_encoding(tr!(
            "read as {encoding}, {cause}; if it is one, name its encoding",
            encoding,
            cause
        )),
        _ => other(cause),
    })?;
    set.header.is_encoding_in_doubt = decoded.is_in_doubt;
    Ok(Opened { set, stamp: Stamp::of(&bytes), notice: decoded.notice })
}
