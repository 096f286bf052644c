//! Git LFS pointers: the few lines of text that a clone made without Git LFS holds in place of a
//! large file.

use super::FileError;
use super::language::t;
use std::path::Path;

/// Fails, with the remedy, if the file at `path` is a pointer. `start` is its first 64 bytes or more.
pub fn refuse_pointer(path: &Path, start: &[u8]) -> Result<(), FileError> {
    if start.starts_with(b"version https://git-lfs.github.com/spec/") {
        let cause = t("this is a Git LFS pointer, not the file itself; \
                     install Git LFS and run \"git lfs pull\" in its repository");
        return Err(FileError::new(path, cause));
    }
    Ok(())
}
