//! An imageset on disk with its texture, for a job that changes several sets at once.

use super::texture_file::{self, Plan, TextureChoice};
use super::{Art, Document, Edit};
use crate::base::FileError;
use crate::base::language::t;
use crate::base::transaction::FileChange;
use crate::detect::{Settings, art_on};
use crate::imageset::locate::require_texture;
use crate::imageset::{OpenError, store};
use crate::project::{DependentSearch, Index};
use crate::texture::Texture;
use crate::xml::Encoding;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct SavedSet {
    pub document: Document,
    pub art: Art,
    pub texture_path: PathBuf,
}

impl SavedSet {
    pub fn open(path: &Path, encoding: Option<Encoding>) -> Result<Self, OpenError> {
        let loaded = store::load(path, Encoding::needed_for(path, encoding))?;
        let texture_path = require_texture(&loaded.set.header, path)?;
        let art = art_on(Texture::open(&texture_path)?.into(), &Settings::default());
        Ok(Self {
            document: Document::new(loaded.set, path.to_owned(), Some(loaded.stamps)),
            art,
            texture_path,
        })
    }

    /// What making `edit` and saving would write. It fails where a save would ask.
    pub fn changes_for(
        mut self,
        edit: Edit,
        index: Option<Arc<Index>>,
    ) -> Result<Vec<FileChange>, FileError> {
        let path = self.document.path().to_owned();
        if !self.document.apply(edit).map_err(|cause| FileError::new(&path, cause))? {
            return Ok(Vec::new());
        }
        let (set, known) = (self.document.content().to_imageset(), self.document.stamps);
        let (mut files, _) = store::changes(&set, &path, known)?;
        if let Some(file) = store::changed(&set, &path, known.unwrap_or_default()) {
            return Err(FileError::new(&file, t("it has been changed meanwhile; try again")));
        }
        if let Some(pixels) = self.document.pixels() {
            let search = DependentSearch { own: Some(path), index, ..DependentSearch::default() };
            match texture_file::plan(pixels, &self.texture_path, &search, TextureChoice::Ask)? {
                Plan::Write(change) => files.push(change),
                Plan::Ask(obstacle) => return Err(FileError::new(&self.texture_path, obstacle)),
            }
        }
        Ok(files)
    }
}
