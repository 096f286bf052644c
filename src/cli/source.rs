//! The imageset or atlas that a subcommand starts from.

use super::output::{Output, clear_for_imageset, note, print, tell};
use super::values::{EncodingFlag, PageFlag};
use crate::base::files::{folder_of, same_file};
use crate::base::transaction::FileChange;
use crate::base::{FileError, Guard};
use crate::formats::{self, Page};
use crate::imageset::store::{self, Stamps};
use crate::imageset::{Imageset, OpenError, locate, oriented, to_bytes};
use crate::texture::Texture;
use crate::xml::Encoding;
use std::path::{Path, PathBuf};

/// Ends the messages that ask for an encoding to be named.
pub const HOW_TO_NAME: &str = " with --encoding";

pub struct Source<'a> {
    path: &'a Path,
    pub set: Imageset,
    /// `None` for another engine's atlas.
    pub stamps: Option<Stamps>,
}

pub fn with_advice(error: OpenError) -> FileError {
    match error {
        OpenError::Encoding(error) => error.followed_by(HOW_TO_NAME),
        OpenError::Other(error) => error,
    }
}

impl<'a> Source<'a> {
    pub fn open(path: &'a Path, flag: EncodingFlag) -> Result<Self, FileError> {
        let loaded =
            store::load(path, Encoding::needed_for(path, flag.encoding)).map_err(|error| {
                match formats::open(path, flag.encoding) {
                    Ok(Some(_)) => FileError::new(
                        path,
                        "this is another engine's atlas; convert it to an imageset first",
                    ),
                    _ => with_advice(error),
                }
            })?;
        let notices = loaded.encoding_notice.map(|notice| format!("{notice}{HOW_TO_NAME}"));
        for notice in notices.iter().chain(&loaded.notices) {
            tell(format_args!("note: {notice}"));
        }
        Ok(Self { path, set: loaded.set, stamps: Some(loaded.stamps) })
    }

    /// An imageset, or one page of an atlas in any format that is read.
    pub fn open_any(
        path: &'a Path,
        flag: EncodingFlag,
        wanted: &PageFlag,
    ) -> Result<Self, FileError> {
        let Some(mut pages) = formats::open(path, flag.encoding).map_err(with_advice)? else {
            let source = Self::open(path, flag)?;
            let only = Page::plain(source.set.with(source.set.header.clone(), Vec::new()));
            return wanted.choose(&[only], path).map(|_| source);
        };
        let page = pages.swap_remove(wanted.choose(&pages, path)?).usable()?;
        page.notes.iter().for_each(|text| note(path, text));
        Ok(Self { path, set: page.set, stamps: None })
    }

    pub fn texture_path(&self) -> Option<PathBuf> {
        locate::find_texture(&self.set.header.imagefile, folder_of(self.path)).map(|it| it.path)
    }

    pub fn texture(&self) -> Result<(PathBuf, Texture), FileError> {
        if self.set.header.is_svg() {
            return Err(FileError::new(self.path, "its texture is an SVG, which has no pixels"));
        }
        let Some(path) = self.texture_path() else {
            let imagefile = &self.set.header.imagefile;
            let cause =
                format!("its texture \"{imagefile}\" can't be found; put it beside the imageset");
            return Err(FileError::new(self.path, cause));
        };
        Texture::open(&path).map(|texture| (path, texture))
    }

    /// Writes what was made of the imageset in its place, together with `others`.
    pub fn save_with(&self, set: &Imageset, others: Vec<FileChange>) -> Result<(), FileError> {
        store::save_with(set, self.path, self.stamps, false, others).map(|_| ())
    }

    /// Its files, which nothing of another kind may replace.
    pub fn guard(&self) -> Guard {
        oriented::guard_for(self.path, self.texture_path().as_deref())
    }

    /// Writes what was made of the imageset. A file gets its oriented boxes beside it.
    /// `inputs` holds whatever else it was made from.
    pub fn write(&self, set: &Imageset, output: &Output, inputs: Guard) -> Result<(), FileError> {
        self.write_with(set, output, inputs, Vec::new())
    }

    /// The same together with `others`, if it goes to a file.
    pub fn write_with(
        &self,
        set: &Imageset,
        output: &Output,
        mut inputs: Guard,
        others: Vec<FileChange>,
    ) -> Result<(), FileError> {
        let Some(path) = &output.path else {
            return print(to_bytes(set).map_err(|cause| FileError::new(self.path, cause))?);
        };
        if let Some(texture) = self.texture_path() {
            inputs.protect(&texture, "the texture");
        }
        if self.stamps.is_none() {
            inputs.protect(self.path, "the atlas");
        }
        let is_in_place = same_file(path, self.path);
        if !is_in_place {
            inputs.protect(&oriented::path_beside(self.path), "the imageset's side file");
        }
        clear_for_imageset(set, path, &inputs, output.force)?;
        let known = self.stamps.filter(|_| is_in_place);
        store::save_with(set, path, known, known.is_none(), others).map(|_| ())
    }
}
