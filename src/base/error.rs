//! The error that names a file and a cause.

use super::language::{t, tr};
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// A failure to read or write a file. It prints as the file's path and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn reading(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new(path, t("there is no such file; check the path")),
            _ if path.is_dir() => Self::new(path, t("this is a folder; choose a file in it")),
            _ => Self::new(path, tr!("it can't be read: {error}", error)),
        }
    }

    pub(crate) fn writing(path: &Path, error: &io::Error) -> Self {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => t("its folder does not exist").to_owned(),
            _ => error.to_string(),
        };
        Self::new(path, tr!("it can't be written: {cause}; choose another place", cause))
    }

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn followed_by(self, text: &str) -> Self {
        Self { cause: self.cause + text, ..self }
    }

    /// With the file's name alone, for where room is short and the folder is known.
    #[doc(hidden)]
    pub fn brief(&self) -> String {
        let name = self.path.file_name().unwrap_or(self.path.as_os_str());
        format!("{}: {}", name.display(), self.cause)
    }

    /// The file that failed.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for FileError {}
