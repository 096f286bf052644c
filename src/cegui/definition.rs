//! Where a font or an animation is defined, and which set it draws from.

use std::path::PathBuf;

/// One of the fonts or animations of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub file: PathBuf,
    pub name: String,
    /// The names of all those in the file that can be shown, with its own.
    pub choices: Vec<String>,
}

/// How a file says which imageset it means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetReference {
    File(String),
    Name(String),
}
