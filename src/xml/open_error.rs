//! Why an XML file can't be opened.

use crate::base::FileError;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    /// Naming the encoding may help. It ends with "name its encoding" or "name another encoding".
    Encoding(FileError),
    Other(FileError),
}

impl From<OpenError> for FileError {
    fn from(error: OpenError) -> Self {
        let (OpenError::Encoding(error) | OpenError::Other(error)) = error;
        error
    }
}

impl From<FileError> for OpenError {
    fn from(error: FileError) -> Self {
        Self::Other(error)
    }
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Encoding(error) | Self::Other(error)) = self;
        error.fmt(f)
    }
}
