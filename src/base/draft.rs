//! New content on its way to a file, written so that a killed process leaves no litter.
//!
//! On Linux a draft has no name until it is complete. Elsewhere it has a hidden one and is locked
//! by its writer, and the next process that writes in the folder removes those that are not.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use tempfile::TempPath;

const PREFIX: &str = ".atlasbox-";
const RANDOM_CHARACTERS: usize = 6;

/// Dropping it leaves nothing.
pub struct Draft {
    pub file: File,
    name: Option<TempPath>,
    folder: PathBuf,
}

impl Draft {
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        remove_abandoned_once(folder);
        let (file, name) = match nameless::create(folder) {
            Some(file) => (file, None),
            None => {
                let named = builder().make_in(folder, |name| File::create_new(name))?;
                let (file, name) = named.into_parts();
                (file, Some(name))
            }
        };
        // Where there are no locks, nothing is taken for abandoned either.
        _ = file.try_lock();
        Ok(Self { file, name, folder: folder.to_owned() })
    }

    /// Takes the place of `target`, which is in the draft's folder, in one step.
    pub fn replace(self, target: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let give_name = |name: &Path| nameless::link(&self.file, name);
        let mut name = match self.name {
            Some(name) => name,
            None => builder().make_in(&self.folder, give_name)?.into_temp_path(),
        };
        // Not `persist`, which fails on Windows for a path of over 260 characters.
        fs::rename(&name, target)?;
        name.disable_cleanup(true);
        Ok(())
    }
}

fn builder() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS);
    builder
}

/// Once for each folder, because an extraction writes thousands of files into one.
fn remove_abandoned_once(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut swept = SWEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if !swept.insert(folder.to_owned()) {
        return;
    }
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if is_abandoned(&entry).unwrap_or(false) {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(entry: &fs::DirEntry) -> io::Result<bool> {
    let name = entry.file_name();
    let random = name.to_str().and_then(|name| name.strip_prefix(PREFIX)).unwrap_or_default();
    if random.len() != RANDOM_CHARACTERS || !random.chars().all(|c| c.is_ascii_alphanumeric()) {
        return Ok(false);
    }
    let metadata = entry.metadata()?;
    // A writer locks its draft between making it and writing the first byte.
    let age = metadata.modified()?.elapsed().unwrap_or_default();
    let may_be_starting = metadata.len() == 0 && age < Duration::from_secs(60);
    Ok(metadata.is_file() && !may_be_starting && File::open(entry.path())?.try_lock().is_ok())
}

#[cfg(target_os = "linux")]
mod nameless {
    use rustix::fs::{AtFlags, CWD, Mode, OFlags};
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};
    use std::{fs::File, io};

    /// `None` where the file system has no such files, or `/proc` is not there to name them by.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?.into();
        handle_of(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::{fs::File, io, path::Path};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
