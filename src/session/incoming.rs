use super::snapshot::PreparedEdit;
use crate::document::painting::LooseArt;
use std::path::PathBuf;

/// Pictures on their way into a set: first as they were read, and then as an edit.
pub struct Incoming<T = LooseArt> {
    pub(super) pictures: T,
    /// What to say once they are in.
    pub(super) notes: Vec<String>,
    /// Their files, if they were dropped.
    pub(super) dropped: Vec<PathBuf>,
}

pub type Placement = Incoming<PreparedEdit>;

impl From<LooseArt> for Incoming {
    fn from(pictures: LooseArt) -> Self {
        Self { pictures, notes: Vec::new(), dropped: Vec::new() }
    }
}
