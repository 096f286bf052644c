//! Lets one atlasbox at a time check files and replace them, so that none undoes another's work.

use super::FileError;
use super::language::t;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Held until it is dropped, or its process ends.
pub struct WriteLock {
    _file: Option<File>,
}

impl WriteLock {
    /// There is one lock for all files, since two sets may share a layout or a texture. It lies in
    /// the temporary folder, so that nothing is left among the game's files. The error names `main`.
    pub fn take(main: &Path) -> Result<Self, FileError> {
        let path = std::env::temp_dir().join("atlasbox.lock");
        let create = |_| File::options().create(true).append(true).read(true).open(&path);
        // Another user's file can be locked too, if it is only read.
        let file = File::open(&path).or_else(create).ok();
        let started = Instant::now();
        while let Some(Err(TryLockError::WouldBlock)) = file.as_ref().map(File::try_lock) {
            if started.elapsed() > LONGEST_WAIT {
                return Err(FileError::new(main, t("another atlasbox is saving it; try again")));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(Self { _file: file })
    }
}
