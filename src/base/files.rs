//! Paths, reading within a size limit, and writing that never leaves half a file.

use super::draft::Draft;
use super::language::{t, tr};
use super::{FileError, limits};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Replaces the file in one step, so a failure leaves the old one as it was.
/// Permissions are kept, and a symbolic link stays a link to the new content.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, bytes).map_err(|error| FileError::writing(path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // Renaming over a device or a pipe would destroy it.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        // A rename would get round the flag, which version control uses to mean "locked".
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other(t("the file is read-only")));
        }
        _ => {}
    }
    let target = link_target(path)?;
    let mut draft = Draft::in_folder(folder_of(&target))?;
    draft.file.write_all(bytes)?;
    old.map_or(Ok(()), |old| copy_permissions(&old, &draft.file))?;
    draft.replace(&target)
}

pub(super) fn copy_permissions(old: &fs::Metadata, file: &fs::File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; anyone else rightly becomes its owner.
        _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}

/// Reads a whole file, and refuses one over the size limit before it takes memory.
pub(crate) fn read_limited(path: &Path) -> Result<Vec<u8>, FileError> {
    let failed = |error| FileError::reading(path, &error);
    let file = fs::File::open(path).map_err(failed)?;
    let stated_length = file.metadata().map_err(failed)?.len();
    let mut bytes = Vec::new();
    if stated_length <= limits::IMAGESET_BYTES {
        file.take(limits::IMAGESET_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if stated_length.max(bytes.len() as u64) > limits::IMAGESET_BYTES {
        let limit = limits::IMAGESET_BYTES >> 20;
        return Err(FileError::new(
            path,
            tr!("the file is larger than the limit of {limit} MiB; split it", limit),
        ));
    }
    Ok(bytes)
}

/// An FNV-1a checksum. Our files store it, and the standard hasher
/// may change with Rust's version.
pub fn checksum(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// Follows links by hand, because `canonicalize` fails where the target doesn't exist yet.
pub(super) fn link_target(path: &Path) -> io::Result<PathBuf> {
    const LONGEST_CHAIN: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..LONGEST_CHAIN {
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other(t("its symbolic links form a loop")))
}

/// The folder that holds `path`; `.` for a bare file name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

pub fn file_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// Differs after a write to the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature(SystemTime, u64);

impl Signature {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self(metadata.modified().ok()?, metadata.len()))
    }
}

/// The same for every path to one file or folder, through links of both kinds too.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    id: file_id::FileId,
    /// Some network drives give all their files one id.
    length: Option<u64>,
}

impl Identity {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let length = metadata.is_file().then_some(metadata.len());
        Some(Self { id: file_id::get_file_id(path).ok()?, length })
    }
}

/// Whether writing to one path replaces what is at the other. A hard link is another file in this
/// sense, since a write makes a new file.
pub fn same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// `file` as seen from `folder`.
pub fn relative_path(file: &Path, folder: &Path) -> PathBuf {
    // Both stay in Windows' long form until they are compared: only a short path has another.
    let real = |folder: &Path| folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let file = real(folder_of(file)).join(file.file_name().unwrap_or_default());
    let folder = real(folder);
    let same_drive = file.components().next() == folder.components().next();
    let relative = pathdiff::diff_paths(&file, folder).filter(|_| same_drive);
    relative.unwrap_or_else(|| dunce::simplified(&file).to_owned())
}

/// A path in one of our JSON files.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredPath {
    Text(String),
    /// The system's own code units, for a path that is not Unicode.
    Raw(OsString),
}

impl From<PathBuf> for StoredPath {
    fn from(path: PathBuf) -> Self {
        path.into_os_string().into_string().map_or_else(Self::Raw, Self::Text)
    }
}

impl From<StoredPath> for PathBuf {
    fn from(path: StoredPath) -> Self {
        match path {
            StoredPath::Text(text) => text.into(),
            StoredPath::Raw(units) => units.into(),
        }
    }
}
