//! The imageset that a subcommand starts from.

use super::output::{Output, print, refuse_existing, tell};
use crate::base::FileError;
use crate::base::files::{folder_of, same_file};
use crate::imageset::store::{self, Stamps};
use crate::imageset::{Imageset, locate, oriented, render};
use crate::texture::Texture;
use std::path::{Path, PathBuf};

pub struct Source<'a> {
    path: &'a Path,
    pub set: Imageset,
    stamps: Stamps,
}

impl<'a> Source<'a> {
    pub fn open(path: &'a Path) -> Result<Self, FileError> {
        let loaded = store::load(path)?;
        loaded.notices.iter().for_each(|notice| tell(format_args!("note: {notice}")));
        Ok(Self { path, set: loaded.set, stamps: loaded.stamps })
    }

    pub fn texture(&self) -> Result<(PathBuf, Texture), FileError> {
        let imagefile = &self.set.header.imagefile;
        if self.set.header.is_svg() {
            return Err(FileError::new(self.path, "its texture is an SVG, which has no pixels"));
        }
        let Some(found) = locate::find_texture(imagefile, folder_of(self.path)) else {
            let cause =
                format!("its texture \"{imagefile}\" can't be found; put it beside the imageset");
            return Err(FileError::new(self.path, cause));
        };
        Texture::open(&found.path).map(|texture| (found.path, texture))
    }

    /// Writes what was made of the imageset. A file gets its oriented boxes beside it.
    pub fn write(&self, set: &Imageset, output: &Output) -> Result<(), FileError> {
        let Some(path) = &output.path else { return print(&render(set).text) };
        refuse_existing(path, output.force)?;
        if oriented::write(set).is_some() {
            refuse_existing(&oriented::path_beside(path), output.force)?;
        }
        let known = if same_file(path, self.path) { self.stamps } else { Stamps::default() };
        store::save(set, path, known).map(|_| ())
    }
}
