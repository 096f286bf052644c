//! Paths, and writing that never leaves half a file.

use super::FileError;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
            return Err(io::Error::other("the file is read-only"));
        }
        _ => {}
    }
    let target = link_target(path)?;
    let mut draft = tempfile::Builder::new()
        .prefix(".atlasbox-")
        .make_in(folder_of(&target), |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else rightly becomes its owner.
            _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// Follows links by hand, because `canonicalize` fails where the target doesn't exist yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    const LONGEST_CHAIN: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..LONGEST_CHAIN {
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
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

pub fn same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// `file` as seen from `folder`, with forward slashes, which work on every system.
pub fn relative_reference(file: &Path, folder: &Path) -> String {
    let real = |folder: &Path| dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    let file = real(folder_of(file)).join(file.file_name().unwrap_or_default());
    let folder = real(folder);
    let same_drive = file.components().next() == folder.components().next();
    let relative = pathdiff::diff_paths(&file, folder).filter(|_| same_drive);
    relative.unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
