//! Saving, in three steps, so that the slow one can run on another thread.

use super::texture_file::{self, Obstacle, Plan, TextureChoice};
use super::{Content, Document, Pixels, SavedNames};
use crate::base::files::{file_name, folder_of, same_file};
use crate::base::language::t;
use crate::base::transaction::FileChange;
use crate::base::{FileError, Guard};
use crate::imageset::locate::{
    Located, Spelling, find_texture, imagefile_after_move, imagefile_from,
};
use crate::imageset::store::{self, Stamps};
use crate::imageset::{Header, oriented};
use crate::pack::sheet_file;
use crate::project::{DependentSearch, Index, refuse_needed_textures};
use crate::xml;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// All that a save needs, copied from the document so that another thread can write it.
pub struct SaveRequest {
    content: Arc<Content>,
    revision: u64,
    old_folder: PathBuf,
    path: PathBuf,
    /// What this document last saw at `path`; `None` if that is not its file.
    known: Option<Stamps>,
    texture: Option<PathBuf>,
    /// Only if they have to be written.
    pixels: Option<Pixels>,
    source: Option<PathBuf>,
    pub texture_choice: TextureChoice,
    /// Of the data folder, in which other files may depend on the texture.
    pub index: Option<Arc<Index>>,
    /// Whether the user has agreed to replace whatever is there.
    pub may_replace: bool,
    /// The files that refer to what was renamed. They are written with the set, or none of them is.
    pub others: Vec<FileChange>,
}

/// The result of a save, which the document takes in `mark_saved`.
pub struct Saved {
    revision: u64,
    path: PathBuf,
    stamps: Stamps,
    names: SavedNames,
    old_imagefile: String,
    imagefile: String,
    /// If the texture was written too.
    pub texture: Option<(Located, Pixels)>,
}

/// Why nothing was saved.
#[derive(Debug, PartialEq, Eq)]
pub enum SaveFailure {
    /// Another program has written this file since it was opened.
    Changed(PathBuf),
    /// This file exists, and is not the document's.
    Exists(PathBuf),
    /// A PNG can be written at `beside` instead.
    Texture {
        file: PathBuf,
        obstacle: Obstacle,
        beside: PathBuf,
    },
    File(FileError),
}

impl From<FileError> for SaveFailure {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl Saved {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl SaveRequest {
    pub fn run(mut self) -> Result<Saved, SaveFailure> {
        let (path, header) = (&self.path, self.content.header());
        let mut set = self.content.to_imageset();
        let named = || find_texture(&header.imagefile, &self.old_folder).map(|found| found.path);
        let has_texture_file = self.pixels.as_ref().is_none_or(Pixels::has_file);
        let texture = self.texture.clone().or_else(named).filter(|_| has_texture_file);
        let mut guard = Guard::of(&self.source, t("the atlas that was opened"));
        if let Some(texture) = &texture {
            guard.protect(texture, t("the texture"));
        }
        guard.allows(path)?;
        refuse_needed_textures([&**path])?;
        guard.allows(&oriented::path_beside(path))?;
        if let Some(texture) = &texture {
            set.header.imagefile = self.imagefile(header, texture)?;
        }
        if !self.may_replace {
            match self.known {
                Some(known) => store::changed(&set, path, known).map(SaveFailure::Changed),
                None => store::in_the_way(&set, path).map(SaveFailure::Exists),
            }
            .map_or(Ok(()), Err)?;
        }
        let painted = self
            .pixels
            .as_ref()
            .map(|pixels| self.texture_change(pixels, texture.as_deref()))
            .transpose()?;
        let written = painted.as_ref().map(|change| change.path.clone());
        if let Some(new) = painted.as_ref().filter(|change| change.old.is_none()) {
            Guard::of([&new.path], t("the texture")).allows(path)?;
            // What comes before the name may be meant for a resource group.
            let folders = set
                .header
                .imagefile
                .rfind(['/', '\\'])
                .filter(|_| texture.is_some())
                .map_or(0, |at| at + 1);
            set.header.imagefile.replace_range(folders.., &xml::storable(&file_name(&new.path)));
        }
        self.others.extend(painted);
        Ok(Saved {
            stamps: store::save_with(&set, path, self.known, self.may_replace, self.others)?,
            texture: written.map(|file| Located::new(file, Spelling::Exact)).zip(self.pixels),
            names: SavedNames::of(&self.content),
            revision: self.revision,
            path: path.clone(),
            old_imagefile: header.imagefile.clone(),
            imagefile: set.header.imagefile,
        })
    }

    fn texture_change(
        &self,
        pixels: &Pixels,
        file: Option<&Path>,
    ) -> Result<FileChange, SaveFailure> {
        let Some(file) = file else {
            return Ok(texture_file::new_png(sheet_file::marked_png(&pixels.texture), &self.path));
        };
        let (index, atlas) = (self.index.clone(), self.source.clone());
        let search = DependentSearch { own: Some(self.path.clone()), index, atlas, encoding: None };
        match texture_file::plan(pixels, file, &search, self.texture_choice)? {
            Plan::Write(change) => Ok(change),
            Plan::Ask(obstacle) => Err(SaveFailure::Texture {
                beside: texture_file::free_png_beside(file),
                file: file.to_owned(),
                obstacle,
            }),
        }
    }

    fn imagefile(&self, header: &Header, texture: &Path) -> Result<String, FileError> {
        let folder = folder_of(&self.path);
        let true_name = texture.file_name().unwrap_or_default();
        let written = header.imagefile.as_str();
        if true_name != written && xml::storable(&file_name(texture)) == written {
            // The text only stands in for a name that it can't hold, and this says why.
            imagefile_from(folder, texture, written)
        } else if same_file(&self.old_folder, folder) {
            Ok(written.to_owned())
        } else {
            imagefile_after_move(header, texture, [&self.old_folder, folder])
        }
    }
}

impl Document {
    /// `texture` is the file that today's `imagefile` stands for, if that is known.
    pub fn save_request(&self, path: &Path, texture: Option<&Path>) -> SaveRequest {
        SaveRequest {
            content: self.content.clone(),
            revision: self.revision,
            old_folder: self.folder().to_owned(),
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            known: self.stamps.filter(|_| self.is_at(path)),
            texture: texture.map(Path::to_owned),
            pixels: self.pixels.clone().filter(|pixels| !pixels.is_saved()),
            source: self.source.clone(),
            texture_choice: TextureChoice::Ask,
            index: None,
            may_replace: false,
            others: Vec::new(),
        }
    }

    /// Whether `path` is the document's own file.
    pub fn is_at(&self, path: &Path) -> bool {
        self.has_file() && (path == self.path || same_file(path, &self.path))
    }

    /// Records a finished save. An edit since the request was made leaves the document modified.
    pub fn mark_saved(&mut self, saved: Saved) {
        if saved.revision == self.revision {
            self.history.mark_saved();
        } else {
            self.history.mark_unsaved();
        }
        if saved.old_imagefile != saved.imagefile {
            // Undo must not bring back a path that leads nowhere from the new folder.
            let current = Arc::make_mut(&mut self.content).header_mut();
            for header in self.history.headers_mut().chain([current]) {
                if header.imagefile == saved.old_imagefile {
                    header.imagefile.clone_from(&saved.imagefile);
                }
            }
        }
        if let (Some(pixels), Some((_, written))) = (&mut self.pixels, saved.texture) {
            pixels.on_disk = Some(written.print);
        }
        (self.path, self.stamps) = (saved.path, Some(saved.stamps));
        self.saved_names = Some(saved.names.into());
        self.revision += 1;
    }
}
