//! Saving, in three steps, so that the slow one can run on another thread.

use super::{Content, Document};
use crate::base::FileError;
use crate::base::files::{folder_of, same_file};
use crate::imageset::locate::imagefile_from;
use crate::imageset::store::{self, Stamps};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct SaveRequest {
    content: Arc<Content>,
    old_folder: PathBuf,
    path: PathBuf,
    /// What this document last saw at `path`; `None` if that is not its file.
    known: Option<Stamps>,
    texture: Option<PathBuf>,
    /// Whether the user has agreed to replace whatever is there.
    pub may_replace: bool,
}

pub struct Saved {
    path: PathBuf,
    stamps: Stamps,
    imagefile: String,
}

#[derive(Debug, PartialEq, Eq)]
pub enum SaveFailure {
    /// Another program has written this file since it was opened.
    Changed(PathBuf),
    /// This file exists, and is not the document's.
    Exists(PathBuf),
    File(FileError),
}

impl SaveRequest {
    pub fn run(&self) -> Result<Saved, SaveFailure> {
        let path = &self.path;
        if self.texture.as_ref().is_some_and(|texture| same_file(texture, path)) {
            let cause = "this is the texture itself; choose another name";
            return Err(SaveFailure::File(FileError::new(path, cause)));
        }
        let mut set = self.content.to_imageset();
        if let Some(texture) = &self.texture
            && !same_file(&self.old_folder, folder_of(path))
        {
            set.header.imagefile = imagefile_from(folder_of(path), texture, &set.header.imagefile);
        }
        let known = self.known.unwrap_or_default();
        match store::endangered(&set, path, known).filter(|_| !self.may_replace) {
            Some(file) if self.known.is_some() => Err(SaveFailure::Changed(file)),
            Some(file) => Err(SaveFailure::Exists(file)),
            None => {
                // The oriented boxes of a set that is being replaced must not pass to this one.
                let replaced = || store::load(path).map(|old| old.stamps).unwrap_or_default();
                let known = self.known.unwrap_or_else(replaced);
                let stamps = store::save(&set, path, known).map_err(SaveFailure::File)?;
                Ok(Saved { path: path.clone(), stamps, imagefile: set.header.imagefile })
            }
        }
    }
}

impl Document {
    /// `texture` is where the set's texture really is, if that is known.
    pub fn save_request(&self, path: &Path, texture: Option<&Path>) -> SaveRequest {
        let is_own = path == self.path || same_file(path, &self.path);
        SaveRequest {
            content: self.content.clone(),
            old_folder: self.folder().to_owned(),
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            known: self.stamps.filter(|_| is_own),
            texture: texture.map(Path::to_owned),
            may_replace: false,
        }
    }

    /// There must have been no edit since the request was made.
    pub fn mark_saved(&mut self, saved: Saved) {
        let old = self.header().imagefile.clone();
        if old != saved.imagefile {
            // Undo must not bring back a path that leads nowhere from the new folder.
            let current = Arc::make_mut(&mut self.content).header_mut();
            for header in self.history.headers_mut().chain([current]) {
                if header.imagefile == old {
                    header.imagefile.clone_from(&saved.imagefile);
                }
            }
            self.revision += 1;
        }
        (self.path, self.stamps) = (saved.path, Some(saved.stamps));
        self.history.mark_saved();
    }
}
